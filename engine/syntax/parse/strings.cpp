#include "syntax/parse/grammar.h"
#include "syntax/parse/literals.h"

#include <fmt/core.h>

#include <algorithm>

namespace gatewalk::syntax {

/// Collects adjacent literals and replacement fields, and merges neighbouring text into one constant.
class Parser::StringBuilder {
public:
    explicit StringBuilder(Parser& parser) : m_parser(parser) {}

    /// The text to append the value of the literal at `range` to.
    std::string& textAt(Range range, bool hasUnicodePrefix = false) {
        if (!m_textRange)
            m_hasUnicodePrefix = hasUnicodePrefix;
        m_textRange = join(m_textRange.value_or(range), range);
        return m_text;
    }

    void addField(const Node* field) {
        flushText();
        m_parts.push_back(field);
    }

    const Constant* constant(Literal::Kind kind) {
        const Literal value{.kind = kind, .text = m_parser.m_arena.copy(m_text)};
        return m_parser.makeAs<Constant>(NodeKind::Constant, *m_textRange, value, m_hasUnicodePrefix);
    }

    const JoinedStr* joined(Mark start) {
        flushText();
        return m_parser.make<JoinedStr>(start, m_parser.keep(m_parts));
    }

    /// An escape in an f-string that has no value, which CPython reports at the closing quotes.
    std::optional<std::string> badText;

private:
    void flushText() {
        if (!m_text.empty())
            m_parts.push_back(constant(Literal::Kind::Str));
        m_text.clear();
        m_textRange.reset();
    }

    Parser& m_parser;
    NodeList m_parts;
    std::string m_text;
    std::optional<Range> m_textRange;
    bool m_hasUnicodePrefix = false;
};

const Node* Parser::number() {
    try {
        return constant(decodeNumber(textOf(peek()), m_arena));
    } catch (BadLiteral& bad) {
        raise(peek().range, std::move(bad.message));
    }
}

const Node* Parser::strings() {
    const Mark start = m_at;
    StringBuilder builder(*this);
    bool hasBytes = false;
    bool hasText = false;
    bool isFormatted = false;
    while (atAny(T::String, T::FStringStart)) {
        const std::string_view token = textOf(peek());
        const StringStyle style = styleOf(token);
        (style.isBytes ? hasBytes : hasText) = true;
        isFormatted |= style.isFormatted;
        if (style.isFormatted) {
            ++m_at;
            if (!formattedParts(builder, style) || !accept(T::FStringEnd))
                return backTo(start);
            if (builder.badText)
                raise(m_tokens[m_at - 1].range, *builder.badText);
        } else {
            const std::string_view body =
                token.substr(style.openingSize, token.size() - style.openingSize - style.quoteCount);
            const Range range = take().range;
            if (const auto problem = decodeString(body, style, builder.textAt(range, token[0] == 'u')))
                raise(range, *problem);
        }
    }
    if (hasBytes && hasText)
        raiseHere("cannot mix bytes and nonbytes literals");
    if (isFormatted)
        return builder.joined(start);
    return builder.constant(hasBytes ? Literal::Kind::Bytes : Literal::Kind::Str);
}

bool Parser::formattedParts(StringBuilder& builder, const StringStyle& style) {
    while (true) {
        if (at(T::LeftBrace)) {
            if (!replacementField(builder, style))
                return false;
        } else if (at(T::FStringMiddle)) {
            const Range range = take().range;
            std::string text;
            if (auto problem = decodeString(m_source.slice(range), style, text); problem && !builder.badText)
                builder.badText = std::move(problem);
            if (!text.empty())
                builder.textAt(range) += text;
        } else {
            return true;
        }
    }
}

bool Parser::replacementField(StringBuilder& builder, const StringStyle& style) {
    const Mark start = m_at++;
    if (atAny(T::Equal, T::Exclamation, T::Colon, T::RightBrace))
        return badField(fmt::format("valid expression required before '{}'", textOf(peek())));
    const Node* value = yieldOrStarExpressions();
    if (!value)
        return badField("expecting a valid expression after '{'");

    const bool echoes = accept(T::Equal);
    if (!atAny(T::Exclamation, T::Colon, T::RightBrace))
        return badField(echoes ? "expecting '!', or ':', or '}'" : "expecting '=', or '!', or ':', or '}'");
    if (echoes) {
        const Range echoed{m_tokens[start].range.end, peek().range.begin};
        builder.textAt(echoed) += echoedText(echoed);
    }

    const Mark exclamation = m_at;
    const bool converts = accept(T::Exclamation);
    if (converts && !accept(T::Name)) {
        return badField(atAny(T::Colon, T::RightBrace) ? "missing conversion character"
                                                       : "invalid conversion character");
    }
    if (converts && m_tokens[exclamation].range.end != m_tokens[exclamation + 1].range.begin)
        raise(rangeFrom(exclamation), "f-string: conversion type must come right after the exclamanation mark");
    if (!atAny(T::Colon, T::RightBrace))
        return badField("expecting ':' or '}'");

    const JoinedStr* spec = nullptr;
    if (const Mark colonMark = m_at; accept(T::Colon)) {
        StringBuilder specBuilder(*this);
        if (!formattedParts(specBuilder, style))
            return false;
        if (specBuilder.badText)
            raiseHere(*specBuilder.badText);
        spec = specBuilder.joined(colonMark);
    }
    if (!accept(T::RightBrace))
        return badField("expecting '}', or format specs");
    const char conversion = converts ? conversionAt(m_tokens[exclamation + 1]) : echoes && !spec ? 'r' : '\0';
    builder.addField(make<FormattedValue>(start, value, conversion, spec));
    return true;
}

char Parser::conversionAt(const Token& token) const {
    const std::string_view letter = textOf(token);
    if (letter != "s" && letter != "r" && letter != "a")
        raise(token.range,
              fmt::format("f-string: invalid conversion character '{}': expected 's', 'r', or 'a'", letter));
    return letter[0];
}

/// The text that `{x = }` prints before the value, which leaves out comments.
std::string Parser::echoedText(Range range) const {
    const auto& comments = m_scanned.comments;
    const auto startsBefore = [](Range comment, uint32_t offset) { return comment.begin < offset; };
    std::string text;
    for (auto comment = std::lower_bound(comments.begin(), comments.end(), range.begin, startsBefore);
         comment != comments.end() && comment->begin < range.end; ++comment) {
        text += m_source.slice({range.begin, comment->begin});
        range.begin = comment->end;
    }
    return text += m_source.slice(range);
}

bool Parser::badField(std::string_view problem) {
    if (m_diagnosing)
        raise(peek().range, fmt::format("f-string: {}", problem));
    return false;
}

} // namespace gatewalk::syntax
