// The guards of tools, on the arguments that are literals. Nothing is resolved or looked up.

#include "analysis/checks/checks.h"
#include "guards/calls.h"
#include "guards/schema.h"
#include "policy/builtin_tools.h"

#include <nlohmann/json.hpp>

#include <cmath>

namespace gatewalk::analysis {

using namespace syntax;

namespace {

std::optional<Json> jsonOf(const Literal& literal) {
    switch (literal.kind) {
    case Literal::Kind::None: return Json();
    case Literal::Kind::Bool: return Json(literal.integer != 0);
    case Literal::Kind::Int: return Json(literal.integer);
    case Literal::Kind::Float: return std::isfinite(literal.real) ? std::optional(Json(literal.real)) : std::nullopt;
    case Literal::Kind::Str: return Json(literal.text);
    default: return std::nullopt;
    }
}

std::optional<Json> literalOf(const Node& node) {
    if (const auto* constant = node.tryAs<Constant>())
        return jsonOf(constant->value);
    if (const auto* unary = node.tryAs<UnaryOp>(); unary && unary->op == UnaryOperator::USub) {
        const Json operand = literalOf(*unary->operand).value_or(Json());
        if (operand.is_number())
            return operand.is_number_float() ? Json(-operand.get<double>()) : Json(-operand.get<int64_t>());
    }
    const auto* sequence = node.tryAs<AnySequence>();
    const auto* dict = node.tryAs<Dict>();
    if (!sequence && !dict)
        return std::nullopt;
    Json all = dict ? Json::object() : Json::array();
    const Nodes<> items = dict ? dict->values : sequence->elts;
    for (size_t i = 0; i < items.size(); ++i) {
        const std::string_view* key = dict && dict->keys[i] ? stringValue(dict->keys[i]) : nullptr;
        std::optional<Json> item = literalOf(*items[i]);
        if (!item || (dict && !key))
            return std::nullopt;
        (dict ? all[std::string(*key)] : all[i]) = std::move(*item);
    }
    return all;
}

} // namespace

void checkGuards(Findings& findings, const Call& call, const policy::ToolDeclaration& tool,
                 std::span<const Node*> values) {
    const Json schema = parseJson(tool.schema);
    const size_t before = findings.all.size();
    std::map<std::string, const Node*> nodes;
    Json literals = Json::object();
    for (size_t i = 0; i < values.size(); ++i) {
        const std::string& name = tool.parameters[i].name;
        const std::optional<Json> literal = values[i] ? literalOf(*values[i]) : std::nullopt;
        nodes[name] = values[i];
        if (!literal)
            continue;
        Json one{{name, *literal}};
        const Json own{{"properties", {{name, memberOf(memberOf(schema, "properties"), name)}}}};
        if (const guards::SchemaErrors errors = guards::castAndValidate(own, one); !errors.empty()) {
            findings.blocked(values[i]->range, guards::schemaBlock(tool.name, errors));
            findings.excuseIfHandled(call, {"TypeError"});
            values[i] = nullptr;
        }
        literals[name] = one[name];
        // A tool that is only declared runs elsewhere, where nothing may cast its arguments.
        if (policy::isBuiltinTool(tool))
            values[i] = nullptr;
    }
    // Nor do our guards stand before such a tool.
    if (findings.all.size() > before || !policy::isBuiltinTool(tool))
        return;
    const auto verdict = guards::judgeCall(findings.program.policy(), guards::onPaper(), tool.name, literals);
    const bool startsElsewhere = nodes["working_dir"] && !literals.contains("working_dir");
    if (!verdict || !nodes[verdict->argument] || (startsElsewhere && verdict->block.gate == policy::Gate::Path))
        return;
    findings.blocked(nodes[verdict->argument]->range, verdict->block);
    findings.excuseIfHandled(call, {"PermissionError", "OSError"});
}

} // namespace gatewalk::analysis
