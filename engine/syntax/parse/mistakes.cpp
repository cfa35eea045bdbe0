// The shapes of mistakes in expressions. Each function raises if its shape fits, and otherwise consumes nothing.

#include "syntax/parse/grammar.h"

#include <fmt/core.h>

namespace gatewalk::syntax {
namespace {

bool wasStatementInPython2(const Node& node) {
    const auto* name = node.tryAs<Name>();
    return name && (name->name == "print" || name->name == "exec");
}

bool isSoftKeyword(std::string_view word) {
    return word == "_" || word == "case" || word == "match" || word == "type";
}

std::string_view describeLiteral(const Literal& literal) {
    switch (literal.kind) {
    case Literal::Kind::None: return "None";
    case Literal::Kind::Bool: return literal.integer ? "True" : "False";
    case Literal::Kind::Ellipsis: return "ellipsis";
    default: return "literal";
    }
}

} // namespace

std::string_view describeExpression(const Node& node) {
    switch (node.kind) {
    case NodeKind::Attribute: return "attribute";
    case NodeKind::Subscript: return "subscript";
    case NodeKind::Starred: return "starred";
    case NodeKind::Name: return "name";
    case NodeKind::List: return "list";
    case NodeKind::Tuple: return "tuple";
    case NodeKind::Lambda: return "lambda";
    case NodeKind::Call: return "function call";
    case NodeKind::GeneratorExp: return "generator expression";
    case NodeKind::Yield:
    case NodeKind::YieldFrom: return "yield expression";
    case NodeKind::Await: return "await expression";
    case NodeKind::ListComp: return "list comprehension";
    case NodeKind::SetComp: return "set comprehension";
    case NodeKind::DictComp: return "dict comprehension";
    case NodeKind::Dict: return "dict literal";
    case NodeKind::Set: return "set display";
    case NodeKind::JoinedStr: return "f-string expression";
    case NodeKind::Constant: return describeLiteral(node.as<Constant>().value);
    case NodeKind::Compare: return "comparison";
    case NodeKind::IfExp: return "conditional expression";
    case NodeKind::NamedExpr: return "named expression";
    default: return "expression";
    }
}

void Parser::diagnoseExpression() {
    diagnoseMissingComma();
    {
        const Lookahead lookahead(*this);
        const Node* body = disjunction();
        const Node* test = body ? after(T::If, &Parser::disjunction) : nullptr;
        if (test && !atAny(T::Else, T::Colon))
            raise(join(body->range, test->range), "expected 'else' after 'if' expression");
    }
    diagnosePrintStatement();
}

void Parser::diagnoseMissingComma() {
    if (at(T::Name) && (peek(1).kind == T::String || isSoftKeyword(textOf(peek()))))
        return;
    const Lookahead lookahead(*this);
    const Node* first = disjunction();
    if (!first)
        return;
    m_diagnosing = false;
    const Node* second = plainExpression();
    m_diagnosing = true;
    if (second && !wasStatementInPython2(*first) && m_tokens[m_at - 1].bracketDepth > 0)
        raise(join(first->range, second->range), "invalid syntax. Perhaps you forgot a comma?");
}

void Parser::diagnosePrintStatement() {
    const Lookahead lookahead(*this);
    const Name* word = name();
    const Node* operand = word && !at(T::LeftParen) ? starExpressions() : nullptr;
    if (operand && wasStatementInPython2(*word)) {
        raise(join(word->range, operand->range),
              fmt::format("Missing parentheses in call to '{0}'. Did you mean {0}(...)?", word->name));
    }
}

void Parser::diagnoseNamedExpression() {
    Lookahead lookahead(*this);
    if (const Node* target = expression(); target && after(T::ColonEqual, &Parser::expression))
        raise(target->range, fmt::format("cannot use assignment expressions with {}", describeExpression(*target)));
    lookahead.restart();
    if (atDisplayOrKeywordConstant())
        return;
    const bool isBareName = atKeywordName();
    const Node* target = bitwiseOr();
    const Node* value = target ? after(T::Equal, &Parser::bitwiseOr) : nullptr;
    if (!value || atAny(T::Equal, T::ColonEqual))
        return;
    if (isBareName)
        raise(join(target->range, value->range), "invalid syntax. Maybe you meant '==' or ':=' instead of '='?");
    raise(target->range,
          fmt::format("cannot assign to {} here. Maybe you meant '==' instead of '='?", describeExpression(*target)));
}

bool Parser::atDisplayOrKeywordConstant() {
    if (!atAny(T::LeftParen, T::LeftBracket))
        return atAny(T::True, T::False, T::None);
    const Lookahead lookahead(*this);
    const uint32_t begin = peek().range.begin;
    const Node* node = atom();
    return node && node->range.begin == begin && (node->is<AnySequence>() || node->is<GeneratorExp>());
}

void Parser::diagnoseGroup() {
    const Lookahead lookahead(*this);
    ++m_at;
    const Range first = peek().range;
    if (at(T::Star)) {
        if (const Node* node = starredArgument(); at(T::RightParen))
            raise(node->range, "cannot use starred expression here");
    } else if (after(T::DoubleStar, &Parser::expression) && at(T::RightParen)) {
        raise(first, "cannot use double starred expression here");
    }
}

void Parser::diagnoseComprehension() {
    const Lookahead lookahead(*this);
    const bool inParentheses = take().kind == T::LeftParen;
    const Mark start = m_at;
    if (at(T::Star)) {
        if (const Node* node = starredArgument(); !forClauses().empty())
            raise(node->range, "iterable unpacking cannot be used in comprehension");
        m_at = start;
    }
    const Node* first = inParentheses ? nullptr : starNamedExpression();
    if (NodeList rest; first && commaSeparated(&Parser::starNamedExpression, rest)) {
        const Range elements{first->range.begin, rest.empty() ? previousEnd() : rest.back()->range.end};
        if (!forClauses().empty())
            raise(elements, "did you forget parentheses around the comprehension target?");
    }
}

void Parser::diagnoseDictionaryValue(const Node& key) {
    const Lookahead lookahead(*this);
    const Range colonRange = peek().range;
    if (!accept(T::Colon)) {
        // CPython points at the key's last column, but on its first line.
        const uint32_t end = std::min(key.range.end, m_source.lineRange(m_source.lineOf(key.range.begin)).end);
        raise({end - 1, end}, "':' expected after dictionary key");
    }
    if (const Node* value = starred(&Parser::bitwiseOr))
        raise(value->range, "cannot use a starred expression in a dictionary value");
    if (atAny(T::RightBrace, T::Comma))
        raise(colonRange, "expression expected after dictionary key and ':'");
}

} // namespace gatewalk::syntax
