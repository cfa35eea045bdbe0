#pragma once

// The format-spec mini-language, `str.format` and `%`.

#include "runtime/text/text.h"

namespace gatewalk::runtime {

struct FormatSpec {
    /// `subject` is the value to be formatted, for messages. Raises ValueError.
    static FormatSpec parse(std::string_view text, Value subject, char defaultType, char defaultAlign);

    std::string_view fill = " ";
    char align = '>';
    /// 0 where not given.
    char sign = 0;
    char grouping = 0;
    char32_t type = 0;
    bool noNegativeZero = false;
    bool alternate = false;
    size_t width = 0;
    std::optional<size_t> precision;
};

/// A number as it is written, in the pieces that padding and grouping need.
struct NumberParts {
    bool negative = false;
    std::string_view prefix;
    /// Those before the point.
    std::string_view digits;
    std::string_view rest;
};

void appendNumber(StrBuilder& out, const NumberParts& parts, const FormatSpec& spec);
/// `text` has `length` characters.
void appendPadded(StrBuilder& out, std::string_view text, size_t length, const FormatSpec& spec);
/// `spec.type` is one of b, d, o, x and X. There will be at least `leastDigits` digits.
void appendInteger(StrBuilder& out, Value number, const FormatSpec& spec, size_t leastDigits = 0);
/// `spec.type` is one that floats take. A complex number's parts have no `pointZero`.
void appendReal(StrBuilder& out, double number, const FormatSpec& spec, bool pointZero = true);

void appendFormattedStr(StrBuilder& out, Value self, std::string_view spec);
void appendFormattedInt(StrBuilder& out, Value self, std::string_view spec);
void appendFormattedFloat(StrBuilder& out, Value self, std::string_view spec);
void appendFormattedComplex(StrBuilder& out, Value self, std::string_view spec);
/// Appends `format(value, spec)`.
void appendFormatted(StrBuilder& out, Value value, std::string_view spec);

using AppendFormatted = void (*)(StrBuilder& out, Value self, std::string_view spec);
Value callFormat(Args args, AppendFormatted append);
/// The `__format__` of a built-in type.
template <AppendFormatted Append>
Value formatMethod(Args args) {
    return callFormat(args, Append);
}

/// A run of literal text in a `str.format` template, and the replacement field after it.
struct TemplatePiece {
    /// Takes one piece off `text`, which is not empty. Raises ValueError.
    static TemplatePiece take(std::string_view& text);

    std::string_view literal;
    bool hasField = false;
    std::string_view field;
    std::string_view conversion;
    std::string_view spec;
};

/// Follows the `.name` and `[key]` steps in `path` from `value`. The names pass the gates.
Value followFieldPath(Value value, std::string_view path);

/// `str.format` and `str.format_map`.
Value formatTemplate(Args args);
Value formatTemplateFromMap(Args args);
/// `format % arguments`, for a str, bytes or bytearray.
Value formatPercent(Value format, Value arguments);

} // namespace gatewalk::runtime
