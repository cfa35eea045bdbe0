#include "cli/commands.h"

namespace gatewalk::cli {

std::vector<Command> allCommands() {
    std::vector<Command> commands;
    commands.push_back(runCommand());
    commands.push_back(checkCommand());
    commands.push_back(replayCommand());
    commands.push_back(policyInitCommand());
    commands.push_back(policyShowCommand());
    commands.push_back(policyExplainCommand());
    commands.push_back(policyInferCommand());
    commands.push_back(policyDiffCommand());
    commands.push_back(trustCommand());
    return commands;
}

} // namespace gatewalk::cli
