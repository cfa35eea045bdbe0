// DSPy's trajectories and histories, and its logging.

#include "base/regex.h"
#include "base/strings.h"
#include "formats/chat/code_text.h"
#include "formats/chat/conversation.h"
#include "formats/results/terminal.h"
#include "formats/spellings/message.h"

#include <algorithm>

namespace gatewalk::formats {

using namespace strings;

namespace {

constexpr std::string_view kDspyIteration = "RLM iteration ";

/// Each record of the log starts a line with the time, the level and the logger's name.
std::string_view beforeNextRecord(std::string_view text) {
    static const Regex kRecord(R"(\n[^\n]*? (?:DEBUG|INFO|WARNING|ERROR) dspy\.)");
    const std::vector<std::string_view> found = kRecord.groups(text);
    return found.empty() ? text : text.substr(0, found[0].data() - text.data());
}

} // namespace

/// What ReAct keeps in later releases: one entry for each turn, with its calls and their results.
Runs readDspyHistory(const Data& node, const Hints& hints) {
    const Data& turns = node["messages"];
    if (!turns.at(0)["tool_calls"]["tool_calls"].isList())
        return {};
    std::vector<Message> messages;
    // The first turn starts with the signature's inputs, which the user has named.
    if (const Data& first = turns.at(0); !isAmong(first.keys[0], "turn_budget next_thought tool_calls"))
        messages.push_back({.role = Role::User, .content = contentOf(first.items[0])});
    for (const Data& turn : turns.items) {
        Message& reply =
            messages.emplace_back(Message{.role = Role::Assistant, .content = turn["next_thought"].scalar});
        for (const Data& call : turn["tool_calls"]["tool_calls"].items)
            reply.calls.push_back({call["id"].text(), call["name"].text(), call["args"]});
        for (const Data& result : turn["tool_calls"]["tool_call_results"]["tool_call_results"].items) {
            messages.push_back(resultMessage(contentOf(result["value"]), result["call_id"].text()));
            messages.back().failed = result["is_error"].isTrue();
        }
    }
    return readCalls(messages, hints, "DSPy");
}

/// That of the earlier ReAct and CodeAct, whose keys end in the number of the step.
Runs readDspyTrajectory(const Data& node, const Hints& hints) {
    if (!node.has("tool_name_0") && !node.has("generated_code_0"))
        return {};
    std::vector<Message> messages;
    for (size_t step = 0; step < node.keys.size(); ++step) {
        const auto field = [&](const std::string& name) -> const Data& {
            return node[name + "_" + std::to_string(step)];
        };
        if (field("generated_code").isString()) {
            messages.push_back(
                {.role = Role::Assistant, .calls = {pythonCall(field("generated_code").scalar, executors::dspy)}});
            const Data output = parseEmbedded(field("code_output").scalar);
            messages.push_back(resultMessage(output.isString()               ? output.scalar
                                             : field("code_output").isNull() ? field("observation").scalar
                                                                             : field("code_output").scalar));
        } else if (field("tool_name").isString()) {
            messages.push_back({.role = Role::Assistant,
                                .content = field("thought").scalar,
                                .calls = {{.name = field("tool_name").text(), .arguments = field("tool_args")}}});
            messages.push_back(resultMessage(contentOf(field("observation"))));
        }
    }
    return readCalls(messages, hints, "DSPy");
}

/// What `RLM(verbose=True)` logs. Later releases add each output that is no error.
Runs readDspyLog(const MappedText& text, const Hints& hints) {
    if (!contains(text.text(), kDspyIteration))
        return {};
    const MappedText log = plainText(text);
    Runs runs;
    std::vector<Message> messages;
    const auto endRun = [&] {
        std::ranges::move(readCalls(std::exchange(messages, {}), hints, "DSPy"), std::back_inserter(runs));
    };
    for (auto rest = after(log.text(), kDspyIteration); rest; rest = after(*rest, kDspyIteration)) {
        if (rest->starts_with("1/"))
            endRun();
        const std::string_view record = before(*rest, kDspyIteration);
        const auto shown = after(record, "\nCode:\n");
        if (!shown)
            continue;
        const std::string_view code = beforeNextRecord(*shown);
        messages.push_back({.role = Role::Assistant,
                            .content = log.slice(before(after(record, "Reasoning: ").value_or(record), "\nCode:\n")),
                            .calls = {pythonCall(unfencedCode(log, code), executors::dspy)}});
        // The record after the code, unless it starts the next iteration.
        std::string_view output = after(shown->substr(code.size()), ": ").value_or("");
        const bool isLast = record.size() == rest->size();
        output = isLast || !contains(output, "\n") ? output : output.substr(0, output.rfind('\n'));
        if (output.starts_with("Output ("))
            output = after(output, "\n").value_or("");
        if (!output.empty() && !contains(code, "SUBMIT("))
            messages.push_back(resultMessage(log.slice(beforeNextRecord(output))));
    }
    endRun();
    return runs;
}

} // namespace gatewalk::formats
