#include "syntax/parse/literals.h"

#include "base/utf8.h"
#include "syntax/arena.h"
#include "syntax/digit_limit.h"
#include "syntax/escapes.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>

namespace gatewalk::syntax {
namespace {

double decodeFloat(std::string_view digits) {
    double value = 0;
    if (std::from_chars(digits.begin(), digits.end(), value).ec != std::errc::result_out_of_range)
        return value;
    // Too large or too small: which, the place of the first significant digit and the exponent tell.
    const size_t mark = std::min(digits.find_first_of("eE"), digits.size());
    const auto point = static_cast<double>(std::min(digits.find('.'), mark));
    const double exponent =
        mark < digits.size() ? std::strtod(std::string(digits.substr(mark + 1)).c_str(), nullptr) : 0;
    return point - static_cast<double>(digits.find_first_not_of("0.")) + exponent > 0 ? HUGE_VAL : 0;
}

class Unescaper {
public:
    Unescaper(std::string_view body, const StringStyle& style, std::string& value)
        : m_body(body), m_style(style), m_value(value) {}

    void run() {
        while (m_at < m_body.size()) {
            const char c = take();
            if (c == '\\' && !m_style.isRaw && m_at < m_body.size())
                escape();
            else
                m_value += c;
            if (m_style.isFormatted && (c == '{' || c == '}') && peek() == c)
                ++m_at;
        }
    }

private:
    char peek() const { return m_at < m_body.size() ? m_body[m_at] : '\0'; }

    /// Every kind of line break reads as "\n".
    char take() {
        const char c = m_body[m_at++];
        m_at += c == '\r' && peek() == '\n';
        return c == '\r' ? '\n' : c;
    }

    void put(char32_t c) {
        if (m_style.isBytes)
            m_value += static_cast<char>(c);
        else
            utf8::append(m_value, c);
    }

    /// The backslash has been taken.
    void escape() {
        // A line continuation, whichever kind of line break follows.
        if (peek() == '\r' || peek() == '\n')
            return void(take());
        if (m_style.isBytes && (peek() == 'u' || peek() == 'U' || peek() == 'N'))
            return put('\\');
        const size_t begin = m_at - 1;
        const auto [size, character, fault] = readEscape(m_body.substr(begin));
        m_at = begin + size;
        if (fault)
            fail(begin, fault);
        put(*character);
    }

    /// CPython counts in a copy in which each character beyond ASCII is a ten-byte escape.
    size_t codecPosition(size_t offset) const {
        size_t position = 0;
        for (size_t at = 0; at < offset; at += utf8::width(m_body[at]))
            position += utf8::width(m_body[at]) > 1 ? 10 : 1;
        return position;
    }

    [[noreturn]] void fail(size_t escapeBegin, std::string_view reason) const {
        if (m_style.isBytes)
            throw BadLiteral{fmt::format("(value error) invalid \\x escape at position {}", escapeBegin)};
        throw BadLiteral{fmt::format("(unicode error) 'unicodeescape' codec can't decode bytes in position {}-{}: {}",
                                     codecPosition(escapeBegin), codecPosition(m_at) - 1, reason)};
    }

    std::string_view m_body;
    const StringStyle& m_style;
    std::string& m_value;
    size_t m_at = 0;
};

} // namespace

Literal decodeNumber(std::string_view token, Arena& arena) {
    std::string digits(token);
    std::erase(digits, '_');
    const char mark = digits.size() > 1 ? static_cast<char>(digits[1] | 0x20) : '\0';
    const uint8_t base = mark == 'x' ? 16 : mark == 'o' ? 8 : mark == 'b' ? 2 : 10;
    if (base != 10) {
        digits.erase(0, 2);
    } else if ((digits.back() | 0x20) == 'j') {
        digits.pop_back();
        return {.kind = Literal::Kind::Imaginary, .real = decodeFloat(digits)};
    } else if (digits.find_first_of(".eE") != std::string::npos) {
        return {.kind = Literal::Kind::Float, .real = decodeFloat(digits)};
    }

    int64_t value = 0;
    if (std::from_chars(digits.data(), digits.data() + digits.size(), value, base).ec == std::errc{})
        return {.kind = Literal::Kind::Int, .integer = value};
    if (base == 10 && digits.size() > kMaxDecimalDigits) {
        throw BadLiteral{digitLimitMessage(digits.size()) +
                         " - Consider hexadecimal for huge integer literals to avoid decimal conversion limits."};
    }
    return {.kind = Literal::Kind::BigInt, .base = base, .text = arena.copy(digits)};
}

StringStyle styleOf(std::string_view token) {
    StringStyle style;
    size_t at = 0;
    for (; token[at] != '"' && token[at] != '\''; ++at) {
        style.isRaw |= (token[at] | 0x20) == 'r';
        style.isBytes |= (token[at] | 0x20) == 'b';
        style.isFormatted |= (token[at] | 0x20) == 'f';
    }
    if (token.size() >= at + 3 && token[at + 1] == token[at] && token[at + 2] == token[at])
        style.quoteCount = 3;
    style.openingSize = static_cast<uint32_t>(at) + style.quoteCount;
    return style;
}

std::optional<std::string> decodeString(std::string_view body, const StringStyle& style, std::string& value) {
    if (style.isBytes && std::any_of(body.begin(), body.end(), [](char c) { return utf8::width(c) > 1; }))
        return "bytes can only contain ASCII literal characters";
    try {
        Unescaper(body, style, value).run();
    } catch (BadLiteral& bad) {
        return std::move(bad.message);
    }
    return std::nullopt;
}

} // namespace gatewalk::syntax
