#include "syntax/escapes.h"

#include "base/unicode.h"

#include <charconv>
#include <cstdint>

namespace gatewalk::syntax {
namespace {

/// Up to `most` digits from `start` on.
Escape readDigits(std::string_view text, size_t start, size_t most, int base) {
    const std::string_view digits = text.substr(start, most);
    uint32_t code = 0;
    const size_t count = std::from_chars(digits.begin(), digits.end(), code, base).ptr - digits.begin();
    return {start + count, code};
}

Escape readHex(std::string_view text, size_t digitCount, const char* ifTruncated) {
    const Escape escape = readDigits(text, 2, digitCount, 16);
    if (escape.size < 2 + digitCount)
        return {.size = escape.size, .fault = ifTruncated};
    if (escape.character > unicode::kMaxCodePoint)
        return {.size = escape.size, .fault = "illegal Unicode character"};
    return escape;
}

Escape readNamed(std::string_view text) {
    constexpr std::string_view kOpening = "\\N{";
    constexpr const char* kMalformed = "malformed \\N character escape";
    if (!text.starts_with(kOpening))
        return {.size = 2, .fault = kMalformed};
    const size_t close = text.find('}');
    if (close == std::string_view::npos)
        return {.size = text.size(), .fault = kMalformed};
    if (close == kOpening.size())
        return {.size = close, .fault = kMalformed};
    const std::optional<char32_t> character = unicode::lookup(text.substr(kOpening.size(), close - kOpening.size()));
    return {close + 1, character, character ? nullptr : "unknown Unicode character name"};
}

} // namespace

Escape readEscape(std::string_view text) {
    constexpr std::string_view kLetters = "\\'\"abfnrtv";
    constexpr std::u32string_view kMeanings = U"\\'\"\a\b\f\n\r\t\v";
    if (text.size() == 1)
        return {.size = 1, .fault = "\\ at end of string"};
    if (const size_t simple = kLetters.find(text[1]); simple != std::string_view::npos)
        return {2, kMeanings[simple]};
    switch (text[1]) {
    case '\n': return {.size = 2};
    case 'x': return readHex(text, 2, "truncated \\xXX escape");
    case 'u': return readHex(text, 4, "truncated \\uXXXX escape");
    case 'U': return readHex(text, 8, "truncated \\UXXXXXXXX escape");
    case 'N': return readNamed(text);
    default: return unicode::asciiDigitValue(text[1]) < 8 ? readDigits(text, 1, 3, 8) : Escape{1, U'\\'};
    }
}

} // namespace gatewalk::syntax
