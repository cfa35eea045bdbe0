// The log of the RLM library: a line for each iteration, with its blocks of code and their results.

#include "formats/chat/conversation.h"
#include "formats/code_facts.h"
#include "formats/spellings/message.h"
#include "formats/spellings/run_facts.h"

#include <algorithm>

namespace gatewalk::formats {

namespace {

/// The log has the variables after each block, and among them those that the run was given.
void addVariablesFromLocals(const Data& code, const Data& before, const Data& afterwards, RunVariables& variables,
                            Run& run) {
    const Names known = variables.needed;
    variables.add({.code = code.scalar});
    for (const std::string& name : variables.needed) {
        const Data& value = (variables.bound.contains(name) ? before : afterwards)[name];
        // What JSON cannot hold is saved as its repr.
        if (!known.contains(name) && !value.isNull() && !value.text().starts_with('<'))
            run.variables.emplace_back(name, value.toPython());
    }
}

} // namespace

bool isRlmRecord(const Data& node) {
    return (node["code_blocks"].isList() && node.has("response")) || node.has("root_model") ||
           node["type"].text() == "run_context";
}

Runs readRlmLog(const Data& node, const Hints& hints) {
    if (!node.isList() ||
        std::ranges::none_of(node.items, [](const Data& line) { return isRlmRecord(line) && line.has("code_blocks"); }))
        return {};
    Runs runs;
    std::vector<Message> messages;
    Run facts;
    RunVariables variables;
    const Data* locals = &node.at(SIZE_MAX);
    const auto endRun = [&] {
        for (FoundRun& run : readCalls(std::exchange(messages, {}), hints, "RLM")) {
            run.answer.reset();
            addUsage(node.at(0), run.usage);
            completeFromTwin(runs.emplace_back(std::move(run)), facts);
        }
        facts = {};
        variables = {};
    };
    for (const Data& line : node.items) {
        if (line["type"].text() == "run_context" || (line["iteration"].number() == 1 && !variables.bound.empty()))
            endRun();
        if (line["prompt"].isString())
            messages.push_back({.role = Role::User, .content = line["prompt"].scalar});
        if (!line.has("code_blocks"))
            continue;
        if (messages.size() <= 1 && line["prompt"].at(0)["role"].text() == "system")
            messages.insert(messages.begin(),
                            {.role = Role::System, .content = line["prompt"].at(0)["content"].scalar});
        Message reply{.role = Role::Assistant, .content = line["response"].scalar, .time = timeOf(line["timestamp"])};
        for (const Data& block : line["code_blocks"].items) {
            Message::Call& call =
                reply.calls.emplace_back(pythonCall(block["code"].scalar, executors::sharedNamespace));
            call.open = "```repl";
            call.close = "```";
            addVariablesFromLocals(block["code"], *locals, block["result"]["locals"], variables, facts);
            locals = &block["result"]["locals"];
        }
        messages.push_back(std::move(reply));
        for (const Data& block : line["code_blocks"].items)
            messages.push_back(resultMessage(contentOf({.kind = Data::Kind::Object,
                                                        .items = {block["result"]["stdout"], block["result"]["stderr"]},
                                                        .keys = {"stdout", "stderr"}})));
        facts.answer = line["final_answer"].toText();
    }
    endRun();
    return runs;
}

} // namespace gatewalk::formats
