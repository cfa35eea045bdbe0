#include "guards/calls.h"

#include "base/strings.h"
#include "guards/paths.h"
#include "guards/shell/shell.h"
#include "guards/urls.h"

#include <nlohmann/json.hpp>

namespace gatewalk::guards {
namespace {

enum class Action : uint8_t { Unknown, RunsCommand, Fetches, Reads, Writes };

Action actionOf(std::string_view tool) {
    if (strings::isAmong(tool, "exec bash shell execute_bash"))
        return Action::RunsCommand;
    if (strings::isAmong(tool, "read_file list_dir glob grep"))
        return Action::Reads;
    if (strings::isAmong(tool, "write_file edit_file"))
        return Action::Writes;
    return tool == "web_fetch" ? Action::Fetches : Action::Unknown;
}

} // namespace

std::optional<CallVerdict> judgeCall(const policy::Policy& policy, const Surroundings& surroundings,
                                     std::string_view tool, const Json& arguments) {
    const auto verdict = [](const char* argument, std::optional<policy::Block> block) {
        return block ? std::optional(CallVerdict{argument, std::move(*block)}) : std::nullopt;
    };
    const Action action = actionOf(tool);
    if (action == Action::RunsCommand) {
        const std::string folder = textOf(arguments, "working_dir");
        if (auto refused = verdict("working_dir", checkCommand(policy, surroundings, "", folder)))
            return refused;
        return verdict("command", checkCommand(policy, surroundings, textOf(arguments, "command"), folder));
    }
    if (const std::string url = textOf(arguments, "url"); action == Action::Fetches && !url.empty())
        return verdict("url", checkUrl(policy, surroundings, trimUrl(url)).block);
    if (action != Action::Reads && action != Action::Writes)
        return std::nullopt;
    const Access access = action == Action::Writes ? Access::Write : Access::Read;
    for (const char* name : {"path", "file_path", "target", "source", "destination"}) {
        if (const std::string path = textOf(arguments, name); !path.empty())
            return verdict(name, checkPath(policy, surroundings, path, access).block);
    }
    return std::nullopt;
}

std::vector<Guard> guardsOf(const policy::Policy& policy, std::string_view tool) {
    const Guard shell{policy::Gate::Shell, policy.shell.rules.allow.empty() ? "shell.deny" : "shell.allow"};
    const Guard path{policy::Gate::Path, "workspace.restrict"};
    const Guard network{policy::Gate::Network, "network.allow_cidrs"};
    switch (actionOf(tool)) {
    case Action::RunsCommand: return {shell, path, network};
    case Action::Fetches: return {network};
    case Action::Reads:
    case Action::Writes: return {path};
    case Action::Unknown: break;
    }
    return {};
}

} // namespace gatewalk::guards
