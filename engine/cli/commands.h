#pragma once

#include "cli/command.h"

namespace gatewalk::cli {

Command runCommand();
Command checkCommand();
Command replayCommand();
Command policyInitCommand();
Command policyShowCommand();
Command policyExplainCommand();
Command policyInferCommand();
Command policyDiffCommand();
Command trustCommand();

/// In the order of the help text.
std::vector<Command> allCommands();

} // namespace gatewalk::cli
