#pragma once

// Python 3.12's `ast`, with its node names, fields and ranges. Nodes belong to a `Tree` and never change after the
// parse. An absent child is null and an absent name is empty. Names are NFKC-normalised and not yet mangled.
// Nodes to which CPython gives no range (`Arguments`, `Comprehension`, `WithItem`, `MatchCase`) span their tokens.

#include "syntax/node.h"

#include <span>

namespace gatewalk::syntax {

template <class T = Node>
using Nodes = std::span<const T* const>;

/// The base of a node of kind `First`, which may have variants with the same fields.
template <NodeKind First, NodeKind... Variants>
struct NodeOf : Node {
    static constexpr NodeKind kKind = First;
    static constexpr bool matches(NodeKind kind) { return kind == First || ((kind == Variants) || ...); }
};

template <NodeKind Kind, class Base>
struct VariantOf : Base {
    static constexpr NodeKind kKind = Kind;
    static constexpr bool matches(NodeKind kind) { return kind == Kind; }
};

enum class Context : uint8_t { Load, Store, Del };
enum class BoolOperator : uint8_t { And, Or };
enum class UnaryOperator : uint8_t { Invert, Not, UAdd, USub };
enum class CompareOperator : uint8_t { Eq, NotEq, Lt, LtE, Gt, GtE, Is, IsNot, In, NotIn };
// clang-format off
enum class BinaryOperator : uint8_t {
    Add, Sub, Mult, MatMult, Div, Mod, Pow, LShift, RShift, BitOr, BitXor, BitAnd, FloorDiv
};
// clang-format on

/// As written in code: "+", "not in".
std::string_view symbol(BoolOperator op);
std::string_view symbol(UnaryOperator op);
std::string_view symbol(BinaryOperator op);
std::string_view symbol(CompareOperator op);
/// The class name in Python's `ast` module: "Add", "NotIn".
std::string_view operatorName(BoolOperator op);
std::string_view operatorName(UnaryOperator op);
std::string_view operatorName(BinaryOperator op);
std::string_view operatorName(CompareOperator op);

/// A name and where it stands, for names that are not nodes of their own.
struct Identifier {
    std::string_view text;
    Range range;

    explicit operator bool() const { return !text.empty(); }
};

/// The decoded value of a literal.
struct Literal {
    enum class Kind : uint8_t { None, Ellipsis, Bool, Int, BigInt, Float, Imaginary, Str, Bytes };

