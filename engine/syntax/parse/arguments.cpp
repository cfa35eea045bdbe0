#include "syntax/parse/grammar.h"

#include <fmt/core.h>

namespace gatewalk::syntax {
namespace {

constexpr const char* kBareGenerator = "Generator expression must be parenthesized";

} // namespace

const Node* Parser::call(Mark start, const Node* function) {
    const Mark open = m_at;
    if (m_diagnosing)
        diagnoseComprehension();
    ++m_at;
    CallArguments arguments;
    argumentList(arguments);
    NodeList& positional = arguments.positional;
    if (positional.size() == 1 && arguments.keywords.empty() && !positional[0]->is<Starred>() && atForClause()) {
        positional[0] = comprehension(NodeKind::GeneratorExp, open, positional[0], nullptr, T::RightParen);
        if (positional[0])
            return make<Call>(start, function, keep(positional), Nodes<Keyword>());
    } else if (closeArguments(open)) {
        return make<Call>(start, function, keep(positional), keep(arguments.keywords));
    }
    diagnoseArguments(open);
    return nullptr;
}

bool Parser::closeArguments(Mark open) {
    if (m_at > open + 1)
        accept(T::Comma);
    return accept(T::RightParen);
}

/// Reads as many arguments as are in a valid order, without a trailing comma. Returns whether there was one.
bool Parser::argumentList(CallArguments& arguments) {
    const Mark start = m_at;
    Mark end = m_at;
    bool byPosition = true;
    do {
        const Node* positional = byPosition ? positionalArgument() : nullptr;
        if (positional)
            arguments.positional.push_back(positional);
        else if (keywordArgument(arguments))
            byPosition = false;
        else
            break;
        end = m_at;
    } while (accept(T::Comma));
    m_at = end;
    return end > start;
}

const Node* Parser::positionalArgument() {
    if (at(T::Star))
        return starredArgument();
    const Mark start = m_at;
    const Node* node = atKeywordName() ? nullptr : assignmentOrExpression();
    return at(T::Equal) ? backTo(start) : node;
}

const Node* Parser::starredArgument() {
    const Node* node = starred(&Parser::expression);
    if (!node)
        raiseHere("Invalid star expression");
    if (m_diagnosing) {
        if (const Node* value = after(T::Equal, &Parser::expression))
            raise(join(node->range, value->range), "cannot assign to iterable argument unpacking");
    }
    return node;
}

bool Parser::keywordArgument(CallArguments& arguments) {
    if (m_diagnosing)
        diagnoseKeywordArgument();
    if (at(T::Star) && !arguments.unpacksMapping) {
        arguments.positional.push_back(starredArgument());
        return true;
    }
    const Mark start = m_at;
    const Identifier keyword = atKeywordName() ? identifier() : Identifier{};
    const Node* value = after(keyword ? T::Equal : T::DoubleStar, &Parser::expression);
    if (!value)
        return false;
    arguments.keywords.push_back(make<Keyword>(start, keyword, value));
    arguments.unpacksMapping |= !keyword;
    return true;
}

void Parser::diagnoseKeywordArgument() {
    Lookahead lookahead(*this);
    const Mark start = m_at;
    if (atAny(T::True, T::False, T::None) && peek(1).kind == T::Equal)
        raise(join(peek().range, peek(1).range), fmt::format("cannot assign to {}", textOf(peek())));
    if (atKeywordName()) {
        m_at += 2;
        const Range assignment = rangeFrom(start);
        if (atAny(T::Comma, T::RightParen))
            raise(assignment, "expected argument value expression");
        if (expression() && !forClauses().empty())
            raise(assignment, "invalid syntax. Maybe you meant '==' or ':=' instead of '='?");
    } else if (const Node* target = expression()) {
        if (at(T::Equal))
            raise(join(target->range, peek().range), "expression cannot contain assignment, perhaps you meant \"==\"?");
    } else if (after(T::DoubleStar, &Parser::expression) && after(T::Equal, &Parser::expression)) {
        raise(rangeFrom(start), "cannot assign to keyword argument unpacking");
    }
}

void Parser::diagnoseArguments(Mark open) {
    if (!m_diagnosing)
        return;
    m_at = open + 1;
    CallArguments arguments;
    if (!argumentList(arguments))
        return;
    if (const Nodes<Comprehension> clauses = forClauses(); !clauses.empty()) {
        const NodeList& positional = arguments.positional;
        if (positional.size() > 1 || (positional.size() == 1 && arguments.keywords.empty() && at(T::Comma)))
            raise(join(positional.back()->range, clauses.back()->range), kBareGenerator);
        return;
    }
    if (!accept(T::Comma))
        return;

    Lookahead lookahead(*this);
    const Range comma = m_tokens[m_at - 1].range;
    if (at(T::Star) && starredArgument() && !at(T::Equal))
        raise(join(comma, m_tokens[m_at - 1].range), "iterable argument unpacking follows keyword argument unpacking");
    lookahead.restart();
    if (const Node* element = expression()) {
        if (const Nodes<Comprehension> clauses = forClauses(); !clauses.empty())
            raise(join(element->range, clauses.back()->range), kBareGenerator);
    }
    lookahead.restart();
    if (CallArguments rest; argumentList(rest)) {
        raiseHere(arguments.unpacksMapping ? "positional argument follows keyword argument unpacking"
                                           : "positional argument follows keyword argument");
    }
}

} // namespace gatewalk::syntax
