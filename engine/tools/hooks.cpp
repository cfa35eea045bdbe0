#include "tools/hooks.h"

#include "base/files.h"
#include "base/strings.h"
#include "jail/run.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <cstring>

#include <fnmatch.h>

namespace gatewalk::tools {
namespace {

/// One line of JSON. Without a result it is the event before the call.
std::string eventOf(const Call& call, const Result* result) {
    Json event{{"event", result ? "after" : "before"}, {"tool", call.tool}, {"arguments", call.arguments}};
    if (result) {
        event["result"] = result->text;
        event["is_error"] = result->isError;
        event["reason"] = result->refusal ? Json(result->refusal->reason) : Json();
    }
    return dumpJson(event) + '\n';
}

/// Why the command failed, if it did.
std::optional<std::string> tell(const std::string& command, const Call& call, const Result* result) try {
    const std::string event = eventOf(call, result);
    const jail::RunResult run =
        jail::run({{"sh", "-c", command}, jail::currentEnvironment()},
                  {.input = event, .cancelled = call.cancelled, .maxChars = 2000, .mergesErrors = true});
    if (run.succeeded())
        return std::nullopt;
    const std::string printed(strings::trim(run.output.text()));
    return printed.empty() ? "the hook " + run.status.describe() : printed;
} catch (const jail::StartError& error) {
    return error.what();
}

} // namespace

Hook approvalHook(const policy::Entries& patterns, Ask ask) {
    return {.before = [patterns, ask = std::move(ask)](const Call& call) -> std::optional<std::string> {
        const auto covers = [&](const policy::Entry& pattern) {
            return fnmatch(pattern.value.c_str(), call.tool.c_str(), 0) == 0;
        };
        if (std::ranges::none_of(patterns, covers) ||
            (ask && ask(fmt::format("{}({})", call.tool, dumpJson(call.arguments)))))
            return std::nullopt;
        return ask ? "the user did not approve it." : "tools.ask wants it approved, and there is nobody to ask.";
    }};
}

Hook logHook(const std::string& path) {
    std::FILE* opened = std::fopen(path.c_str(), "ae");
    if (!opened)
        throw files::FileError(fmt::format("cannot write {}: {}", path, std::strerror(errno)));
    const std::shared_ptr<std::FILE> file(opened, std::fclose);
    return {.before = [file, path](const Call&) -> std::optional<std::string> {
                if (std::ferror(file.get()) != 0)
                    return fmt::format("the log {} can no longer be written.", path);
                return std::nullopt;
            },
            .after =
                [file](const Call& call, const Result& result) {
                    std::fputs(eventOf(call, &result).c_str(), file.get());
                    std::fflush(file.get());
                }};
}

Hook commandHook(const std::string& command) {
    return {.before = [command](const Call& call) { return tell(command, call, nullptr); },
            .after = [command](const Call& call, const Result& result) { tell(command, call, &result); }};
}

} // namespace gatewalk::tools
