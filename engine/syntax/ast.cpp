#include "syntax/ast.h"

namespace gatewalk::syntax {
namespace {

struct Spelling {
    std::string_view name;
    std::string_view symbol;
};

constexpr Spelling kBoolOperators[] = {{"And", "and"}, {"Or", "or"}};
constexpr Spelling kUnaryOperators[] = {{"Invert", "~"}, {"Not", "not"}, {"UAdd", "+"}, {"USub", "-"}};
constexpr Spelling kBinaryOperators[] = {{"Add", "+"},      {"Sub", "-"},   {"Mult", "*"},   {"MatMult", "@"},
                                         {"Div", "/"},      {"Mod", "%"},   {"Pow", "**"},   {"LShift", "<<"},
                                         {"RShift", ">>"},  {"BitOr", "|"}, {"BitXor", "^"}, {"BitAnd", "&"},
                                         {"FloorDiv", "//"}};
constexpr Spelling kCompareOperators[] = {{"Eq", "=="}, {"NotEq", "!="},    {"Lt", "<"},  {"LtE", "<="},
                                          {"Gt", ">"},  {"GtE", ">="},      {"Is", "is"}, {"IsNot", "is not"},
                                          {"In", "in"}, {"NotIn", "not in"}};

/// The helper nodes from `Comprehension` on, which Python spells in lower case.
constexpr std::string_view kHelperNames[] = {"comprehension", "arguments", "arg",       "keyword",
                                             "alias",         "withitem",  "match_case"};

#define GATEWALK_NAME(name) #name,
constexpr std::string_view kKindNames[] = {GATEWALK_NODE_KINDS(GATEWALK_NAME)};
#undef GATEWALK_NAME

/// Lists the fields of each kind of node that hold children.
class Children {
public:
    Children(void (*visit)(void*, const Node&), void* context) : m_visit(visit), m_context(context) {}

    // clang-format off
    void of(const Node&) const {}
    void of(const Module& n) const { each(n.body); }
    void of(const Expression& n) const { each(n.body); }
    void of(const Arg& n) const { each(n.annotation); }
    void of(const Arguments& n) const {
        each(n.posonlyargs, n.args, n.vararg, n.kwonlyargs, n.kwDefaults, n.kwarg, n.defaults);
    }
    void of(const Keyword& n) const { each(n.value); }
    void of(const Comprehension& n) const { each(n.target, n.iter, n.ifs); }
    void of(const WithItem& n) const { each(n.contextExpr, n.optionalVars); }
    void of(const ExceptHandler& n) const { each(n.type, n.body); }
    void of(const MatchCase& n) const { each(n.pattern, n.guard, n.body); }
    void of(const TypeVar& n) const { each(n.bound); }
    void of(const BoolOp& n) const { each(n.values); }
    void of(const NamedExpr& n) const { each(n.target, n.value); }
    void of(const BinOp& n) const { each(n.left, n.right); }
    void of(const UnaryOp& n) const { each(n.operand); }
    void of(const Lambda& n) const { each(n.args, n.body); }
    void of(const IfExp& n) const { each(n.test, n.body, n.orelse); }
    void of(const Dict& n) const { each(n.keys, n.values); }
    void of(const Set& n) const { each(n.elts); }
    void of(const AnyComp& n) const { each(n.elt, n.value, n.generators); }
    void of(const Await& n) const { each(n.value); }
    void of(const Yield& n) const { each(n.value); }
    void of(const YieldFrom& n) const { each(n.value); }
    void of(const Compare& n) const { each(n.left, n.comparators); }
    void of(const Call& n) const { each(n.func, n.args, n.keywords); }
    void of(const JoinedStr& n) const { each(n.values); }
    void of(const FormattedValue& n) const { each(n.value, n.formatSpec); }
    void of(const Attribute& n) const { each(n.value); }
    void of(const Subscript& n) const { each(n.value, n.slice); }
    void of(const Starred& n) const { each(n.value); }
    void of(const AnySequence& n) const { each(n.elts); }
    void of(const Slice& n) const { each(n.lower, n.upper, n.step); }
    void of(const FunctionDef& n) const { each(n.args, n.body, n.decoratorList, n.returns, n.typeParams); }
    void of(const ClassDef& n) const { each(n.bases, n.keywords, n.body, n.decoratorList, n.typeParams); }
    void of(const Return& n) const { each(n.value); }
    void of(const Delete& n) const { each(n.targets); }
    void of(const Assign& n) const { each(n.targets, n.value); }
    void of(const TypeAlias& n) const { each(n.name, n.typeParams, n.value); }
    void of(const AugAssign& n) const { each(n.target, n.value); }
    void of(const AnnAssign& n) const { each(n.target, n.annotation, n.value); }
    void of(const For& n) const { each(n.target, n.iter, n.body, n.orelse); }
    void of(const While& n) const { each(n.test, n.body, n.orelse); }
    void of(const If& n) const { each(n.test, n.body, n.orelse); }
    void of(const With& n) const { each(n.items, n.body); }
    void of(const Match& n) const { each(n.subject, n.cases); }
    void of(const Raise& n) const { each(n.exc, n.cause); }
    void of(const Try& n) const { each(n.body, n.handlers, n.orelse, n.finalbody); }
    void of(const Assert& n) const { each(n.test, n.msg); }
    void of(const Import& n) const { each(n.names); }
    void of(const ImportFrom& n) const { each(n.names); }
    void of(const Expr& n) const { each(n.value); }
    void of(const MatchValue& n) const { each(n.value); }
    void of(const MatchSequence& n) const { each(n.patterns); }
    void of(const MatchMapping& n) const { each(n.keys, n.patterns); }
    void of(const MatchClass& n) const { each(n.cls, n.patterns, n.kwdPatterns); }
    void of(const MatchAs& n) const { each(n.pattern); }
    void of(const MatchOr& n) const { each(n.patterns); }
    // clang-format on

private:
    void field(const Node* child) const {
        if (child)
            m_visit(m_context, *child);
    }
    template <class T>
    void field(Nodes<T> children) const {
        for (const T* child : children)
            field(child);
    }
    void each(const auto&... fields) const { (field(fields), ...); }

