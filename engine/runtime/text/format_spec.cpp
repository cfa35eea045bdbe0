#include "base/unicode.h"
#include "base/utf8.h"
#include "runtime/budget.h"
#include "runtime/errors.h"
#include "runtime/numbers/integer.h"
#include "runtime/numbers/number_text.h"
#include "runtime/numbers/real.h"
#include "runtime/operations.h"
#include "runtime/text/format.h"

#include <algorithm>
#include <cmath>

namespace gatewalk::runtime {
namespace {

/// Inlined, so that each test becomes a few comparisons.
[[gnu::always_inline]] inline bool isOneOf(char32_t c, std::string_view choices) {
    bool found = false;
    for (const char choice : choices)
        found |= c == static_cast<char32_t>(choice);
    return found;
}

/// Takes the first character if it is one of `choices`; otherwise 0.
[[gnu::always_inline]] inline char takeOneOf(std::string_view& text, std::string_view choices) {
    if (text.empty() || !isOneOf(text[0], choices))
        return 0;
    const char taken = text[0];
    text.remove_prefix(1);
    return taken;
}

std::optional<size_t> takeCount(std::string_view& text) {
    std::optional<size_t> count;
    for (; !text.empty() && unicode::isAsciiDigit(text[0]); text.remove_prefix(1)) {
        if (count > static_cast<size_t>(INT64_MAX - (text[0] - '0')) / 10)
            raise(ValueError, "Too many decimal digits in format string");
        count = count.value_or(0) * 10 + (text[0] - '0');
    }
    return count;
}

std::string showType(char32_t type) {
    return type > ' ' && type < 0x80 ? std::string{static_cast<char>(type)} : fmt::format("\\x{:x}", uint32_t{type});
}

[[noreturn]] void unknownType(const FormatSpec& spec, Value subject) {
    raise(ValueError, "Unknown format code '{}' for object of type '{}'", showType(spec.type), typeName(subject));
}

void refuseIf(bool wrong, std::string_view message) {
    if (wrong)
        raise(ValueError, "{}", message);
}

void appendFill(StrBuilder& out, const FormatSpec& spec, size_t count) {
    if (count > 0)
        out.appendRepeated(spec.fill, count);
}

size_t paddingBefore(const FormatSpec& spec, size_t padding) {
    return spec.align == '>' ? padding : spec.align == '^' ? padding / 2 : 0;
}

/// Appends `digits` in groups, after as many zeroes as make `count` digits.
void appendGrouped(StrBuilder& out, std::string_view digits, size_t count, size_t group, char separator) {
    char* next = out.extend(count + (count - 1) / group);
    countWork(count / 4);
    for (size_t left = count; left > 0; --left) {
        *next++ = left > digits.size() ? '0' : digits[digits.size() - left];
        if (left > 1 && (left - 1) % group == 0)
            *next++ = separator;
    }
}

std::string_view inUpperCase(std::string_view text) {
    countWork(text.size() / 8);
    char* upper = allocateArray<char>(text.size());
    std::transform(text.begin(), text.end(), upper, [](char c) { return unicode::isAsciiLower(c) ? c - 0x20 : c; });
    return {upper, text.size()};
}

void appendCharacter(StrBuilder& out, Value number, const FormatSpec& spec) {
    refuseIf(spec.sign != 0, "Sign not allowed with integer format specifier 'c'");
    refuseIf(spec.alternate, "Alternate form (#) not allowed with integer format specifier 'c'");
    if (!integer::exact(number).isInt())
        raise(OverflowError, "Python int too large to convert to C long");
    const int64_t codePoint = toInt64(number);
    if (codePoint < 0 || codePoint > unicode::kMaxCodePoint)
        raise(OverflowError, "%c arg not in range(0x110000)");
    appendNumber(out, {.rest = Str::fromCodePoint(codePoint)->view()}, spec);
}

} // namespace

FormatSpec FormatSpec::parse(std::string_view text, Value subject, char defaultType, char defaultAlign) {
    const std::string_view whole = text;
    FormatSpec spec;
    const size_t fillSize = text.empty() ? 0 : utf8::width(text[0]);
    const bool hasFill = fillSize < text.size() && isOneOf(text[fillSize], "<>=^");
    if (hasFill) {
        spec.fill = text.substr(0, fillSize);
        text.remove_prefix(fillSize);
    }
    const char align = takeOneOf(text, "<>=^");
    spec.sign = takeOneOf(text, "+- ");
    spec.noNegativeZero = takeOneOf(text, "z") != 0;
    spec.alternate = takeOneOf(text, "#") != 0;
    const bool zeroPadded = !hasFill && takeOneOf(text, "0") != 0;
    if (zeroPadded)
        spec.fill = "0";
    spec.align = align != 0 ? align : zeroPadded && defaultAlign == '>' ? '=' : defaultAlign;
    spec.width = takeCount(text).value_or(0);
    spec.grouping = takeOneOf(text, ",_");
    refuseIf(spec.grouping != 0 && text.starts_with(spec.grouping == ',' ? '_' : ','),
             "Cannot specify both ',' and '_'.");
    if (takeOneOf(text, ".") != 0) {
        spec.precision = takeCount(text);
        refuseIf(!spec.precision, "Format specifier missing precision");
    }
    size_t offset = 0;
    spec.type = text.empty() ? defaultType : utf8::decode(text, offset);
    if (offset < text.size())
        raise(ValueError, "Invalid format specifier '{}' for object of type '{}'", whole, typeName(subject));
    if (spec.grouping != 0 && spec.type != 0 && !isOneOf(spec.type, spec.grouping == ',' ? "deEfFgG%" : "deEfFgG%boxX"))
        raise(ValueError, "Cannot specify '{}' with '{}'.", spec.grouping, showType(spec.type));
    return spec;
}

void appendPadded(StrBuilder& out, std::string_view text, size_t length, const FormatSpec& spec) {
    const size_t padding = spec.width - std::min(length, spec.width);
    appendFill(out, spec, paddingBefore(spec, padding));
    out << text;
    appendFill(out, spec, padding - paddingBefore(spec, padding));
}

void appendNumber(StrBuilder& out, const NumberParts& parts, const FormatSpec& spec) {
    const std::string_view sign = parts.negative ? "-" : spec.sign == '+' ? "+" : spec.sign == ' ' ? " " : "";
    const size_t around = sign.size() + parts.prefix.size() + utf8::length(parts.rest);
    const bool grouped = spec.grouping != 0 && !parts.digits.empty();
    const size_t group = isOneOf(spec.type, "boxX") ? 4 : 3;
    size_t digitCount = parts.digits.size();
    if (grouped && spec.align == '=' && spec.fill == "0" && spec.width > around) {
        // The padding is grouped too, and never begins with a separator.
        const size_t room = spec.width - around;
        digitCount = std::max(digitCount, room - (room - 1) / (group + 1));
    }
    const size_t length = around + digitCount + (grouped ? (digitCount - 1) / group : 0);
    const size_t padding = spec.width - std::min(length, spec.width);
    const size_t before = paddingBefore(spec, padding);

    appendFill(out, spec, before);
    out << sign << parts.prefix;
    appendFill(out, spec, spec.align == '=' ? padding : 0);
    if (grouped)
        appendGrouped(out, parts.digits, digitCount, group, spec.grouping);
    else
        out << parts.digits;
    out << parts.rest;
    appendFill(out, spec, spec.align == '=' ? 0 : padding - before);
}

void appendInteger(StrBuilder& out, Value number, const FormatSpec& spec, size_t leastDigits) {
    const int base = spec.type == 'b' ? 2 : spec.type == 'o' ? 8 : isOneOf(spec.type, "xX") ? 16 : 10;
    StrBuilder digits;
    integer::appendDigits(digits, number, base);
    if (digits.size() < leastDigits) {
        const Str* written = digits.build();
        digits.truncate(0);
        digits.appendRepeated("0", leastDigits - written->size());
        digits << written;
    }
    const std::array prefix = {'0', static_cast<char>(spec.type)};
    appendNumber(out,
                 {.negative = integer::sign(number) < 0,
                  .prefix = {prefix.data(), spec.alternate && base != 10 ? prefix.size() : 0},
                  .digits = spec.type == 'X' ? inUpperCase(digits.view()) : digits.view()},
                 spec);
}

void appendReal(StrBuilder& out, double number, const FormatSpec& spec, bool pointZero) {
    refuseIf(spec.precision > size_t{INT32_MAX}, "precision too big");
    FloatStyle style{.type = static_cast<char>(spec.type | 0x20U),
                     .precision = spec.precision.value_or(6),
                     .alternate = spec.alternate,
                     .addsPointZero = spec.type == 0 && pointZero};
    if (spec.type == 0 || spec.type == 'n')
        style.type = spec.type == 0 && !spec.precision ? 'r' : 'g';
    else if (spec.type == '%')
        style.type = 'f';

    StrBuilder written;
    appendFloat(written, std::abs(spec.type == '%' ? number * 100 : number), style);
    written << (spec.type == '%' ? "%" : "");
    const std::string_view text = unicode::isAsciiUpper(spec.type) ? inUpperCase(written.view()) : written.view();
    const size_t digitCount = std::find_if_not(text.begin(), text.end(), unicode::isAsciiDigit) - text.begin();
    const bool showsNoSign =
        std::isnan(number) || (spec.noNegativeZero && text.find_first_not_of("0.eE+%") == text.npos);
    appendNumber(out, {std::signbit(number) && !showsNoSign, {}, text.substr(0, digitCount), text.substr(digitCount)},
                 spec);
}

void appendFormattedStr(StrBuilder& out, Value self, std::string_view specText) {
    const FormatSpec spec = FormatSpec::parse(specText, self, 's', '<');
    if (spec.type != 's')
        unknownType(spec, self);
    refuseIf(spec.sign == ' ', "Space not allowed in string format specifier");
    refuseIf(spec.sign != 0, "Sign not allowed in string format specifier");
    refuseIf(spec.noNegativeZero, "Negative zero coercion (z) not allowed in string format specifier");
    refuseIf(spec.alternate, "Alternate form (#) not allowed in string format specifier");
    refuseIf(spec.align == '=', "'=' alignment not allowed in string format specifier");
    Str* text = self.to<Str>();
    const size_t length = std::min(text->length(), spec.precision.value_or(SIZE_MAX));
    appendPadded(out, length == text->length() ? text->view() : text->view().substr(0, text->offsetOf(length)), length,
                 spec);
}

void appendFormattedInt(StrBuilder& out, Value self, std::string_view specText) {
    const FormatSpec spec = FormatSpec::parse(specText, self, 'd', '>');
    if (isOneOf(spec.type, "eEfFgG%"))
        return appendReal(out, integer::toDouble(self), spec);
    if (!isOneOf(spec.type, "dbcnoxX"))
        unknownType(spec, self);
    refuseIf(spec.precision.has_value(), "Precision not allowed in integer format specifier");
    refuseIf(spec.noNegativeZero, "Negative zero coercion (z) not allowed in integer format specifier");
    if (spec.type == 'c')
        appendCharacter(out, self, spec);
    else
        appendInteger(out, self, spec);
}

void appendFormattedFloat(StrBuilder& out, Value self, std::string_view specText) {
    const FormatSpec spec = FormatSpec::parse(specText, self, 0, '>');
    if (spec.type != 0 && !isOneOf(spec.type, "feEFgGn%"))
        unknownType(spec, self);
    appendReal(out, floatOf(self).value_or(0), spec);
}

void appendFormattedComplex(StrBuilder& out, Value self, std::string_view specText) {
    const FormatSpec spec = FormatSpec::parse(specText, self, 0, '>');
    if (spec.type != 0 && !isOneOf(spec.type, "eEfFgGn"))
        unknownType(spec, self);
    refuseIf(spec.fill == "0", "Zero padding is not allowed in complex format specifier");
    refuseIf(spec.align == '=', "'=' alignment flag is not allowed in complex format specifier");
    const auto [real, imaginary] = self.to<Complex>()->parts;
    const bool showsReal = spec.type != 0 || real != 0 || std::signbit(real);
    const bool parenthesised = spec.type == 0 && showsReal;
    FormatSpec partSpec = spec;
    partSpec.width = 0;
    StrBuilder text;
    text << (parenthesised ? "(" : "");
    if (showsReal) {
        appendReal(text, real, partSpec, false);
        partSpec.sign = '+';
    }
    appendReal(text, imaginary, partSpec, false);
    text << (parenthesised ? "j)" : "j");
    appendPadded(out, text.view(), text.size(), spec);
}

Value callFormat(Args args, AppendFormatted append) {
    const Str* spec = strArgument(args[1], "__format__");
    if (spec->empty())
        return toStr(args[0]);
    StrBuilder out;
    append(out, args[0], spec->view());
    return out.build();
}

void appendFormatted(StrBuilder& out, Value value, std::string_view spec) {
    if (value.isInt())
        spec.empty() ? integer::appendDecimal(out, value) : appendFormattedInt(out, value, spec);
    else if (value.isFloat())
        spec.empty() ? appendFloat(out, value.asFloat()) : appendFormattedFloat(out, value, spec);
    else if (value.exactly<Str>())
        spec.empty() ? void(out << value.to<Str>()) : appendFormattedStr(out, value, spec);
    else
        out << formatValue(value, Str::make(spec));
}

Str* formatValue(Value value, Str* spec) {
    if (spec->empty() && value.exactly<Str>())
        return value.to<Str>();
    if (value.isInt() || value.isFloat() || value.exactly<Str>()) {
        StrBuilder out;
        appendFormatted(out, value, spec->view());
        return out.build();
    }
    const Value result = callSpecial(value, "__format__"_s, {spec});
    if (!result.as<Str>())
        raise(TypeError, "__format__ must return a str, not {}", typeName(result));
    return result.to<Str>();
}

} // namespace gatewalk::runtime
