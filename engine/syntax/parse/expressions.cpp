#include "syntax/parse/grammar.h"

namespace gatewalk::syntax {
namespace {

/// 0 for a token that is not a left-associative binary operator.
constexpr int precedenceOf(TokenKind kind) {
    using enum TokenKind;
    switch (kind) {
    case Pipe: return 1;
    case Caret: return 2;
    case Ampersand: return 3;
    case LeftShift:
    case RightShift: return 4;
    case Plus:
    case Minus: return 5;
    case Star:
    case Slash:
    case DoubleSlash:
    case Percent:
    case At: return 6;
    default: return 0;
    }
}

} // namespace

const Node* Parser::starred(Rule operand) {
    const Mark start = m_at;
    const Node* value = after(T::Star, operand);
    return value ? make<Starred>(start, value, Context::Load) : nullptr;
}

const Node* Parser::yieldExpression() {
    const Mark start = m_at++;
    if (const Node* source = after(T::From, &Parser::expression))
        return make<YieldFrom>(start, source);
    const Node* value = starExpressions();
    return make<Yield>(start, value);
}

const Node* Parser::namedExpression() {
    if (const Node* node = assignmentExpression())
        return node;
    if (m_diagnosing)
        diagnoseNamedExpression();
    return assignmentOrExpression();
}

const Node* Parser::assignmentExpression() {
    if (!at(T::Name) || peek(1).kind != T::ColonEqual)
        return nullptr;
    const Mark start = m_at;
    const Name* target = name();
    const Node* value = after(T::ColonEqual, &Parser::expression);
    if (!value)
        return backTo(start);
    makeTarget(*target, Context::Store);
    return make<NamedExpr>(start, target, value);
}

const Node* Parser::assignmentOrExpression() {
    if (at(T::Name) && peek(1).kind == T::ColonEqual)
        return assignmentExpression();
    const Mark start = m_at;
    const Node* node = expression();
    return at(T::ColonEqual) ? backTo(start) : node;
}

const Node* Parser::expression() {
    const Nesting nesting(*this);
    return m_inSecondPass ? remembered(Memo::Expression, &Parser::diagnosedExpression) : plainExpression();
}

const Node* Parser::diagnosedExpression() {
    if (m_diagnosing)
        diagnoseExpression();
    return plainExpression();
}

const Node* Parser::plainExpression() {
    if (at(T::Lambda))
        return lambda();
    const Mark start = m_at;
    const Node* body = disjunction();
    if (!body || !at(T::If))
        return body;
    const Mark afterBody = m_at;
    const Node* test = after(T::If, &Parser::disjunction);
    if (const Node* orelse = test ? after(T::Else, &Parser::expression) : nullptr)
        return make<IfExp>(start, test, body, orelse);
    m_at = afterBody;
    return body;
}

const Node* Parser::lambda() {
    const Mark start = m_at++;
    const Arguments* arguments = parameters(T::Colon);
    if (!arguments)
        return backTo(start);
    if (m_diagnosing && peek(1).kind == T::FStringMiddle)
        raise(join(m_tokens[start].range, peek().range),
              "f-string: lambda expressions are not allowed without parentheses");
    const Node* body = after(T::Colon, &Parser::expression);
    return body ? make<Lambda>(start, arguments, body) : backTo(start);
}

const Node* Parser::boolChain(BoolOperator op, T keyword, Rule operand) {
    const Mark start = m_at;
    const Node* first = (this->*operand)();
    if (!first || !at(keyword))
        return first;
    NodeList values{first};
    while (const Node* next = after(keyword, operand))
        values.push_back(next);
    return values.size() == 1 ? first : make<BoolOp>(start, op, keep(values));
}

const Node* Parser::unary(UnaryOperator op, Rule operand) {
    const Nesting nesting(*this);
    const Mark start = m_at;
    const Node* value = after(peek().kind, operand);
    return value ? make<UnaryOp>(start, op, value) : nullptr;
}

const Node* Parser::comparison() {
    const Mark start = m_at;
    const Node* left = bitwiseOr();
    if (!left)
        return nullptr;
    std::vector<CompareOperator> operators;
    NodeList comparators;
    while (true) {
        const Mark beforeOperator = m_at;
        const std::optional<CompareOperator> op = compareOperator();
        const Node* right = op ? bitwiseOr() : nullptr;
        if (!right) {
            m_at = beforeOperator;
            return operators.empty() ? left : make<Compare>(start, left, keep(operators), keep(comparators));
        }
        operators.push_back(*op);
        comparators.push_back(right);
    }
}

std::optional<CompareOperator> Parser::compareOperator() {
    const T kind = peek().kind;
    if (kind >= T::EqualEqual && kind <= T::GreaterEqual)
        return static_cast<CompareOperator>(static_cast<int>(take().kind) - static_cast<int>(T::EqualEqual));
    if (accept(T::In))
        return CompareOperator::In;
    if (accept(T::Is))
        return accept(T::Not) ? CompareOperator::IsNot : CompareOperator::Is;
    if (accept(T::Not) && accept(T::In))
        return CompareOperator::NotIn;
    return std::nullopt;
}

const Node* Parser::binary(int lowestPrecedence) {
    const Mark start = m_at;
    const Node* left = factor();
    while (left && precedenceOf(peek().kind) >= lowestPrecedence && m_at != m_operatorWithoutOperand) {
        const Mark operatorMark = m_at;
        const T operation = take().kind;
        const Node* right = binary(precedenceOf(operation) + 1);
        if (!right) {
            m_at = m_operatorWithoutOperand = operatorMark;
            break;
        }
        left = makeBinary(start, left, operation, right);
    }
    return left;
}

const Node* Parser::makeBinary(Mark start, const Node* left, T operation, const Node* right) {
    return make<BinOp>(start, left, binaryOperatorOf(operation), right);
}

const Node* Parser::factor() {
    switch (peek().kind) {
    case T::Plus: return unary(UnaryOperator::UAdd, &Parser::factor);
    case T::Minus: return unary(UnaryOperator::USub, &Parser::factor);
    case T::Tilde: return unary(UnaryOperator::Invert, &Parser::factor);
    default: return power();
    }
}

const Node* Parser::power() {
    const Mark start = m_at;
    const Node* base = awaitPrimary();
    if (!base || !at(T::DoubleStar))
        return base;
    const Nesting nesting(*this);
    const Node* exponent = after(T::DoubleStar, &Parser::factor);
    return exponent ? makeBinary(start, base, T::DoubleStar, exponent) : base;
}

const Node* Parser::awaitPrimary() {
    if (!at(T::Await))
        return primary();
    const Mark start = m_at;
    const Node* value = after(T::Await, &Parser::primary);
    return value ? make<Await>(start, value) : nullptr;
}

} // namespace gatewalk::syntax
