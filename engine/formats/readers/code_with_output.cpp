// Logs that keep each piece of code beside its output: DSPy's RLM, and those of any project.

#include "base/strings.h"
#include "formats/chat/code_text.h"
#include "formats/chat/conversation.h"
#include "formats/spellings/message.h"
#include "formats/spellings/run_facts.h"

#include <algorithm>

namespace gatewalk::formats {

using namespace strings;

namespace {

const Data& codeField(const Data& node) {
    return node.firstOf({"code", "python_code", "generated_code", "executed_code", "source_code", "script", "program"});
}

const Data& outputField(const Data& node) {
    return node.firstOf({"output", "stdout", "result", "observation", "execution_result", "execution_output",
                         "exec_result", "code_output", "logs"});
}

const std::string& taskOf(const Data& node) {
    return node.firstOf({"question", "task", "problem", "prompt", "instruction"}).text();
}

void addPair(const Data& fields, Executor (*executor)(), std::vector<Message>& messages) {
    const MappedText code = unfencedCode(codeField(fields).scalar, codeField(fields).text());
    Message& reply = messages.emplace_back(Message{.role = Role::Assistant, .calls = {pythonCall(code, executor)}});
    reply.content = fields.firstOf({"reasoning", "thought", "response"}).scalar;
    reply.time = periodOf(fields).start;
    addUsage(fields, reply.usage);
    const Data& output = outputField(fields);
    const Data& error = fields.firstOf({"error", "stderr", "traceback", "exception"});
    if (error.isNull() || (error.text().empty() && !error.isObject()) || error.kind == Data::Kind::Boolean) {
        if (!output.isNull())
            messages.push_back(resultMessage(
                output.isList() && !output.at(0).isString() ? MappedText(output.toJson(), 0) : contentOf(output)));
        return;
    }
    Data streams{.kind = Data::Kind::Object};
    streams.add("stdout", stringData(contentOf(output)));
    streams.add(&error == &fields["stderr"] ? "stderr" : "error", error);
    messages.push_back(resultMessage(contentOf(streams)));
}

} // namespace

bool holdsCode(const Data& node) {
    const Data& code = codeField(node);
    const std::string language = lowerAscii(node.firstOf({"language", "lang"}).text());
    // `code` is also a common key for a status or a product. In a numbered step, even a bare name is a program.
    const bool isProgram =
        code.text().find_first_of("(=") != kNowhere || (node["step"].number() && !code.text().empty());
    return code.isString() && isProgram && (language.empty() || language.starts_with("py"));
}

bool isCodeWithOutput(const Data& node) {
    return holdsCode(node) && (!outputField(node).isNull() || node["error"].isString());
}

/// `train_code_1` beside `train_code_result_1`, or a list of `codes` beside one of `outputs`.
Runs readCodeUnderPairedKeys(const Data& node, const Hints& hints) {
    constexpr size_t kMostKeys = 5000;
    Data pairs{.kind = Data::Kind::List};
    const auto add = [&](const Data& code, const Data& output) {
        pairs.items.push_back({.kind = Data::Kind::Object, .items = {code, output}, .keys = {"code", "output"}});
    };
    for (size_t i = 0; node.keys.size() <= kMostKeys && i < node.keys.size(); ++i) {
        const std::string& key = node.keys[i];
        for (const char* word : {"code_exec_result", "code_result", "code_output", "output", "result"}) {
            const Data& output = node.items[i].isString() && contains(key, "code") ? node[replaceAll(key, "code", word)]
                                                                                   : node.at(kNowhere);
            if (!output.isNull()) {
                add(node.items[i], output);
                break;
            }
        }
    }
    // Not `actions`: what an environment answers need not be what the code printed.
    const Data& codes = node.firstOf({"codes", "code"});
    const Data& outputs = node.firstOf({"outputs", "output", "observations", "results"});
    for (size_t i = 0; codes.isList() && outputs.isList() && i < std::min(codes.items.size(), outputs.items.size());
         ++i)
        add(codes.items[i], outputs.items[i]);
    return pairs.items.empty() ? Runs() : readCodeWithOutput(pairs, hints);
}

Runs readCommandsWithOutput(const Data& node, const Hints& hints) {
    std::vector<Message> messages;
    bool namesPython = false;
    const auto add = [&](const Data& command, const Data& output) {
        if (!command.isString() || output.isNull())
            return;
        namesPython = namesPython || contains(command.text(), "python");
        messages.push_back({.role = Role::Assistant, .calls = {shellCall(command.scalar)}});
        messages.push_back(resultMessage(contentOf(output)));
    };
    const Data& commands = node.firstOf({"actions", "commands"});
    const Data& outputs = node.firstOf({"observations", "outputs"});
    for (size_t i = 0; commands.isList() && i < commands.items.size(); ++i)
        add(commands.items[i], outputs.at(i));
    for (const Data& item : node.isList() ? std::span(node.items) : std::span<const Data>())
        add(item.firstOf({"command", "cmd", "action"}), outputField(item));
    Runs runs = namesPython ? readCalls(messages, hints, "commands beside their output") : Runs();
    std::erase_if(runs, [](const Run& run) {
        return std::ranges::none_of(run.steps, [](const Step& step) { return step.code.has_value(); });
    });
    return runs;
}

Runs readCodeWithOutput(const Data& node, const Hints& hints) {
    const std::span<const Data> items = node.isList() ? std::span(node.items) : std::span(&node, 1);
    const auto isPython = [&](const Data& item) {
        return isCodeWithOutput(item) &&
               (!hints.codeField.empty() ||
                looksLikePython(unfencedCode(codeField(item).scalar, codeField(item).text()).text()));
    };
    const auto hasOtherTask = [&](const Data& item) {
        return !taskOf(item).empty() && taskOf(item) != taskOf(items[0]);
    };
    if (std::ranges::none_of(items, isPython) || std::ranges::any_of(items, hasOtherTask))
        return {};
    const bool isDspy = items[0].has("reasoning") && items[0].has("output");
    std::vector<Message> messages;
    for (const Data& item : items) {
        // Some log the code when it is written, and again with its result.
        const bool comesAgain =
            !isCodeWithOutput(item) && &item != &items.back() && codeField((&item)[1]).text() == codeField(item).text();
        if (codeField(item).isString() && !comesAgain)
            addPair(item, isDspy ? executors::dspy : nullptr, messages);
    }
    Runs runs = readCalls(messages, hints, isDspy ? "DSPy" : "code beside its output");
    if (!runs.empty())
        runs[0].task = taskOf(items[0]);
    return runs;
}

} // namespace gatewalk::formats
