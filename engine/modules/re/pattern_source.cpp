#include "modules/re/pattern_source.h"

#include "base/unicode.h"
#include "base/utf8.h"

#include <algorithm>
#include <fmt/core.h>

namespace gatewalk::modules::re {

PatternSource::PatternSource(std::string_view text, bool isBytes) : m_isBytes(isBytes) {
    for (size_t offset = 0; offset < text.size();)
        m_text += isBytes ? static_cast<unsigned char>(text[offset++]) : utf8::decode(text, offset);
}

char32_t PatternSource::peek(size_t ahead) const {
    return m_position + ahead < m_text.size() ? m_text[m_position + ahead] : unicode::kMaxCodePoint + 1;
}

bool PatternSource::take(char32_t c) {
    if (peek() != c)
        return false;
    ++m_position;
    return true;
}

std::string PatternSource::since(size_t start) const {
    std::string text;
    for (size_t i = start; i < m_position; ++i)
        utf8::append(text, m_text[i]);
    return text;
}

char32_t PatternSource::escaped() {
    if (atEnd())
        fail("bad escape (end of pattern)", m_position - 1);
    return next();
}

std::string PatternSource::digits(unsigned base, size_t most) {
    const size_t start = m_position;
    while (m_position - start < most && unicode::asciiDigitValue(peek()) < base)
        ++m_position;
    return since(start);
}

std::string PatternSource::nameUntil(char32_t terminator, std::string_view what) {
    m_nameStart = m_position;
    while (!atEnd() && peek() != terminator)
        ++m_position;
    std::string name = since(m_nameStart);
    if (name.empty())
        fail(fmt::format("missing {}", what), m_position);
    if (!take(terminator))
        fail(fmt::format("missing {}, unterminated name", static_cast<char>(terminator)), m_nameStart);
    return name;
}

void PatternSource::checkGroupName(const std::string& name) const {
    if (!unicode::isIdentifier(name) || (m_isBytes && utf8::length(name) != name.size()))
        fail("bad character in group name " + quotedName(name), m_nameStart);
}

bool PatternSource::startsOctal(char32_t first) const {
    const auto isOctal = [](char32_t c) { return unicode::asciiDigitValue(c) < 8; };
    return first == '0' || (isOctal(first) && isOctal(peek()) && isOctal(peek(1)));
}

char32_t PatternSource::octalEscape(size_t start) {
    seek(start + 1);
    const auto value = static_cast<char32_t>(std::stoul(digits(8, 3), nullptr, 8));
    if (value > 0xFF)
        fail(fmt::format("octal escape value {} outside of range 0-0o377", since(start)), start);
    return value;
}

void PatternSource::fail(std::string message, size_t position) {
    throw PatternError{std::move(message), position};
}

std::optional<char32_t> simpleEscape(char32_t letter) {
    constexpr std::u32string_view kLetters = U"abfnrtv\\";
    constexpr std::u32string_view kMeanings = U"\a\b\f\n\r\t\v\\";
    const size_t index = kLetters.find(letter);
    return index == std::u32string_view::npos ? std::nullopt : std::optional(kMeanings[index]);
}

std::optional<size_t> parseCount(std::string_view text) {
    if (text.empty() || !std::all_of(text.begin(), text.end(), unicode::isAsciiDigit))
        return std::nullopt;
    size_t count = 0;
    for (const char digit : text)
        count = std::min(count * 10 + static_cast<size_t>(digit - '0'), size_t{1} << 60U);
    return count;
}

std::string quotedName(std::string_view name) {
    const char quote = name.find('\'') == std::string_view::npos ? '\'' : '"';
    std::string text(1, quote);
    for (const char c : name)
        text.append(c == '\\' ? 2 : 1, c);
    return text + quote;
}

} // namespace gatewalk::modules::re
