#pragma once

// The three passes behind `analyzeScopes`, in the order in which CPython finds their errors.

#include "syntax/ast.h"
#include "syntax/scopes.h"

namespace gatewalk::syntax {

/// What the passes share.
struct ScopeAnalysis {
    const Tree& tree;
    ScopeOptions options;
    Scopes scopes;

    /// Keeps the first error.
    void report(Range range, std::string message);
    /// The scope's symbol of this name, which is added if it is new.
    Symbol& symbol(const Scope& scope, std::string_view name);
};

/// Finds the scopes, and what each does with each name.
void collectSymbols(ScopeAnalysis& analysis);
/// Decides where each name lives.
void resolveSymbols(ScopeAnalysis& analysis);
/// Finds statements and expressions that are misplaced.
void checkPlacement(ScopeAnalysis& analysis);
void checkPatterns(ScopeAnalysis& analysis, const Match& statement);

/// The scopes belong to the analysis, which alone may change them.
inline Scope& writable(const Scope& scope) {
    return const_cast<Scope&>(scope);
}

constexpr bool isComprehension(ScopeKind kind) {
    return kind == ScopeKind::Comprehension || kind == ScopeKind::GeneratorExpression;
}

} // namespace gatewalk::syntax
