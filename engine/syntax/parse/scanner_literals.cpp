#include "base/unicode.h"
#include "syntax/parse/scanner.h"

#include <fmt/core.h>

#include <algorithm>

namespace gatewalk::syntax {
namespace {

using unicode::isAsciiDigit;

constexpr size_t kMaxFStringDepth = 149;
constexpr uint32_t kMaxFieldDepth = 3;

constexpr char lower(char c) {
    return unicode::isAsciiUpper(c) ? static_cast<char>(c + ('a' - 'A')) : c;
}

constexpr bool isAsciiWordCharacter(char c) {
    return unicode::isAsciiAlpha(c) || isAsciiDigit(c) || c == '_';
}

/// `1if x else 2` is deprecated but still valid.
bool startsWithKeywordThatMayFollowNumber(std::string_view rest) {
    if (rest.starts_with("if") || rest.starts_with("in") || rest.starts_with("is"))
        return true;
    for (const std::string_view word : {"and", "else", "for", "or", "not"}) {
        if (rest.starts_with(word) && (rest.size() == word.size() || !isAsciiWordCharacter(rest[word.size()])))
            return true;
    }
    return false;
}

} // namespace

void Scanner::scanNumber() {
    const uint32_t begin = m_at;
    const char base = current() == '0' ? lower(ahead(1)) : '\0';
    if (base == 'x' || base == 'o' || base == 'b') {
        if (base == 'x')
            scanPrefixedInteger(16, "hexadecimal");
        else if (base == 'o')
            scanPrefixedInteger(8, "octal");
        else
            scanPrefixedInteger(2, "binary");
        return emit(TokenKind::Number, begin);
    }

    scanDecimalDigits();
    const uint32_t integerEnd = m_at;
    if (current() == '.') {
        ++m_at;
        scanDecimalDigits();
    }
    const bool hasExponentMark = lower(current()) == 'e';
    if (hasExponentMark) {
        const bool hasSign = ahead(1) == '+' || ahead(1) == '-';
        if (isAsciiDigit(ahead(1 + hasSign))) {
            m_at += 1 + hasSign;
            scanDecimalDigits();
        } else if (hasSign) {
            failAt(m_at + 1, "invalid decimal literal");
        }
    }
    const bool isImaginary = lower(current()) == 'j';
    m_at += isImaginary;

    if (m_at == integerEnd && m_text[begin] == '0' && !hasExponentMark) {
        const size_t significant = m_source.slice({begin, m_at}).find_first_not_of("0_");
        if (significant != std::string_view::npos) {
            fail({begin, begin + static_cast<uint32_t>(significant)},
                 "leading zeros in decimal integer literals are not permitted; use an 0o prefix for octal integers");
        }
    }
    checkEndOfNumber(isImaginary ? "imaginary" : "decimal");
    emit(TokenKind::Number, begin);
}

void Scanner::scanPrefixedInteger(unsigned base, std::string_view baseName) {
    const auto atDigit = [&] { return unicode::asciiDigitValue(current()) < base; };
    m_at += 2;
    do {
        m_at += current() == '_';
        if (!atDigit() && !isAsciiDigit(current()))
            failAt(m_at - 1, fmt::format("invalid {} literal", baseName));
        while (atDigit())
            ++m_at;
        if (isAsciiDigit(current()))
            failAt(m_at, fmt::format("invalid digit '{}' in {} literal", current(), baseName));
    } while (current() == '_');
    checkEndOfNumber(baseName);
}

void Scanner::scanDecimalDigits() {
    while (isAsciiDigit(current())) {
        ++m_at;
        if (current() != '_')
            continue;
        if (!isAsciiDigit(ahead(1)))
            failAt(m_at, "invalid decimal literal");
        ++m_at;
    }
}

void Scanner::checkEndOfNumber(std::string_view kindName) {
    if (isAsciiWordCharacter(current()) && !startsWithKeywordThatMayFollowNumber(m_source.slice({m_at, m_size})))
        failAt(m_at - 1, fmt::format("invalid {} literal", kindName));
}

bool Scanner::scanStringWithPrefix(uint32_t begin) {
    std::string prefix(m_source.slice({begin, m_at}));
    std::transform(prefix.begin(), prefix.end(), prefix.begin(), lower);
    std::sort(prefix.begin(), prefix.end());
    if (prefix == "r" || prefix == "u" || prefix == "b" || prefix == "br") {
        scanString(begin);
        return true;
    }
    if (prefix != "f" && prefix != "fr")
        return false;
    const Quotes quotes = scanOpeningQuotes();
    if (m_fstrings.size() >= kMaxFStringDepth)
        failAt(m_at - 1, "too many nested f-strings");
    m_fstrings.push_back({quotes, prefix == "fr", begin, m_brackets.size()});
    emit(TokenKind::FStringStart, begin);
    return true;
}

Scanner::Quotes Scanner::scanOpeningQuotes() {
    const Quotes quotes{current(), atQuotes({current(), 3}) ? 3U : 1U};
    m_at += quotes.count;
    return quotes;
}

bool Scanner::atQuotes(Quotes quotes) const {
    return current() == quotes.mark && (quotes.count == 1 || (ahead(1) == quotes.mark && ahead(2) == quotes.mark));
}

void Scanner::scanString(uint32_t begin) {
    const Quotes quotes = scanOpeningQuotes();
    while (!atQuotes(quotes)) {
        if (atEnd() || (quotes.count == 1 && atLineBreak())) {
            const Quotes* outer = m_fstrings.empty() ? nullptr : &m_fstrings.back().quotes;
            if (outer && outer->mark == quotes.mark && outer->count == quotes.count)
                failAt(begin, "f-string: expecting '}'");
            failUnterminated(begin, quotes, "string");
        }
        m_at += current() == '\\' && m_at + 1 < m_size;
        skipCharacter();
    }
    m_at += quotes.count;
    emit(TokenKind::String, begin);
}

void Scanner::failUnterminated(uint32_t begin, Quotes quotes, std::string_view what) {
    failAt(begin,
           fmt::format("unterminated {}{} literal (detected at line {})", quotes.count == 3 ? "triple-quoted " : "",
                       what, m_source.lineOf(std::min(m_at, lastOffset()))));
}

void Scanner::scanFStringText() {
    const FString& string = m_fstrings.back();
    const bool inFormatSpec = string.openFields > 0;
    const uint32_t begin = m_at;
    while (!atQuotes(string.quotes)) {
        if (atEnd() || (string.quotes.count == 1 && atLineBreak())) {
            if (string.atStartOfSpec && string.quotes.count == 1)
                break;
            failUnterminated(string.begin, string.quotes, "f-string");
        }
        if (current() == '\\') {
            skipFStringEscape(string.isRaw);
        } else if (current() != '{' && current() != '}') {
            ++m_at;
        } else if (ahead(1) == current() && !(current() == '{' ? string.atStartOfSpec : inFormatSpec)) {
            m_at += 2;
        } else {
            break;
        }
    }
    // An empty format spec is a token too, which is how `f"{lambda x:}"` is told from a lambda without a body.
    if (m_at > begin || (inFormatSpec && current() == '}'))
        emit(TokenKind::FStringMiddle, begin);
    leaveFStringText();
}

void Scanner::skipFStringEscape(bool isRaw) {
    ++m_at;
    if (atEnd() || current() == '{' || current() == '}')
        return;
    const bool isNamed = !isRaw && current() == 'N' && ahead(1) == '{';
    skipCharacter();
    if (!isNamed)
        return;
    ++m_at;
    while (!atEnd() && !atLineBreak() && current() != '{' && current() != '}' &&
           current() != m_fstrings.back().quotes.mark)
        ++m_at;
    m_at += current() == '}';
}

void Scanner::leaveFStringText() {
    FString& string = m_fstrings.back();
    string.inText = string.atStartOfSpec = false;
    if (atQuotes(string.quotes)) {
        const uint32_t begin = m_at;
        m_at += string.quotes.count;
        m_fstrings.pop_back();
        emit(TokenKind::FStringEnd, begin);
    } else if (current() == '{' && ++string.openFields > kMaxFieldDepth) {
        failAt(m_at - 1, "f-string: expressions nested too deeply");
    }
}

} // namespace gatewalk::syntax
