#pragma once

// The values of number and string tokens.

#include "syntax/ast.h"

#include <string>

namespace gatewalk::syntax {

class Arena;

/// Thrown for a number that has no value; `message` is CPython's.
struct BadLiteral {
    std::string message;
};

Literal decodeNumber(std::string_view token, Arena& arena);

/// What the prefix and the quotes of a string token say.
struct StringStyle {
    bool isRaw = false;
    bool isBytes = false;
    bool isFormatted = false;
    /// The prefix and the opening quotes.
    uint32_t openingSize = 0;
    uint32_t quoteCount = 1;
};

StringStyle styleOf(std::string_view token);

/// Appends the value of the text between the quotes, or between the replacement fields of an f-string.
/// Returns CPython's message if the text has no value.
std::optional<std::string> decodeString(std::string_view body, const StringStyle& style, std::string& value);

} // namespace gatewalk::syntax
