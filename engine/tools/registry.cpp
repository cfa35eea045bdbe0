#include "tools/registry.h"

#include "base/strings.h"
#include "documents/data.h"
#include "guards/schema.h"
#include "guards/tool_names.h"
#include "interpreter/tool_dispatch.h"
#include "policy/tool_declarations.h"
#include "tools/long_results.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include <algorithm>

namespace gatewalk::tools {

using interpreter::ToolResult;

namespace {

ToolResult forCode(const Result& result, const Call& call) {
    if (result.refusal)
        return interpreter::refusedResult(*result.refusal);
    if (result.isError && call.isCancelled())
        return {ToolResult::Kind::Unavailable, "the call was cancelled"};
    if (result.isError)
        return {ToolResult::Kind::Raised, result.text, result.errorType};
    if (result.isData)
        return {.text = parseData({result.text, 0}, 0, documents::Notation::Json).data.toPython()};
    // A JSON string is a Python literal too.
    return {.text = dumpJson(Json(result.text))};
}

const std::string& nameOf(const LiveTool& tool) {
    return tool.definition.name;
}

} // namespace

void Registry::add(LiveTool tool) {
    if (tool.definition.schema.empty())
        tool.definition.schema = R"({"type":"object","properties":{}})";
    const auto earlier = std::ranges::find(m_tools, nameOf(tool), nameOf);
    if (earlier == m_tools.end())
        m_tools.push_back(std::move(tool));
    else
        *earlier = std::move(tool);
    m_definitions.clear();
}

void Registry::remove(std::string_view name) {
    std::erase_if(m_tools, [&](const LiveTool& tool) { return nameOf(tool) == name; });
    m_definitions.clear();
}

const LiveTool* Registry::find(std::string_view name) const {
    const auto found = std::ranges::find(m_tools, name, nameOf);
    return found == m_tools.end() ? nullptr : &*found;
}

std::string Registry::describeUnknown(std::string_view name) const {
    std::vector<std::string> names;
    std::ranges::transform(m_tools, std::back_inserter(names), nameOf);
    const std::optional<std::string> suggestion = guards::suggestTool(name, names);
    return fmt::format("there is no tool {}{} {}", strings::quote(name),
                       suggestion ? fmt::format("; did you mean '{}'?", *suggestion) : ".",
                       names.empty() ? "The policy enables none."
                                     : fmt::format("The tools are {}.", fmt::join(names, ", ")));
}

std::vector<const LiveTool*> Registry::listed() const {
    std::vector<const LiveTool*> tools;
    for (const LiveTool& tool : m_tools)
        tools.push_back(&tool);
    std::ranges::sort(tools, guards::isListedBefore,
                      [](const LiveTool* tool) { return std::string_view(nameOf(*tool)); });
    return tools;
}

const std::string& Registry::definitions() {
    if (!m_definitions.empty())
        return m_definitions;
    Json list = Json::array();
    for (const LiveTool* tool : listed()) {
        const policy::ToolDeclaration& definition = tool->definition;
        list.push_back({{"type", "function"},
                        {"function",
                         {{"name", definition.name},
                          {"description", definition.description},
                          {"parameters", parseJson(definition.schema)}}}});
    }
    return m_definitions = dumpJson(list);
}

void Registry::countRefusal(policy::Block& block) {
    const std::lock_guard lock(m_mutex);
    m_repeats.countRefusal(block);
}

void Registry::startTurn() {
    const std::lock_guard lock(m_mutex);
    m_repeats = {};
}

void Registry::flushHooks() {
    const std::lock_guard lock(m_mutex);
    for (const Hook& hook : m_hooks) {
        if (hook.flush)
            hook.flush();
    }
}

std::optional<Result> Registry::admit(const Call& call) {
    std::optional<Result> refusal;
    {
        const std::lock_guard lock(m_mutex);
        if (const std::optional<policy::Block> block = m_repeats.countLookup(call.tool, call.arguments))
            refusal = Result::refused(*block);
        for (const Hook& hook : m_hooks) {
            if (const auto reason = refusal || !hook.before ? std::nullopt : hook.before(call))
                refusal = Result::error(fmt::format("{}() was denied: {}", call.tool, *reason), "PermissionError");
        }
    }
    if (refusal)
        conclude(call, *refusal);
    return refusal;
}

Result Registry::execute(const LiveTool& tool, const Call& call) {
    Result result;
    try {
        result = call.isCancelled() ? Result::error("the call was cancelled") : tool.execute(call);
    } catch (const std::exception& error) {
        result = Result::error(error.what());
    }
    conclude(call, result);
    if (call.reader == Reader::Model && !tool.limitsItself && !result.refusal)
        result.text = withinLimit(m_policy, call.tool, std::move(result.text));
    return result;
}

void Registry::conclude(const Call& call, Result& result) {
    const std::lock_guard lock(m_mutex);
    if (result.refusal) {
        m_repeats.countRefusal(*result.refusal);
        result.text = result.refusal->message;
    }
    if ((result.isError || call.reader == Reader::Model) && strings::trim(result.text).empty())
        result.text = fmt::format("({} gave no output)", call.tool);
    for (const Hook& hook : m_hooks) {
        if (hook.after)
            hook.after(call, result);
    }
    // A refusal brings its own advice.
    if (result.isError && !result.refusal)
        result.text += " [Do not repeat this call; try another way.]";
}

Result Registry::call(const std::string& name, const Json& arguments, const std::atomic<bool>* cancelled) {
    const LiveTool* tool = find(name);
    if (!tool)
        return Result::error(describeUnknown(name), "NameError");
    const Json schema = parseJson(tool->definition.schema);
    Json valid = guards::unpackArguments(schema, arguments);
    if (const guards::SchemaErrors errors = guards::castAndValidate(schema, valid); !errors.empty())
        return Result::refused(guards::schemaBlock(name, errors));
    const Call call{name, valid, cancelled, Reader::Model};
    const std::optional<Result> refusal = admit(call);
    return refusal ? *refusal : execute(*tool, call);
}

void Registry::equip(interpreter::Setup& setup) {
    for (const LiveTool* tool : listed()) {
        const auto handler = [this, tool](const interpreter::ToolCall& given) {
            const Json arguments = parseJson(given.parameters);
            const Call call{given.tool, arguments, given.cancelled};
            return forCode(execute(*tool, call), call);
        };
        const auto admitter = [this](const interpreter::ToolCall& given) {
            const Json arguments = parseJson(given.parameters);
            const Call call{given.tool, arguments, given.cancelled};
            const std::optional<Result> refusal = admit(call);
            return refusal ? std::optional(forCode(*refusal, call)) : std::nullopt;
        };
        setup.tools.push_back({.name = nameOf(*tool),
                               .handler = handler,
                               .schema = tool->definition.schema,
                               .isConcurrencySafe = tool->flags.isConcurrencySafe(),
                               .admit = admitter,
                               .takes = interpreter::ValueForm::ExactJson});
        policy::declareTool(setup.policy, tool->definition);
    }
}

std::optional<std::string> fatalToolError(const policy::Policy& policy, const interpreter::StepResult& step) {
    for (const auto& [tool, call, result] : step.journal.tools) {
        const bool isBoundary = result.refusal && strings::isAmong(result.refusal->reason, "outside private");
        if (policy.toolCalls.failOnError && result.kind == ToolResult::Kind::Raised && !isBoundary)
            return fmt::format("{}() failed in step {}, which ends the run under tools.fail_on_tool_error: {}", tool,
                               step.step, strings::before(result.text, "\n"));
    }
    return std::nullopt;
}

} // namespace gatewalk::tools
