#pragma once

// What every node of a syntax tree shares. The nodes themselves are in ast.h.

#include "base/invariant.h"
#include "syntax/range.h"

#include <optional>
#include <string_view>

namespace gatewalk::syntax {

// clang-format off
#define GATEWALK_STATEMENT_KINDS(X) \
    X(FunctionDef) X(AsyncFunctionDef) X(ClassDef) X(Return) X(Delete) X(Assign) X(TypeAlias) X(AugAssign) \
    X(AnnAssign) X(For) X(AsyncFor) X(While) X(If) X(With) X(AsyncWith) X(Match) X(Raise) X(Try) X(TryStar) \
    X(Assert) X(Import) X(ImportFrom) X(Global) X(Nonlocal) X(Expr) X(Pass) X(Break) X(Continue)
#define GATEWALK_EXPRESSION_KINDS(X) \
    X(BoolOp) X(NamedExpr) X(BinOp) X(UnaryOp) X(Lambda) X(IfExp) X(Dict) X(Set) X(ListComp) X(SetComp) X(DictComp) \
    X(GeneratorExp) X(Await) X(Yield) X(YieldFrom) X(Compare) X(Call) X(FormattedValue) X(JoinedStr) X(Constant) \
    X(Attribute) X(Subscript) X(Starred) X(Name) X(List) X(Tuple) X(Slice)
#define GATEWALK_OTHER_KINDS(X) \
    X(MatchValue) X(MatchSingleton) X(MatchSequence) X(MatchMapping) X(MatchClass) X(MatchStar) X(MatchAs) X(MatchOr) \
    X(TypeVar) X(ParamSpec) X(TypeVarTuple) X(Module) X(Expression) X(ExceptHandler) \
    X(Comprehension) X(Arguments) X(Arg) X(Keyword) X(Alias) X(WithItem) X(MatchCase)
#define GATEWALK_NODE_KINDS(X) GATEWALK_STATEMENT_KINDS(X) GATEWALK_EXPRESSION_KINDS(X) GATEWALK_OTHER_KINDS(X)

enum class NodeKind : uint8_t {
#define GATEWALK_ENUMERATOR(name) name,
    GATEWALK_NODE_KINDS(GATEWALK_ENUMERATOR)
#undef GATEWALK_ENUMERATOR
};
// clang-format on

constexpr unsigned kNodeKindCount = static_cast<unsigned>(NodeKind::MatchCase) + 1;

/// The class name in Python's `ast` module, such as "While" or "match_case".
std::string_view kindName(NodeKind kind);

constexpr bool isStatementKind(NodeKind kind) {
    return kind <= NodeKind::Continue;
}

struct Node {
    NodeKind kind;
    Range range;
    /// Counts from 0 within a tree, a parent before its children.
    uint32_t id = 0;
    const Node* parent = nullptr;

    bool isStatement() const { return isStatementKind(kind); }
    bool isExpression() const { return kind >= NodeKind::BoolOp && kind <= NodeKind::Slice; }

    /// Also true for a variant that derives from `T`: an `AsyncFor` is a `For`.
    template <class T>
    bool is() const {
        return T::matches(kind);
    }
    /// The node as a `T`, which it must be.
    template <class T>
    const T& as() const {
        GATEWALK_ASSERT(is<T>());
        return static_cast<const T&>(*this);
    }
    /// The node as a `T`, or null if it is something else.
    template <class T>
    const T* tryAs() const {
        return is<T>() ? &as<T>() : nullptr;
    }
};

} // namespace gatewalk::syntax
