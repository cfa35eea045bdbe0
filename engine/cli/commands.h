#pragma once

#include "cli/command.h"

namespace gatewalk::cli {

Command runCommand();
Command policyInitCommand();
Command policyShowCommand();
Command policyExplainCommand();
Command trustCommand();

/// In the order of the help text.
std::vector<Command> allCommands();

} // namespace gatewalk::cli
