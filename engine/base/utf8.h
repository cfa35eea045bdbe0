#pragma once

// All text in the engine is UTF-8 in which a lone surrogate takes three bytes like its neighbours, because Python's
// strings and JSON files can both hold one. Only the functions that take `bytes` accept anything else.

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

namespace gatewalk::utf8 {

constexpr size_t kMaxBytes = 4;

constexpr bool isContinuation(char byte) {
    return (static_cast<unsigned char>(byte) & 0xC0U) == 0x80U;
}

constexpr bool isSurrogate(char32_t codePoint) {
    return codePoint >= 0xD800 && codePoint <= 0xDFFF;
}

constexpr char32_t joinSurrogates(char32_t high, char32_t low) {
    return 0x10000 + ((high - 0xD800) << 10U) + (low - 0xDC00);
}

/// The number of bytes in the code point that starts with `lead`.
constexpr size_t width(char lead) {
    const auto byte = static_cast<unsigned char>(lead);
    return byte < 0xC0 ? 1 : byte < 0xE0 ? 2 : byte < 0xF0 ? 3 : 4;
}

/// Reads the code point at `offset` and moves `offset` past it.
constexpr char32_t decode(std::string_view text, size_t& offset) {
    const size_t bytes = width(text[offset]);
    char32_t codePoint = static_cast<unsigned char>(text[offset++]);
    if (bytes > 1)
        codePoint &= 0x7FU >> bytes;
    for (size_t i = 1; i < bytes && offset < text.size(); ++i)
        codePoint = codePoint << 6U | (static_cast<unsigned char>(text[offset++]) & 0x3FU);
    return codePoint;
}

/// Writes up to `kMaxBytes` bytes and returns how many.
size_t encode(char32_t codePoint, char* out);
void append(std::string& text, char32_t codePoint);

/// The number of code points.
size_t length(std::string_view text);
/// The byte at which code point number `index` starts, or the size of `text` if it has no more.
size_t offsetOf(std::string_view text, size_t index);
/// The last `count` code points, or all if there are fewer.
std::string_view last(std::string_view text, size_t count);

/// Where `bytes` stops being strict UTF-8, which has no surrogates.
std::optional<size_t> firstInvalidByte(std::string_view bytes);
/// With U+FFFD in place of each such byte.
std::string validText(std::string_view bytes);

} // namespace gatewalk::utf8
