#include "smolagents/quirks/shapes.h"

#include "base/strings.h"
#include "policy/traits.h"

namespace gatewalk::smolagents {

namespace ast = syntax;
using ast::NodeKind;
using policy::QuirkId;
using policy::Trait;

std::string_view finalName(const ast::Node& expression) {
    if (const auto* call = expression.tryAs<ast::Call>())
        return finalName(*call->func);
    if (const auto* attribute = expression.tryAs<ast::Attribute>())
        return attribute->attr.text;
    return expression.is<ast::Name>() ? expression.as<ast::Name>().name : std::string_view();
}

bool isOnlyTested(const ast::Node& expression) {
    const ast::Node& user = *expression.parent;
    switch (user.kind) {
    case NodeKind::If:
    case NodeKind::While: return true;
    case NodeKind::BoolOp: return isOnlyTested(user);
    case NodeKind::Assert: return user.as<ast::Assert>().test == &expression;
    case NodeKind::IfExp: return user.as<ast::IfExp>().test == &expression || isOnlyTested(user);
    case NodeKind::UnaryOp: return user.as<ast::UnaryOp>().op == ast::UnaryOperator::Not;
    case NodeKind::Comprehension: return user.as<ast::Comprehension>().iter != &expression;
    default: return false;
    }
}

bool endsFunction(const ast::Node& statement) {
    const ast::Node& owner = *statement.parent;
    if (const auto* branch = owner.tryAs<ast::If>()) {
        const bool isLast =
            branch->body.back() == &statement || (!branch->orelse.empty() && branch->orelse.back() == &statement);
        return isLast && endsFunction(owner);
    }
    return owner.is<ast::FunctionDef>() && owner.as<ast::FunctionDef>().body.back() == &statement;
}

bool isLastLineAnswer(const ast::Node& call, const ast::Source& source) {
    const ast::Node* statement = call.parent;
    const auto* module = statement && statement->is<ast::Expr>() ? statement->parent->tryAs<ast::Module>() : nullptr;
    return module != nullptr && module->body.back() == statement &&
           source.slice(source.lineRange(source.lineOf(statement->range.begin))).starts_with("final_answer");
}

bool isTypeOnlyCalled(const ast::Name& type) {
    const ast::Node& user = *type.parent;
    switch (user.kind) {
    case NodeKind::Keyword: return user.as<ast::Keyword>().arg.text == "key";
    case NodeKind::Call: {
        const auto& call = user.as<ast::Call>();
        return call.func == &type ||
               (call.args[0] == &type && strings::isAmong(finalName(call), "map filter defaultdict"));
    }
    // The wrapper function has the type's methods, but not its class methods.
    case NodeKind::Attribute: return !strings::isAmong(finalName(user), "fromkeys from_bytes fromhex mro");
    case NodeKind::AnnAssign: return user.as<ast::AnnAssign>().annotation == &type;
    default: return false;
    }
}

Consumption consumptionOf(const ast::Node& generator) {
    const ast::Node& user = *generator.parent;
    if (user.is<ast::Starred>())
        return Consumption::AllAtOnce;
    if (user.is<ast::For>() || (user.is<ast::Comprehension>() && user.as<ast::Comprehension>().iter == &generator))
        return Consumption::Loop;
    const auto* call = user.tryAs<ast::Call>();
    const std::string_view name = call && !call->args.empty() && call->args[0] == &generator ? finalName(*call) : "";
    if (name == "next")
        return Consumption::First;
    if (strings::isAmong(name, "any all"))
        return Consumption::UntilDecided;
    const bool takesAll =
        name == "sum" || (call != nullptr && call->args.size() == 1 &&
                          strings::isAmong(name, "min max list tuple set sorted join dict extend update Counter"));
    return takesAll ? Consumption::AllAtOnce : Consumption::Unknown;
}

bool bindsUnchecked(const policy::Policy& policy, const ast::Name& target) {
    const ast::Node* binder = target.parent->is<ast::Tuple>() ? target.parent->parent : target.parent;
    if (binder->is<ast::For>())
        return hasTrait(policy, Trait::UnpacksOnlyTuples);
    if (!binder->is<ast::Comprehension>())
        return false;
    switch (binder->parent->kind) {
    case NodeKind::ListComp: return hasTrait(policy, Trait::SeparateComprehensions);
    case NodeKind::GeneratorExp: return hasTrait(policy, Trait::GeneratorIsAList);
    default: return hasTrait(policy, Trait::FlatComprehensions);
    }
}

std::optional<QuirkId> refusalInClassBody(const policy::Policy& policy, const ast::Node& statement) {
    const ast::Nodes<> body = statement.parent->as<ast::ClassDef>().body;
    const auto ifAffected = [&](QuirkId quirk) {
        return hasQuirk(policy, quirk) ? std::optional(quirk) : std::nullopt;
    };
    if (&statement == body.front() && ast::docstring(body) != nullptr)
        return ifAffected(QuirkId::ClassDocstringRefused);
    switch (statement.kind) {
    case NodeKind::FunctionDef:
    case NodeKind::Assign: return std::nullopt;
    case NodeKind::AnnAssign:
    case NodeKind::Pass: return ifAffected(QuirkId::ClassBodyDeclarationRefused);
    case NodeKind::AsyncFunctionDef: return QuirkId::AsyncUnsupported;
    default: return QuirkId::ClassBodyStatementRefused;
    }
}

std::optional<QuirkId> refusalOfCallee(const policy::Policy& policy, const ast::Node& callee) {
    if (callee.is<ast::Name>() || callee.is<ast::Attribute>())
        return std::nullopt;
    if (!callee.is<ast::Call>() && !callee.is<ast::Lambda>() && !callee.is<ast::Subscript>())
        return QuirkId::ComputedCalleeRefused;
    const bool isRefused =
        hasTrait(policy, callee.is<ast::Subscript>() ? Trait::CallsOnlyNames : Trait::NoCallOfResult);
    return isRefused ? std::optional(QuirkId::CallOfExpressionRefused) : std::nullopt;
}

} // namespace gatewalk::smolagents
