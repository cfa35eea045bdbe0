// Quirks of scoping.

#include "base/strings.h"
#include "smolagents/quirks/foreseen.h"
#include "smolagents/quirks/watch.h"

#include <algorithm>

namespace gatewalk::smolagents {

namespace {

/// The scope that gives `name` its meaning in Python, as seen from `scope`. Null for a global.
const ast::Scope* bindingScope(const ast::Scope* scope, std::string_view name) {
    for (const ast::Scope* start = scope; scope->kind != ast::ScopeKind::Module; scope = scope->parent) {
        const ast::Symbol* symbol = scope->find(name);
        if (symbol != nullptr && symbol->isAssigned && (scope == start || scope->kind != ast::ScopeKind::Class))
            return scope;
    }
    return nullptr;
}

bool lists(ast::Nodes<ast::Arg> parameters, std::string_view name) {
    return std::any_of(parameters.begin(), parameters.end(),
                       [&](const ast::Arg* arg) { return arg->arg.text == name; });
}

bool isInsideHandlerOf(const ast::Name& name) {
    for (const ast::Node* node = name.parent; node != nullptr; node = node->parent) {
        if (node->is<ast::ExceptHandler>() && node->as<ast::ExceptHandler>().name.text == name.name)
            return true;
    }
    return false;
}

/// Whether it matters which call of the enclosing function made this one.
bool readsEnclosingVariables(const Function& function) {
    const auto& symbols = function.scope->symbols;
    return std::any_of(symbols.begin(), symbols.end(), [&](const ast::Symbol& symbol) {
        return symbol.binding == ast::Binding::Free && symbol.name != function.name->view();
    });
}

} // namespace

bool QuirkWatch::hidesDefinition(const ast::Name& node, const Symbol& symbol, Value found) const {
    const Function* function = symbol.function.exactly<Function>();
    if (function == nullptr || !symbol.hidesDefinition.is(found))
        return false;
    const ast::Scope* meant = bindingScope(&m_here.unit->scopes->scopeOf(node), node.name);
    return function->isMethod() ? meant == nullptr : meant == bindingScope(function->scope->parent, node.name);
}

void QuirkWatch::readDoubtfully(const ast::Name& node, Frame::Found found) {
    const NodeFacts& facts = (*m_here.unit)[node];
    const Symbol& symbol = *facts.symbol;
    const ast::Scope& scope = m_here.unit->scopes->scopeOf(node);
    // A lambda's own parameter is read from outside in place of its default, which the call has judged.
    const bool isOwnParameter = scope.kind == ast::ScopeKind::Lambda && bindingScope(&scope, node.name) == &scope;
    const Frame* current = found.frame->current();
    if (hidesDefinition(node, symbol, found.value)) {
        report(node, "def-loses-to-existing-variable", "`{}` is still the older variable, not the function", node.name);
    } else if (symbol.leftByHandler.is(found.value) && !isInsideHandlerOf(node)) {
        report(node, "except-name-survives", "`{}` still holds the exception after its handler", node.name);
    } else if (facts.isMember) {
        report(node, "class-body-reads-outer-scope", "`{}` was read from outside the class", node.name);
    } else if (facts.isLocal && found.frame != m_here.frame) {
        report(node, "no-unbound-local-error", "the local `{}` was read from outside the function", node.name);
    } else if (current != found.frame && !isOwnParameter && !areAlike(found.value, current->find(&symbol).value)) {
        const bool isTurn = found.frame->outsideComprehensions() != found.frame;
        report(node, isTurn ? "comprehension-closure-binds-early" : "closure-sees-stale-globals",
               "`{}` has the value that it had when the function was made", node.name);
    }
}

void QuirkWatch::readFallbackDoubtfully(const ast::Name& node, const Symbol& symbol, Value found) {
    const Function* function = found.exactly<Function>();
    if (hidesDefinition(node, symbol, found)) {
        if (node.name != "print")
            report(node, "def-loses-to-builtin-or-tool", "`{}` is still the built-in or tool, not the function",
                   node.name);
    } else if (function == nullptr) {
        if (symbol.isMathName)
            report(node, "math-names-predefined", "`{}` was used without an import", node.name);
    } else if (function->isMethod()) {
        if (m_here.unit->scopes->scopeOf(node).kind != ast::ScopeKind::Class)
            report(node, "method-leaks-as-function", "`{}` is the method of that name", node.name);
    } else {
        const ast::Scope* meant = bindingScope(&m_here.unit->scopes->scopeOf(node), node.name);
        const bool isAnotherCalls =
            readsEnclosingVariables(*function) && !m_here.frame->descendsFrom(function->definition.frame);
        if (meant != bindingScope(function->scope->parent, node.name) || isAnotherCalls)
            report(node, "nested-def-is-global", "`{}` is the function of that name that was defined last, on line {}",
                   node.name, function->definition.unit->lineOf(*function->definition.node));
    }
}

const char* QuirkWatch::whyUnbound(const ast::Name& node) const {
    const ast::Scope* scope = bindingScope(&m_here.unit->scopes->scopeOf(node), node.name);
    if (scope == nullptr) {
        const Frame* top = m_here.frame->find((*m_here.unit)[node].symbol).frame;
        return top->current()->find((*m_here.unit)[node].symbol).value.isPresent() ? "closure-sees-stale-globals"
                                                                                   : nullptr;
    }
    switch (scope->kind) {
    case ast::ScopeKind::Class: return (*m_here.unit)[node].isMember ? "class-body-name-not-visible" : nullptr;
    case ast::ScopeKind::TypeParameters: return "type-parameters-unbound";
    case ast::ScopeKind::GeneratorExpression:
        return scope->node->as<ast::GeneratorExp>().generators.size() > 1 ? "nested-generator-refused" : nullptr;
    case ast::ScopeKind::Lambda: return "lambda-signature-limited";
    case ast::ScopeKind::Function: {
        const ast::Arguments& parameters = *scope->node->as<ast::FunctionDef>().args;
        if (lists(parameters.posonlyargs, node.name))
            return "positional-only-unbound";
        return lists(parameters.kwonlyargs, node.name) ? "keyword-only-default-unbound" : nullptr;
    }
    default: return nullptr;
    }
}

void QuirkWatch::resolvedToCloseName(const ast::Name& node, std::string_view match, bool isBuiltin) {
    if (match == node.name)
        return report(node, "executor-state-visible");
    // After `import a.b`, the name `a` is unbound, and is often taken for "a.b".
    const bool isValid = isBuiltin || whyUnbound(node) != nullptr || strings::before(match, ".") == node.name;
    report(node, isValid ? "valid-name-resolves-to-close-name" : "typo-resolves-to-close-name",
           "`{}` is not defined, and the value of `{}` was used instead", node.name, match);
}

void QuirkWatch::undefined(const ast::Name& node, Error* error) {
    if (const char* quirk = whyUnbound(node))
        report(node, quirk);
    else
        replaced(error, NameError);
}

void QuirkWatch::startedAtZero(const ast::Name& node) {
    report(node, "augassign-undefined-starts-at-zero", "`{}` is not defined, and was taken as 0", node.name);
}

void QuirkWatch::leftHandler(Symbol& name, Error* error) {
    name.leftByHandler = error;
    name.isWatched = true;
}

} // namespace gatewalk::smolagents
