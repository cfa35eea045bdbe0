#include "cli/live_tools.h"

#include "cli/question.h"
#include "cli/terminal.h"
#include "tools/discovery.h"

namespace gatewalk::cli {

std::vector<Option> ToolFlags::options(std::vector<Option> own) {
    own.push_back({"--tool-log", &log, "Append a JSON line for each call of a live tool", "FILE"});
    own.push_back({"--tool-hook", &hooks,
                   "Run this before and after each call, with JSON on its input; a failure denies the call",
                   "COMMAND"});
    return own;
}

std::unique_ptr<tools::Registry> ToolFlags::open(const policy::Policy& policy) const {
    const auto warn = [](const std::string& message) { Terminal(stderr).message(Severity::Warning, message); };
    const auto ask = [](const std::string& call) { return userAgrees("Allow " + call + '?'); };
    auto registry = tools::discoverTools(policy, warn, canAsk() ? ask : tools::Ask());
    for (const std::string& command : hooks)
        registry->addHook(tools::commandHook(command));
    if (!log.empty())
        registry->addHook(tools::logHook(log));
    return registry;
}

} // namespace gatewalk::cli
