#pragma once

#include "cli/command.h"
#include "tools/registry.h"

namespace gatewalk::cli {

/// The flags of the commands that call live tools.
struct ToolFlags {
    std::string log;
    std::vector<std::string> hooks;

    /// `own`, followed by these flags.
    std::vector<Option> options(std::vector<Option> own);
    /// The policy's tools, with warnings printed and approvals asked for on the terminal.
    std::unique_ptr<tools::Registry> open(const policy::Policy& policy) const;
};

} // namespace gatewalk::cli
