#include "guards/calls.h"

#include "base/strings.h"
#include "guards/paths.h"
#include "guards/shell/shell.h"
#include "guards/urls.h"

#include <nlohmann/json.hpp>

namespace gatewalk::guards {

std::optional<CallVerdict> judgeCall(const policy::Policy& policy, const Surroundings& surroundings,
                                     std::string_view tool, const Json& arguments) {
    const auto verdict = [](const char* argument, std::optional<policy::Block> block) {
        return block ? std::optional(CallVerdict{argument, std::move(*block)}) : std::nullopt;
    };
    if (strings::isAmong(tool, "exec bash shell execute_bash")) {
        const std::string folder = textOf(arguments, "working_dir");
        if (auto refused = verdict("working_dir", checkCommand(policy, surroundings, "", folder)))
            return refused;
        return verdict("command", checkCommand(policy, surroundings, textOf(arguments, "command"), folder));
    }
    if (const std::string url = textOf(arguments, "url"); tool == "web_fetch" && !url.empty())
        return verdict("url", checkUrl(policy, surroundings, trimUrl(url)).block);
    const bool writes = strings::isAmong(tool, "write_file edit_file");
    if (!writes && !strings::isAmong(tool, "read_file list_dir glob grep"))
        return std::nullopt;
    for (const char* name : {"path", "file_path", "target", "source", "destination"}) {
        if (const std::string path = textOf(arguments, name); !path.empty())
            return verdict(name, checkPath(policy, surroundings, path, writes ? Access::Write : Access::Read).block);
    }
    return std::nullopt;
}

} // namespace gatewalk::guards
