#include "syntax/parse/grammar.h"

namespace gatewalk::syntax {

const Node* Parser::atomWithTrailers() {
    const Mark start = m_at;
    const Node* node = atom();
    while (node) {
        const Mark beforeTrailer = m_at;
        const Node* longer = at(T::Dot)           ? attribute(start, node)
                             : at(T::LeftParen)   ? call(start, node)
                             : at(T::LeftBracket) ? subscript(start, node)
                                                  : nullptr;
        if (!longer) {
            m_at = beforeTrailer;
            break;
        }
        node = longer;
    }
    return node;
}

const Node* Parser::attribute(Mark start, const Node* value) {
    ++m_at;
    const Identifier attr = identifier();
    return attr ? make<Attribute>(start, value, attr, Context::Load) : nullptr;
}

const Node* Parser::subscript(Mark start, const Node* value) {
    ++m_at;
    const Node* slice = tupleOrSingle(&Parser::sliceItem);
    if (!slice || !accept(T::RightBracket))
        return nullptr;
    if (slice->is<Starred>())
        slice = makeAs<AnySequence>(NodeKind::Tuple, slice->range, keep(NodeList{slice}), Context::Load);
    return make<Subscript>(start, value, slice, Context::Load);
}

const Node* Parser::sliceItem() {
    if (at(T::Star))
        return starredArgument();
    const Mark start = m_at;
    if (at(T::Name) && peek(1).kind == T::ColonEqual)
        return namedExpression();
    const Node* lower = expression();
    if (!accept(T::Colon)) {
        if (!m_diagnosing)
            return lower;
        m_at = start;
        return namedExpression();
    }
    const Node* upper = expression();
    const Node* step = accept(T::Colon) ? expression() : nullptr;
    return make<Slice>(start, lower, upper, step);
}

const Node* Parser::anyAtom() {
    switch (peek().kind) {
    case T::Name: return name();
    case T::Number: return number();
    case T::String:
    case T::FStringStart: return strings();
    case T::True: return constant({.kind = Literal::Kind::Bool, .integer = 1});
    case T::False: return constant({.kind = Literal::Kind::Bool});
    case T::None: return constant({});
    case T::Ellipsis: return constant({.kind = Literal::Kind::Ellipsis});
    case T::LeftParen: return parenthesized();
    case T::LeftBracket: return bracketed();
    case T::LeftBrace: return braced();
    default: return nullptr;
    }
}

const Name* Parser::name() {
    const Identifier word = identifier();
    return word ? makeAs<Name>(NodeKind::Name, word.range, word.text, Context::Load) : nullptr;
}

const Node* Parser::constant(Literal value) {
    return makeAs<Constant>(NodeKind::Constant, take().range, value, false);
}

const Node* Parser::parenthesized() {
    const Mark start = m_at++;
    const bool isYield = at(T::Yield);
    const Node* first = isYield ? yieldExpression() : starNamedExpression();
    const bool isStarred = first && first->is<Starred>();
    if (first && !isStarred && accept(T::RightParen))
        return first;
    if (first && !isYield && !isStarred && atForClause()) {
        if (const Node* node = comprehension(NodeKind::GeneratorExp, start, first, nullptr, T::RightParen))
            return node;
    } else if (!isYield) {
        NodeList elements(first ? 1 : 0, first);
        if ((!first || commaSeparated(&Parser::starNamedExpression, elements)) && accept(T::RightParen))
            return makeAs<AnySequence>(NodeKind::Tuple, rangeFrom(start), keep(elements), Context::Load);
    }
    m_at = start;
    if (m_diagnosing) {
        diagnoseGroup();
        diagnoseComprehension();
    }
    return nullptr;
}

const Node* Parser::bracketed() {
    const Mark start = m_at++;
    const Node* first = starNamedExpression();
    if (first && !first->is<Starred>() && atForClause()) {
        if (const Node* node = comprehension(NodeKind::ListComp, start, first, nullptr, T::RightBracket))
            return node;
    } else {
        NodeList elements(first ? 1 : 0, first);
        if (first)
            commaSeparated(&Parser::starNamedExpression, elements);
        if (accept(T::RightBracket))
            return makeAs<AnySequence>(NodeKind::List, rangeFrom(start), keep(elements), Context::Load);
    }
    m_at = start;
    if (m_diagnosing)
        diagnoseComprehension();
    return nullptr;
}

const Node* Parser::braced() {
    const Mark start = m_at++;
    const Node* node = nullptr;
    const bool isBareAssignment = at(T::Name) && peek(1).kind == T::ColonEqual;
    const Node* first = at(T::DoubleStar) ? nullptr : starNamedExpression();
    if (!first || (at(T::Colon) && !first->is<Starred>() && !isBareAssignment)) {
        node = dictionary(start, first);
    } else if (!first->is<Starred>() && atForClause()) {
        node = comprehension(NodeKind::SetComp, start, first, nullptr, T::RightBrace);
    } else {
        NodeList elements{first};
        commaSeparated(&Parser::starNamedExpression, elements);
        if (accept(T::RightBrace))
            node = make<Set>(start, keep(elements));
    }
    if (node)
        return node;
    m_at = start;
    if (m_diagnosing)
        diagnoseComprehension();
    return nullptr;
}

/// `key` is the first key if that has been read.
const Node* Parser::dictionary(Mark start, const Node* key) {
    NodeList keys;
    NodeList values;
    while (!at(T::RightBrace)) {
        if (!key && !keys.empty() && !at(T::DoubleStar))
            key = expression();
        const Node* value = key ? dictionaryValue(*key) : after(T::DoubleStar, &Parser::bitwiseOr);
        if (!value)
            return nullptr;
        if (keys.empty() && atForClause()) {
            const Node* node = comprehension(NodeKind::DictComp, start, key, value, T::RightBrace);
            if (node && !key && m_diagnosing)
                raise(m_tokens[start + 1].range, "dict unpacking cannot be used in dict comprehension");
            return key ? node : nullptr;
        }
        keys.push_back(std::exchange(key, nullptr));
        values.push_back(value);
        if (!accept(T::Comma))
            break;
    }
    return accept(T::RightBrace) ? make<Dict>(start, keep(keys), keep(values)) : nullptr;
}

const Node* Parser::dictionaryValue(const Node& key) {
    const Node* value = after(T::Colon, &Parser::expression);
    if (!value)
        diagnoseDictionaryValue(key);
    return value;
}

const Node* Parser::comprehension(NodeKind kind, Mark start, const Node* element, const Node* value, T closer) {
    const Nodes<Comprehension> generators = forClauses();
    if (generators.empty() || !accept(closer))
        return nullptr;
    return makeAs<AnyComp>(kind, rangeFrom(start), element, value, generators);
}

Nodes<Comprehension> Parser::forClauses() {
    std::vector<const Comprehension*> clauses;
    while (const Comprehension* clause = atForClause() ? forClause() : nullptr)
        clauses.push_back(clause);
    return keep(clauses);
}

const Comprehension* Parser::forClause() {
    const Nesting nesting(*this);
    const Mark start = m_at;
    const bool isAsync = accept(T::Async);
    const Node* target = forTarget();
    const Node* iterable = target ? disjunction() : nullptr;
    if (!iterable)
        return backTo(start);
    NodeList conditions;
    while (const Node* condition = after(T::If, &Parser::disjunction))
        conditions.push_back(condition);
    return make<Comprehension>(start, target, iterable, keep(conditions), isAsync);
}

} // namespace gatewalk::syntax
