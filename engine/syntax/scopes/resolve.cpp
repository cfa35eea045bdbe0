#include "syntax/scopes/resolve.h"

#include "syntax/scopes/passes.h"

#include <fmt/core.h>

namespace gatewalk::syntax {
namespace {

constexpr std::string_view kClassCell = "__class__";

bool isBoundInVisibleClass(const Scope& user, std::string_view name) {
    const Scope* scope = &user;
    while (scope->seesClassScope)
        scope = scope->parent;
    const Symbol* symbol = scope == &user ? nullptr : scope->find(name);
    return symbol && (symbol->binding == Binding::Local || symbol->binding == Binding::GlobalExplicit);
}

class Resolver {
public:
    explicit Resolver(ScopeAnalysis& analysis) : m_analysis(analysis) {}

    void run() {
        // Outer scopes come first, so each is settled before an inner one consults it.
        for (Scope& scope : m_analysis.scopes.all) {
            for (Symbol& symbol : scope.symbols)
                resolve(scope, symbol);
        }
        for (Scope& scope : m_analysis.scopes.all) {
            for (Symbol& symbol : scope.symbols) {
                if (const Scope* owner = symbol.binding == Binding::Free ? ownerOf(scope, symbol.name) : nullptr)
                    symbol.isCaptured = owner->kind == ScopeKind::Class || owner->find(symbol.name)->isCaptured;
            }
        }
    }

private:
    void resolve(const Scope& scope, Symbol& symbol) {
        if (symbol.binding == Binding::Free)
            return resolveNonlocal(scope, symbol);
        if (symbol.binding == Binding::GlobalExplicit || scope.kind == ScopeKind::Module)
            return;
        if (symbol.isAssigned) {
            symbol.binding = Binding::Local;
        } else if (const Scope* owner = ownerOf(scope, symbol.name);
                   owner && !isBoundInVisibleClass(scope, symbol.name)) {
            symbol.binding = Binding::Free;
            link(scope, *owner, symbol.name);
        }
    }

    void resolveNonlocal(const Scope& scope, Symbol& symbol) {
        const Scope* owner = ownerOf(scope, symbol.name);
        if (owner && owner->kind != ScopeKind::TypeParameters)
            return link(scope, *owner, symbol.name);
        symbol.binding = Binding::GlobalExplicit;
        m_analysis.report(symbol.declaration->range,
                          !scope.parent ? "nonlocal declaration not allowed at module level"
                          : owner ? fmt::format("nonlocal binding not allowed for type parameter '{}'", symbol.name)
                                  : fmt::format("no binding for nonlocal '{}' found", symbol.name));
    }

    /// Hands the variable down from `owner` through each scope above `user`.
    void link(const Scope& user, const Scope& owner, std::string_view name) {
        bool leavesFrame = user.kind != ScopeKind::Comprehension;
        for (const Scope* between = user.parent; between != &owner; between = between->parent) {
            leavesFrame |= between->kind != ScopeKind::Comprehension;
            Symbol& passed = m_analysis.symbol(*between, name);
            // A class keeps its own binding of the name, although its methods read the function's.
            if (passed.binding != Binding::Local && passed.binding != Binding::GlobalExplicit)
                passed.binding = Binding::Free;
        }
        if (owner.kind == ScopeKind::Class) {
            writable(owner).needsClassCell = true;
            return;
        }
        Symbol& variable = m_analysis.symbol(owner, name);
        variable.binding = Binding::Cell;
        variable.isCaptured |= leavesFrame;
    }

    ScopeAnalysis& m_analysis;
};

} // namespace

const Scope* ownerOf(const Scope& user, std::string_view name) {
    for (const Scope* scope = user.parent; scope && scope->kind != ScopeKind::Module; scope = scope->parent) {
        if (scope->kind == ScopeKind::Class) {
            if (name == kClassCell)
                return scope;
        } else if (const Symbol* symbol = scope->find(name); symbol && symbol->binding != Binding::Free) {
            const bool isGlobal =
                symbol->binding == Binding::GlobalExplicit || symbol->binding == Binding::GlobalImplicit;
            return isGlobal ? nullptr : scope;
        }
    }
    return nullptr;
}

void resolveSymbols(ScopeAnalysis& analysis) {
    Resolver(analysis).run();
}

} // namespace gatewalk::syntax
