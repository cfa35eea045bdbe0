#pragma once

#include "cli/command.h"

#include <span>

namespace gatewalk::manuals {

/// Each has the common options after its own.
using Commands = std::span<const cli::Command>;

/// "gatewalk-policy-show".
std::string pageName(const cli::Command& command);
std::string commandPage(const cli::Command& command);
std::string overviewPage(Commands commands);

std::string bashCompletion(Commands commands);
std::string zshCompletion(Commands commands);
std::string fishCompletion(Commands commands);

} // namespace gatewalk::manuals
