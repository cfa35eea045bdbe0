// smolagents' step dicts, and their reprs.

#include "base/strings.h"
#include "formats/smolagents/agent_log.h"
#include "formats/spellings/parts.h"
#include "formats/spellings/run_facts.h"

#include <algorithm>

namespace gatewalk::formats {

namespace {

/// Parses a step's repr. If some object inside defeats that, each field is read by itself.
Data fieldsOfRepr(const MappedText& repr) {
    if (Data whole = parseEmbedded(repr); whole.isObject())
        return whole;
    Data fields{.kind = Data::Kind::Object};
    for (const std::string name :
         {"task", "plan", "tool_call", "tool_calls", "error", "model_output", "llm_output", "observations"}) {
        const size_t found = std::min(repr.text().rfind(" " + name + "="), repr.text().find("Step(" + name + "="));
        if (found != std::string::npos)
            fields.add(name, parseData(repr, repr.text().find('=', found) + 1, Notation::Python).data);
    }
    return fields;
}

void readActionStep(const Data& fields, AgentLog& log) {
    for (const std::string& key : fields.keys)
        log.note(key);
    const Data& sent = fields.firstOf({"model_input_messages", "agent_memory"});
    if (!log.hasPrompt())
        log.addPrompt(contentOf(sent.at(0)["content"]).text());
    if (const MappedText task = log.run.task.empty() ? contentOf(sent.at(1)["content"]) : MappedText();
        task.text().starts_with(kNewTask))
        log.addTask(std::string_view(task.text()).substr(kNewTask.size()));

    AgentAction& action = log.addAction();
    const Data& message = fields["model_output_message"];
    action.reply = contentOf(fields.firstOf({"model_output", "llm_output"}));
    if (action.reply.empty())
        action.reply = contentOf(message["content"]);
    if (fields["code_action"].isString())
        action.code = fields["code_action"].scalar;
    for (const Data& call : (fields["tool_calls"].items.empty() ? message : fields)["tool_calls"].items)
        action.calls.push_back(readCall(call));
    if (fields["tool_call"].isObject())
        action.calls.push_back(readCall(fields["tool_call"]));
    if (const Data& shown = fields.firstOf({"observations", "observation"}); shown.isString())
        action.shown = shown.text();
    if (const Data& error = fields["error"]; error.isObject() || !error.text().empty())
        action.error = (error.isObject() ? error.firstOf({"message", ""}) : error).scalar;

    action.step.isFinal = fields["is_final_answer"].isTrue();
    if (action.step.isFinal && !action.shown)
        log.run.answer = fields["action_output"].toText();
    addUsage(fields, action.step.usage);
    addUsage(message, action.step.usage);
    addUsage(message["raw"], action.step.usage);
    const Period period = periodOf(fields.has("timing") ? fields["timing"] : fields);
    action.step.startedAt = period.start;
    action.step.seconds = period.seconds;
}

void readMemoryEntry(const Data& fields, AgentLog& log) {
    if (fields["task"].isString())
        log.addTask(fields["task"].text());
    log.addRemark(Role::Assistant, fields["facts"].text());
    log.addRemark(Role::Assistant, fields["plan"].text());
    log.addPrompt(fields["system_prompt"].text());
    // A FinalAnswerStep.
    if (const Data& answer = fields.firstOf({"final_answer", "output"}); fields.keys.size() <= 2 && !answer.isNull())
        log.run.answer = answer.toText();
}

/// An agent that runs out of steps yields its last one again.
bool repeatsStep(const Data& entry, const Data& earlier) {
    const Data& number = entry.firstOf({"step_number", "step"});
    const bool mayRepeat = entry.isString() ? entry.text() == earlier.text()
                                            : number.text() == earlier.firstOf({"step_number", "step"}).text();
    return mayRepeat && entry.toJson() == earlier.toJson();
}

} // namespace

bool isActionStep(const Data& node) {
    if (node.isString())
        return node.text().starts_with("ActionStep(");
    const bool hasResult = node.has("observations") || node.has("code_action");
    if (node.has("step_number") || node[Data::kClassKey].text() == "ActionStep")
        return hasResult || node.has("model_output");
    return hasResult && (node.has("model_output") || node.has("llm_output") || node.has("action_output") ||
                         node["observations"].text().starts_with("Execution logs:"));
}

Runs readSmolagentsSteps(const Data& node, const Hints&) {
    if (!node.isList() || std::ranges::none_of(node.items, isActionStep))
        return {};
    AgentLog log("smolagents steps");
    const Data* latest = nullptr;
    for (const Data& entry : node.items) {
        const bool isAction = isActionStep(entry);
        if (isAction && latest != nullptr && repeatsStep(entry, *latest))
            continue;
        latest = isAction ? &entry : nullptr;
        const auto read = isAction ? readActionStep : readMemoryEntry;
        if (entry.isString())
            read(fieldsOfRepr(entry.scalar), log);
        else
            read(entry, log);
    }
    return only(log.finish());
}

} // namespace gatewalk::formats
