#include "cli/live_tools.h"

#include "base/strings.h"
#include "cli/terminal.h"
#include "tools/discovery.h"

namespace gatewalk::cli {
namespace {

/// Standard input may hold the code, so this asks on the terminal itself. Null if there is none.
tools::Ask terminalAsker() {
    std::FILE* opened = std::fopen("/dev/tty", "r+e");
    if (!opened)
        return {};
    std::setvbuf(opened, nullptr, _IONBF, 0);
    return [device = std::shared_ptr<std::FILE>(opened, std::fclose)](const std::string& call) {
        Terminal(device.get()).write("Allow ", Style::Yellow).write(call).write("? [y/N] ", Style::Yellow);
        std::string answer;
        for (int c = std::fgetc(device.get()); c != EOF && c != '\n'; c = std::fgetc(device.get()))
            answer += static_cast<char>(c);
        return strings::isAmong(strings::lowerAscii(strings::trim(answer)), "y yes");
    };
}

} // namespace

std::vector<Option> ToolFlags::options(std::vector<Option> own) {
    own.push_back({"--tool-log", &log, "Append a JSON line for each call of a live tool", "FILE"});
    own.push_back({"--tool-hook", &hooks,
                   "Run this before and after each call, with JSON on its input; a failure denies the call",
                   "COMMAND"});
    return own;
}

std::unique_ptr<tools::Registry> ToolFlags::open(const policy::Policy& policy) const {
    const auto warn = [](const std::string& message) { Terminal(stderr).message(Severity::Warning, message); };
    auto registry = tools::discoverTools(policy, warn, policy.toolCalls.ask.empty() ? tools::Ask() : terminalAsker());
    for (const std::string& command : hooks)
        registry->addHook(tools::commandHook(command));
    if (!log.empty())
        registry->addHook(tools::logHook(log));
    return registry;
}

} // namespace gatewalk::cli