    Kind kind = Kind::None;
    /// The base of a `BigInt`'s digits.
    uint8_t base = 10;
    /// An `Int`, which is never negative, or a `Bool`.
    int64_t integer = 0;
    /// A `Float`, or the coefficient of an `Imaginary`.
    double real = 0;
    /// A `Str` as UTF-8, `Bytes`, or a `BigInt`'s digits without prefix or underscores.
    std::string_view text;
};

// Parts of other nodes.

struct Arg : NodeOf<NodeKind::Arg> {
    Identifier arg;
    const Node* annotation;
};
struct Arguments : NodeOf<NodeKind::Arguments> {
    Nodes<Arg> posonlyargs;
    Nodes<Arg> args;
    const Arg* vararg;
    Nodes<Arg> kwonlyargs;
    /// One for each of `kwonlyargs`; null where it has no default.
    Nodes<> kwDefaults;
    const Arg* kwarg;
    /// For the last positional parameters.
    Nodes<> defaults;
};
struct Keyword : NodeOf<NodeKind::Keyword> {
    /// Empty for `**value`.
    Identifier arg;
    const Node* value;
};
struct Alias : NodeOf<NodeKind::Alias> {
    /// Dotted, or "*".
    Identifier name;
    Identifier asname;
};
struct Comprehension : NodeOf<NodeKind::Comprehension> {
    const Node* target;
    const Node* iter;
    Nodes<> ifs;
    bool isAsync;
};
struct WithItem : NodeOf<NodeKind::WithItem> {
    const Node* contextExpr;
    const Node* optionalVars;
};
struct ExceptHandler : NodeOf<NodeKind::ExceptHandler> {
    const Node* type;
    Identifier name;
    Nodes<> body;
};
struct MatchCase : NodeOf<NodeKind::MatchCase> {
    const Node* pattern;
    const Node* guard;
    Nodes<> body;
};
struct TypeVar : NodeOf<NodeKind::TypeVar, NodeKind::ParamSpec, NodeKind::TypeVarTuple> {
    Identifier name;
    /// Only a plain `TypeVar` can have one.
    const Node* bound;
};
struct ParamSpec : VariantOf<NodeKind::ParamSpec, TypeVar> {};
struct TypeVarTuple : VariantOf<NodeKind::TypeVarTuple, TypeVar> {};

// Roots.

struct Module : NodeOf<NodeKind::Module> {
    Nodes<> body;
};
struct Expression : NodeOf<NodeKind::Expression> {
    const Node* body;
};

// Expressions.

struct BoolOp : NodeOf<NodeKind::BoolOp> {
    BoolOperator op;
    Nodes<> values;
};
struct Name : NodeOf<NodeKind::Name> {
    /// `id` in Python, which here is the number of the node.
    std::string_view name;
    Context ctx;
};
struct NamedExpr : NodeOf<NodeKind::NamedExpr> {
    const Name* target;
    const Node* value;
};
struct BinOp : NodeOf<NodeKind::BinOp> {
    const Node* left;
    BinaryOperator op;
    const Node* right;
};
struct UnaryOp : NodeOf<NodeKind::UnaryOp> {
    UnaryOperator op;
    const Node* operand;
};
struct Lambda : NodeOf<NodeKind::Lambda> {
    const Arguments* args;
    const Node* body;
};
struct IfExp : NodeOf<NodeKind::IfExp> {
    const Node* test;
    const Node* body;
    const Node* orelse;
};
struct Dict : NodeOf<NodeKind::Dict> {
    /// Null for `**value`.
    Nodes<> keys;
    Nodes<> values;
};
struct Set : NodeOf<NodeKind::Set> {
    Nodes<> elts;
};
/// What the four comprehensions share.
struct AnyComp : NodeOf<NodeKind::ListComp, NodeKind::SetComp, NodeKind::DictComp, NodeKind::GeneratorExp> {
    /// The element; in a `DictComp`, the key.
    const Node* elt;
    /// Null except in a `DictComp`.
    const Node* value;
    Nodes<Comprehension> generators;
};
struct ListComp : VariantOf<NodeKind::ListComp, AnyComp> {};
struct SetComp : VariantOf<NodeKind::SetComp, AnyComp> {};
struct DictComp : VariantOf<NodeKind::DictComp, AnyComp> {};
struct GeneratorExp : VariantOf<NodeKind::GeneratorExp, AnyComp> {};
struct Await : NodeOf<NodeKind::Await> {
    const Node* value;
};
struct Yield : NodeOf<NodeKind::Yield> {
    const Node* value;
};
struct YieldFrom : NodeOf<NodeKind::YieldFrom> {
    const Node* value;
};
struct Compare : NodeOf<NodeKind::Compare> {
    const Node* left;
    std::span<const CompareOperator> ops;
    Nodes<> comparators;
};
struct Call : NodeOf<NodeKind::Call> {
    const Node* func;
    Nodes<> args;
    Nodes<Keyword> keywords;
};
struct JoinedStr : NodeOf<NodeKind::JoinedStr> {
    /// `Constant`s and `FormattedValue`s.
    Nodes<> values;
};
struct FormattedValue : NodeOf<NodeKind::FormattedValue> {
    const Node* value;
    /// 's', 'r', 'a', or 0 for none.
    char conversion;
    const JoinedStr* formatSpec;
};
struct Constant : NodeOf<NodeKind::Constant> {
    Literal value;
    /// The string was written with a `u` prefix.
    bool hasUnicodePrefix;
};
struct Attribute : NodeOf<NodeKind::Attribute> {
    const Node* value;
    Identifier attr;
    Context ctx;
};
struct Subscript : NodeOf<NodeKind::Subscript> {
    const Node* value;
    const Node* slice;
    Context ctx;
};
struct Starred : NodeOf<NodeKind::Starred> {
    const Node* value;
    Context ctx;
};
/// What `List` and `Tuple` share.
struct AnySequence : NodeOf<NodeKind::List, NodeKind::Tuple> {
    Nodes<> elts;
    Context ctx;
};
struct List : VariantOf<NodeKind::List, AnySequence> {};
struct Tuple : VariantOf<NodeKind::Tuple, AnySequence> {};
struct Slice : NodeOf<NodeKind::Slice> {
    const Node* lower;
    const Node* upper;
    const Node* step;
};

// Statements.

struct FunctionDef : NodeOf<NodeKind::FunctionDef, NodeKind::AsyncFunctionDef> {
    Identifier name;
    const Arguments* args;
    Nodes<> body;
    Nodes<> decoratorList;
    const Node* returns;
    Nodes<TypeVar> typeParams;
};
struct AsyncFunctionDef : VariantOf<NodeKind::AsyncFunctionDef, FunctionDef> {};
struct ClassDef : NodeOf<NodeKind::ClassDef> {
    Identifier name;
    Nodes<> bases;
    Nodes<Keyword> keywords;
    Nodes<> body;
    Nodes<> decoratorList;
    Nodes<TypeVar> typeParams;
};
struct Return : NodeOf<NodeKind::Return> {
    const Node* value;
};
struct Delete : NodeOf<NodeKind::Delete> {
    Nodes<> targets;
};
struct Assign : NodeOf<NodeKind::Assign> {
    Nodes<> targets;
    const Node* value;
};
struct TypeAlias : NodeOf<NodeKind::TypeAlias> {
    const Name* name;
    Nodes<TypeVar> typeParams;
    const Node* value;
};
struct AugAssign : NodeOf<NodeKind::AugAssign> {
    const Node* target;
    BinaryOperator op;
    const Node* value;
};
struct AnnAssign : NodeOf<NodeKind::AnnAssign> {
    const Node* target;
    const Node* annotation;
    const Node* value;
    /// The target is a name without brackets.
    bool simple;
};
struct For : NodeOf<NodeKind::For, NodeKind::AsyncFor> {
    const Node* target;
    const Node* iter;
    Nodes<> body;
    Nodes<> orelse;
};
struct AsyncFor : VariantOf<NodeKind::AsyncFor, For> {};
struct While : NodeOf<NodeKind::While> {
    const Node* test;
    Nodes<> body;
    Nodes<> orelse;
};
struct If : NodeOf<NodeKind::If> {
    const Node* test;
    Nodes<> body;
    Nodes<> orelse;
};
struct With : NodeOf<NodeKind::With, NodeKind::AsyncWith> {
    Nodes<WithItem> items;
    Nodes<> body;
};
struct AsyncWith : VariantOf<NodeKind::AsyncWith, With> {};
struct Match : NodeOf<NodeKind::Match> {
    const Node* subject;
    Nodes<MatchCase> cases;
};
struct Raise : NodeOf<NodeKind::Raise> {
    const Node* exc;
    const Node* cause;
};
struct Try : NodeOf<NodeKind::Try, NodeKind::TryStar> {
    Nodes<> body;
    Nodes<ExceptHandler> handlers;
    Nodes<> orelse;
    Nodes<> finalbody;
};
struct TryStar : VariantOf<NodeKind::TryStar, Try> {};
struct Assert : NodeOf<NodeKind::Assert> {
    const Node* test;
    const Node* msg;
};
struct Import : NodeOf<NodeKind::Import> {
    Nodes<Alias> names;
};
struct ImportFrom : NodeOf<NodeKind::ImportFrom> {
    Identifier module;
    Nodes<Alias> names;
    /// The number of leading dots.
    uint32_t level;
};
struct Global : NodeOf<NodeKind::Global> {
    std::span<const Identifier> names;
};
struct Nonlocal : NodeOf<NodeKind::Nonlocal> {
    std::span<const Identifier> names;
};
struct Expr : NodeOf<NodeKind::Expr> {
    const Node* value;
};
struct Pass : NodeOf<NodeKind::Pass> {};
struct Break : NodeOf<NodeKind::Break> {};
struct Continue : NodeOf<NodeKind::Continue> {};

// Patterns.

struct MatchValue : NodeOf<NodeKind::MatchValue> {
    const Node* value;
};
struct MatchSingleton : NodeOf<NodeKind::MatchSingleton> {
    Literal value;
};
struct MatchSequence : NodeOf<NodeKind::MatchSequence> {
    Nodes<> patterns;
};
struct MatchMapping : NodeOf<NodeKind::MatchMapping> {
    Nodes<> keys;
    Nodes<> patterns;
    Identifier rest;
};
struct MatchClass : NodeOf<NodeKind::MatchClass> {
    const Node* cls;
    Nodes<> patterns;
    std::span<const Identifier> kwdAttrs;
    Nodes<> kwdPatterns;
};
struct MatchStar : NodeOf<NodeKind::MatchStar> {
    Identifier name;
};
struct MatchAs : NodeOf<NodeKind::MatchAs> {
    const Node* pattern;
    Identifier name;
};
struct MatchOr : NodeOf<NodeKind::MatchOr> {
    Nodes<> patterns;
};

/// Calls `visit(context, child)` for each child, in the order of Python's `ast.iter_child_nodes`.
void forEachChild(const Node& node, void (*visit)(void* context, const Node& child), void* context);

template <class Visit>
void forEachChild(const Node& node, Visit visit) {
    forEachChild(node, [](void* context, const Node& child) { (*static_cast<Visit*>(context))(child); }, &visit);
}

/// The string that opens the body of a module, class or function, or null.
const Constant* docstring(Nodes<> body);

} // namespace gatewalk::syntax
