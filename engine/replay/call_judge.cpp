#include "replay/call_judge.h"

#include "documents/data.h"
#include "guards/calls.h"
#include "guards/schema.h"
#include "policy/builtin_tools.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>

namespace gatewalk::replay {

std::vector<RefusedCall> CallJudge::judge(const Step& step, const ReplayedStep& replayed) {
    std::vector<RefusedCall> refused;
    const auto add = [&](std::string call, std::optional<policy::Block> block) {
        if (block)
            refused.push_back({std::move(*block), std::move(call)});
    };
    const std::vector<RecordedCall> carrier = step.carrier ? std::vector{*step.carrier} : std::vector<RecordedCall>();
    for (const RecordedCall& call : step.code ? carrier : step.calls)
        add(fmt::format("{}({})", call.name, call.arguments), judge(call.name, call.arguments));
    for (size_t i = 0; m_judgesCode && replayed.result && i < replayed.result->journal.tools.size(); ++i) {
        if (const interpreter::ToolExchange& exchange = replayed.result->journal.tools[i]; !exchange.result.refusal)
            add(exchange.call, judge(exchange.tool, argumentsOf(exchange)));
    }
    // The repeat guard counts within one turn, which an answer or a reply in words ends.
    if (step.isFinal || (!step.code && step.calls.empty()))
        m_repeats = {};
    return refused;
}

std::optional<policy::Block> CallJudge::judge(const std::string& tool, Json arguments) {
    // Another agent's `exec` or `read_file` need not have our parameters.
    const policy::ToolDeclaration* declared = m_policy.findTool(tool);
    const Json schema = declared && !policy::isBuiltinTool(*declared) ? parseJson(declared->schema) : Json();
    arguments = guards::unpackArguments(schema, std::move(arguments));
    if (const guards::SchemaErrors errors = guards::castAndValidate(schema, arguments); !errors.empty())
        return schema.is_object() ? std::optional(guards::schemaBlock(tool, errors)) : std::nullopt;
    if (std::optional<policy::Block> block = m_repeats.countLookup(tool, arguments))
        return block;
    std::optional<guards::CallVerdict> verdict = guards::judgeCall(m_policy, guards::onPaper(), tool, arguments);
    if (!verdict)
        return std::nullopt;
    m_repeats.countRefusal(verdict->block);
    return std::move(verdict->block);
}

Json CallJudge::argumentsOf(const interpreter::ToolExchange& exchange) const {
    static const std::vector<policy::ToolDeclaration> kUsual = [] {
        std::vector<policy::ToolDeclaration> tools = policy::builtinTools();
        tools.push_back({.name = "web_search", .parameters = {{"query"}}});
        return tools;
    }();
    const policy::ToolDeclaration* tool = m_policy.findTool(exchange.tool);
    if (const auto usual = std::ranges::find(kUsual, exchange.tool, &policy::ToolDeclaration::name);
        !tool && usual != kUsual.end())
        tool = &*usual;
    Json arguments = Json::object();
    const Data call = tool ? parseData({exchange.call, 0}, 0, Notation::Python).data : Data();
    // The first member is the callee's name.
    for (size_t i = 1; i < call.keys.size(); ++i) {
        const bool isPositional = call.keys[i].empty() && i <= tool->parameters.size();
        arguments[isPositional ? tool->parameters[i - 1].name : call.keys[i]] = parseJson(call.items[i].toJson());
    }
    return arguments;
}

} // namespace gatewalk::replay
