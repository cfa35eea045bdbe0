#pragma once

// Floats as text, and what the parsers of all number types share.

#include "runtime/str.h"

#include <optional>

namespace gatewalk::runtime {

struct FloatStyle {
    /// One of e, f and g, or r for the fewest digits that read back exactly.
    char type = 'r';
    size_t precision = 0;
    /// Keeps the point, and the trailing zeroes of g.
    bool alternate = false;
    /// A whole number still shows that it is a float: "1.0".
    bool addsPointZero = false;
};

constexpr FloatStyle kFloatRepr{.addsPointZero = true};

/// In lower case, and with a minus sign where one is due.
void appendFloat(StrBuilder& out, double number, const FloatStyle& style = kFloatRepr);

/// `float(text)` for ASCII text.
std::optional<double> parseFloat(std::string_view text);
/// Takes the longest float without underscores off the front of `text`.
std::optional<double> takeFloat(std::string_view& text);
/// `text` without its underscores; nothing if one does not stand between two digits.
std::optional<std::string_view> withoutUnderscores(std::string_view text);

/// The text of a str, bytes or bytearray, with Unicode's digits and spaces turned into ASCII ones.
std::optional<std::string_view> numeralText(Value value);
std::string_view trimSpaces(std::string_view text);
/// Takes a leading sign off `text`; true if it was a minus.
bool takeSign(std::string_view& text);

} // namespace gatewalk::runtime