    void (*m_visit)(void*, const Node&);
    void* m_context;
};

} // namespace

std::string_view kindName(NodeKind kind) {
    const auto index = static_cast<size_t>(kind);
    constexpr auto kFirstHelper = static_cast<size_t>(NodeKind::Comprehension);
    return index < kFirstHelper ? kKindNames[index] : kHelperNames[index - kFirstHelper];
}

// clang-format off
std::string_view symbol(BoolOperator op) { return kBoolOperators[static_cast<size_t>(op)].symbol; }
std::string_view symbol(UnaryOperator op) { return kUnaryOperators[static_cast<size_t>(op)].symbol; }
std::string_view symbol(BinaryOperator op) { return kBinaryOperators[static_cast<size_t>(op)].symbol; }
std::string_view symbol(CompareOperator op) { return kCompareOperators[static_cast<size_t>(op)].symbol; }
std::string_view operatorName(BoolOperator op) { return kBoolOperators[static_cast<size_t>(op)].name; }
std::string_view operatorName(UnaryOperator op) { return kUnaryOperators[static_cast<size_t>(op)].name; }
std::string_view operatorName(BinaryOperator op) { return kBinaryOperators[static_cast<size_t>(op)].name; }
std::string_view operatorName(CompareOperator op) { return kCompareOperators[static_cast<size_t>(op)].name; }
// clang-format on

void forEachChild(const Node& node, void (*visit)(void* context, const Node& child), void* context) {
    const Children children(visit, context);
    switch (node.kind) {
#define GATEWALK_CASE(name)                                                                                            \
    case NodeKind::name: return children.of(node.as<name>());
        GATEWALK_NODE_KINDS(GATEWALK_CASE)
#undef GATEWALK_CASE
    }
}

const Constant* docstring(Nodes<> body) {
    const Expr* first = body.empty() ? nullptr : body.front()->tryAs<Expr>();
    const Constant* constant = first ? first->value->tryAs<Constant>() : nullptr;
    return constant && constant->value.kind == Literal::Kind::Str ? constant : nullptr;
}

} // namespace gatewalk::syntax
