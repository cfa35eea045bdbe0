#pragma once

// Python's symbol table, and the errors that CPython finds only when it compiles.

#include "syntax/syntax_error.h"
#include "syntax/tree.h"

#include <deque>
#include <optional>
#include <unordered_map>

namespace gatewalk::syntax {

enum class ScopeKind : uint8_t {
    Module,
    Class,
    Function,
    Lambda,
    /// A list, set or dict comprehension, which can run inside the frame of its parent.
    Comprehension,
    GeneratorExpression,
    /// The `[T]` of a function, class or type alias. Its parent holds the statement; the body's scope is its child.
    TypeParameters,
    /// The lazily evaluated value of a type alias, or bound of a type variable.
    LazyType,
};

/// Where a name lives. Every name that a module binds is a global.
enum class Binding : uint8_t { Local, Cell, Free, GlobalExplicit, GlobalImplicit };

struct Symbol {
    /// Mangled.
    std::string_view name;
    /// As in CPython before it inlines comprehensions: a variable that a comprehension reads is a `Cell` here.
    Binding binding = Binding::GlobalImplicit;
    bool isParameter = false;
    /// Bound in this scope: assigned, deleted, imported, defined or a parameter.
    bool isAssigned = false;
    bool isRead = false;
    /// For a `Cell`: a scope other than an inlined comprehension refers to it, so it needs a real cell.
    /// For a `Free`: the same of the variable that it refers to.
    bool isCaptured = false;
    bool isImported = false;
    bool isAnnotated = false;
    /// A target of one of a comprehension's `for` clauses.
    bool isIterationVariable = false;
    /// The `global` or `nonlocal` statement, or the `:=` in a comprehension, that makes the name an outer one.
    const Node* declaration = nullptr;
};

struct Scope {
    ScopeKind kind;
    /// The root, definition, lambda, comprehension, type alias or type variable that opens the scope.
    const Node* node;
    const Scope* parent;
    std::vector<const Scope*> children;
    /// Parameters come first: positional, keyword-only, `*args`, `**kwargs`. A name that only an inner scope reads
    /// from an outer one is listed as `Free` in each scope between them.
    std::vector<Symbol> symbols;
    /// Empty while there are few symbols, as in most scopes: searching those costs less than building this.
    std::unordered_map<std::string_view, uint32_t> indexByName;
    /// The innermost enclosing class, whose name private names take.
    std::string_view className;
    bool isGenerator = false;
    /// An `async def`, or a comprehension or module that awaits.
    bool isCoroutine = false;
    /// A class whose methods use `super` or `__class__`; they list `__class__` as `Free`, and the class not at all.
    bool needsClassCell = false;
    /// A type-parameter or lazy scope that looks names up in the enclosing class first.
    bool seesClassScope = false;
    bool hasStarImport = false;

    /// `name` must be mangled already.
    const Symbol* find(std::string_view name) const;
    /// `__x` as `_Class__x`; other names as they are.
    std::string mangle(std::string_view name) const;
};

struct ScopeOptions {
    bool allowTopLevelAwait = true;
};

/// The scopes of a tree, which must outlive them. They are complete even when there is an error.
struct Scopes {
    Scopes() = default;
    Scopes(Scopes&&) = default;
    Scopes& operator=(Scopes&&) = default;

    /// The first error that CPython's `compile` would raise.
    std::optional<SyntaxError> error;
    std::deque<Scope> all;
    /// By node id, the scope in which the node is evaluated.
    std::vector<const Scope*> enclosing;
    /// By node id, the innermost scope that the node opens.
    std::unordered_map<uint32_t, const Scope*> opened;
    std::deque<std::string> mangledNames;

    const Scope& module() const { return all.front(); }
    const Scope& scopeOf(const Node& node) const { return *enclosing[node.id]; }
    /// The scope of a definition's body, a lambda, a comprehension, a type alias's value or a type variable's bound.
    /// With type parameters, their scope is the parent of this one.
    const Scope& openedBy(const Node& node) const { return *opened.at(node.id); }
};

Scopes analyzeScopes(const Tree& tree, ScopeOptions options = {});

} // namespace gatewalk::syntax
