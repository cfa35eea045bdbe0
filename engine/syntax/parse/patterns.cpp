#include "syntax/parse/grammar.h"

namespace gatewalk::syntax {
namespace {

bool isImaginary(const Node& number) {
    const Node& magnitude = number.is<UnaryOp>() ? *number.as<UnaryOp>().operand : number;
    return magnitude.as<Constant>().value.kind == Literal::Kind::Imaginary;
}

} // namespace

/// Null if `match` is only a name here.
const Node* Parser::matchStatement() {
    const Mark start = m_at++;
    const Node* subject = tupleOrSingle(&Parser::starNamedExpression);
    if (!subject || subject->is<Starred>())
        return backTo(start);
    if (m_diagnosing && at(T::Newline))
        raiseHere("expected ':'");
    if (!accept(T::Colon) || !accept(T::Newline))
        return backTo(start);
    requireIndent(start);
    std::vector<const MatchCase*> cases;
    do {
        cases.push_back(caseBlock());
    } while (!accept(T::Dedent));
    return make<Match>(start, subject, keep(cases));
}

const MatchCase* Parser::caseBlock() {
    required(atWord("case"));
    const Mark start = m_at++;
    const Node* matched = required(casePattern());
    const Node* guard = after(T::If, &Parser::namedExpression);
    colon();
    const Nodes<> body = block(start);
    return make<MatchCase>(start, matched, guard, body);
}

const Node* Parser::casePattern() {
    const Mark start = m_at;
    NodeList patterns{required(maybeStarPattern())};
    if (commaSeparated(&Parser::maybeStarPattern, patterns))
        return make<MatchSequence>(start, keep(patterns));
    return patterns[0]->is<MatchStar>() ? nullptr : patterns[0];
}

const Node* Parser::maybeStarPattern() {
    const Mark start = m_at;
    if (!accept(T::Star))
        return pattern();
    if (atWord("_")) {
        ++m_at;
        return make<MatchStar>(start, Identifier{});
    }
    const Identifier word = captureName();
    return word ? make<MatchStar>(start, word) : backTo(start);
}

const Node* Parser::pattern() {
    const Mark start = m_at;
    const Node* inner = orPattern();
    if (!inner || !accept(T::As))
        return inner;
    if (const Identifier word = captureName())
        return make<MatchAs>(start, inner, word);
    if (atWord("_"))
        mistake(peek().range, "cannot use '_' as a target");
    if (const Node* target = m_diagnosing && !at(T::Name) ? expression() : nullptr)
        raise(target->range, "invalid pattern target");
    throw NoParse{};
}

const Node* Parser::orPattern() {
    const Mark start = m_at;
    NodeList alternatives{closedPattern()};
    if (!alternatives[0])
        return nullptr;
    while (const Node* next = after(T::Pipe, &Parser::closedPattern))
        alternatives.push_back(next);
    return alternatives.size() == 1 ? alternatives[0] : make<MatchOr>(start, keep(alternatives));
}

const Node* Parser::closedPattern() {
    const Mark start = m_at;
    switch (peek().kind) {
    case T::Name: return namePattern();
    case T::LeftParen: return sequencePattern(T::RightParen);
    case T::LeftBracket: return sequencePattern(T::RightBracket);
    case T::LeftBrace: return mappingPattern();
    case T::None:
    case T::True:
    case T::False: {
        const Literal value = atom()->as<Constant>().value;
        return make<MatchSingleton>(start, value);
    }
    default: const Node* value = literalInPattern(); return value ? make<MatchValue>(start, value) : nullptr;
    }
}

const Node* Parser::literalInPattern() {
    if (atAny(T::String, T::FStringStart, T::None, T::True, T::False))
        return atom();
    const Mark start = m_at;
    const Node* real = at(T::Minus) ? unary(UnaryOperator::USub, &Parser::optionalNumber) : optionalNumber();
    if (!real || !atAny(T::Plus, T::Minus))
        return real;
    if (isImaginary(*real))
        raise(m_tokens[m_at - 1].range, "real number required in complex literal");
    const T sign = take().kind;
    const Node* imaginary = required(optionalNumber());
    if (!isImaginary(*imaginary))
        raise(imaginary->range, "imaginary number required in complex literal");
    return makeBinary(start, real, sign, imaginary);
}

const Node* Parser::dottedValue() {
    const Mark start = m_at;
    const Node* node = name();
    while (at(T::Dot))
        node = required(attribute(start, node));
    return node;
}

const Node* Parser::namePattern() {
    const Mark start = m_at;
    constexpr const Node* kNoPattern = nullptr;
    if (atWord("_")) {
        ++m_at;
        return make<MatchAs>(start, kNoPattern, Identifier{});
    }
    if (const Identifier word = captureName())
        return make<MatchAs>(start, kNoPattern, word);
    const Node* value = dottedValue();
    if (accept(T::LeftParen))
        return classPattern(start, value);
    return at(T::Equal) ? backTo(start) : make<MatchValue>(start, value);
}

const Node* Parser::classPattern(Mark start, const Node* cls) {
    NodeList positional;
    std::vector<Identifier> attributes;
    NodeList keywordPatterns;
    while (!at(T::RightParen)) {
        if (atKeywordName()) {
            attributes.push_back(identifier());
            keywordPatterns.push_back(required(after(T::Equal, &Parser::pattern)));
        } else if (attributes.empty()) {
            positional.push_back(required(pattern()));
        } else {
            required(m_diagnosing);
            raise(required(pattern())->range, "positional patterns follow keyword patterns");
        }
        if (!accept(T::Comma))
            break;
    }
    require(T::RightParen);
    return make<MatchClass>(start, cls, keep(positional), keep(attributes), keep(keywordPatterns));
}

const Node* Parser::sequencePattern(T closer) {
    const Mark start = m_at++;
    NodeList patterns;
    bool hasComma = false;
    if (const Node* first = maybeStarPattern()) {
        patterns.push_back(first);
        hasComma = commaSeparated(&Parser::maybeStarPattern, patterns);
    }
    const bool isGroup = closer == T::RightParen && patterns.size() == 1 && !hasComma;
    required(!isGroup || !patterns[0]->is<MatchStar>());
    require(closer);
    return isGroup ? patterns[0] : make<MatchSequence>(start, keep(patterns));
}

const Node* Parser::mappingPattern() {
    const Mark start = m_at++;
    NodeList keys;
    NodeList patterns;
    Identifier rest;
    while (!rest && !at(T::RightBrace)) {
        if (accept(T::DoubleStar)) {
            rest = required(captureName());
        } else {
            keys.push_back(required(at(T::Name) ? dottedValue() : literalInPattern()));
            required(!keys.back()->is<Name>());
            patterns.push_back(required(after(T::Colon, &Parser::pattern)));
        }
        if (!accept(T::Comma))
            break;
    }
    require(T::RightBrace);
    return make<MatchMapping>(start, keep(keys), keep(patterns), rest);
}

Identifier Parser::captureName() {
    if (!at(T::Name) || atWord("_"))
        return {};
    const T next = peek(1).kind;
    return next == T::Dot || next == T::LeftParen || next == T::Equal ? Identifier{} : identifier();
}

} // namespace gatewalk::syntax
