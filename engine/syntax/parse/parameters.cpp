#include "syntax/parse/grammar.h"

#include <fmt/core.h>

namespace gatewalk::syntax {

struct Parser::ParameterList {
    /// `:` for a lambda, whose parameters have no annotations.
    T closer;
    std::vector<const Arg*> positionalOnly;
    std::vector<const Arg*> positional;
    std::vector<const Arg*> keywordOnly;
    NodeList defaults;
    NodeList keywordDefaults;
    const Arg* vararg = nullptr;
    const Arg* kwarg = nullptr;
    bool hasStar = false;
};

/// Stops before `closer`.
const Arguments* Parser::parameters(T closer) {
    const Mark start = m_at;
    ParameterList list{closer};
    while (!at(closer)) {
        if (!parameterListItem(list) || (!accept(T::Comma) && !at(closer)))
            return backTo(start);
    }
    const Range range = m_at > start ? rangeFrom(start) : Range{peek().range.begin, peek().range.begin};
    return makeAs<Arguments>(NodeKind::Arguments, range, keep(list.positionalOnly), keep(list.positional), list.vararg,
                             keep(list.keywordOnly), keep(list.keywordDefaults), list.kwarg, keep(list.defaults));
}

bool Parser::parameterListItem(ParameterList& list) {
    if (list.kwarg) {
        const Mark start = m_at;
        if (m_diagnosing && (parameter(list) || accept(T::Star) || accept(T::DoubleStar) || accept(T::Slash)))
            raise(rangeFrom(start), "arguments cannot follow var-keyword argument");
        return false;
    }
    switch (peek().kind) {
    case T::Slash: return slashParameter(list);
    case T::Star: return starParameter(list);
    case T::DoubleStar: return doubleStarParameter(list);
    case T::Name: return namedParameter(list);
    default:
        if (m_diagnosing)
            diagnoseParenthesizedParameters(list);
        return false;
    }
}

bool Parser::slashParameter(ParameterList& list) {
    const Range slash = peek().range;
    if (list.hasStar)
        return mistake(slash, "/ must be ahead of *");
    if (!list.positionalOnly.empty())
        return mistake(slash, "/ may appear only once");
    if (list.positional.empty())
        return m_diagnosing && peek(1).kind == T::Comma && mistake(slash, "at least one argument must precede /");
    ++m_at;
    if (at(T::Star))
        return mistake(peek().range, "expected comma between / and *");
    list.positionalOnly.swap(list.positional);
    return true;
}

bool Parser::starParameter(ParameterList& list) {
    const Range star = peek().range;
    if (list.hasStar && !m_diagnosing)
        return false;
    ++m_at;
    const Arg* vararg = parameter(list, &Parser::starExpression);
    if (list.hasStar)
        return (at(T::Comma) || (vararg && at(list.closer))) && mistake(star, "* argument may appear only once");
    list.hasStar = true;
    list.vararg = vararg;
    if (vararg)
        return !at(T::Equal) || mistake(peek().range, "var-positional argument cannot have default value");
    if (at(list.closer) || (at(T::Comma) && (peek(1).kind == list.closer || peek(1).kind == T::DoubleStar)))
        return mistake(list.closer == T::Colon ? m_tokens[m_unseen - 1].range : star,
                       "named arguments must follow bare *");
    return true;
}

bool Parser::doubleStarParameter(ParameterList& list) {
    ++m_at;
    list.kwarg = parameter(list);
    return list.kwarg && (!at(T::Equal) || mistake(peek().range, "var-keyword argument cannot have default value"));
}

bool Parser::namedParameter(ParameterList& list) {
    const Arg* arg = parameter(list);
    const Node* value = after(T::Equal, &Parser::expression);
    if (!value && at(T::Equal) && (peek(1).kind == T::Comma || peek(1).kind == T::RightParen))
        return mistake(peek().range, "expected default value expression");
    if (list.hasStar) {
        list.keywordOnly.push_back(arg);
        list.keywordDefaults.push_back(value);
        return true;
    }
    if (!value && !list.defaults.empty()) {
        // CPython has no message for this when defaults stand on both sides of a `/`.
        const bool isExplained = list.positional.empty() || list.defaults.size() <= list.positional.size();
        return isExplained && atAny(T::Comma, list.closer) &&
               mistake(arg->range, "parameter without a default follows parameter with a default");
    }
    list.positional.push_back(arg);
    if (value)
        list.defaults.push_back(value);
    return true;
}

const Arg* Parser::parameter(const ParameterList& list, Rule annotation) {
    const Mark start = m_at;
    const Identifier word = identifier();
    if (!word)
        return nullptr;
    const Node* type = list.closer == T::Colon ? nullptr : after(T::Colon, annotation);
    return make<Arg>(start, word, type);
}

void Parser::diagnoseParenthesizedParameters(const ParameterList& list) {
    const Mark start = m_at;
    if (list.hasStar || !list.defaults.empty() || !list.positionalOnly.empty() || !accept(T::LeftParen) || !at(T::Name))
        return;
    while (parameter(list) && accept(T::Comma)) {
    }
    if (accept(T::RightParen)) {
        raise(rangeFrom(start), list.closer == T::Colon ? "Lambda expression parameters cannot be parenthesized"
                                                        : "Function parameters cannot be parenthesized");
    }
}

Nodes<TypeVar> Parser::typeParameters() {
    const Mark start = m_at;
    std::vector<const TypeVar*> list;
    if (accept(T::LeftBracket)) {
        while (const TypeVar* next = typeParameter()) {
            list.push_back(next);
            if (!accept(T::Comma))
                break;
        }
    }
    if (!list.empty() && accept(T::RightBracket))
        return keep(list);
    m_at = start;
    return {};
}

const TypeVar* Parser::typeParameter() {
    const Mark start = m_at;
    const NodeKind kind = accept(T::Star)         ? NodeKind::TypeVarTuple
                          : accept(T::DoubleStar) ? NodeKind::ParamSpec
                                                  : NodeKind::TypeVar;
    const Identifier word = identifier();
    if (!word)
        return backTo(start);
    const Mark colonMark = m_at;
    const Node* bound = after(T::Colon, &Parser::expression);
    if (bound && kind != NodeKind::TypeVar)
        raise(rangeFrom(colonMark),
              fmt::format("cannot use {} with {}", bound->is<Tuple>() ? "constraints" : "bound", kindName(kind)));
    return makeAs<TypeVar>(kind, rangeFrom(start), word, bound);
}

} // namespace gatewalk::syntax
