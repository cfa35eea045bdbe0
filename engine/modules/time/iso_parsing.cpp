#include "modules/time/iso_parsing.h"

#include "base/unicode.h"

namespace gatewalk::modules::time {
namespace {

bool take(std::string_view& text, std::string_view choices) {
    const bool found = !text.empty() && choices.find(text[0]) != std::string_view::npos;
    text.remove_prefix(found);
    return found;
}

bool startsWithDigit(std::string_view text) {
    return !text.empty() && unicode::isAsciiDigit(text[0]);
}

bool takeDigits(std::string_view& text, size_t count, int& number) {
    for (number = 0; count > 0 && startsWithDigit(text); --count, text.remove_prefix(1))
        number = number * 10 + (text[0] - '0');
    return count == 0;
}

/// HH[:MM[:SS[.ffffff]]], with or without the colons.
bool takeClock(std::string_view& text, Fields& fields) {
    if (!takeDigits(text, 2, fields.hour))
        return false;
    const bool hasColons = text.starts_with(':');
    for (int* part : {&fields.minute, &fields.second}) {
        if (hasColons ? !take(text, ":") : !startsWithDigit(text))
            break;
        if (!takeDigits(text, 2, *part))
            return false;
    }
    if (!take(text, ".,"))
        return true;
    const bool hasDigits = startsWithDigit(text);
    for (int unit = kSecond / 10; startsWithDigit(text); unit /= 10, text.remove_prefix(1))
        fields.microsecond += unit * (text[0] - '0');
    return hasDigits;
}

} // namespace

std::optional<Fields> takeIsoDate(std::string_view& text) {
    Fields date;
    if (!takeDigits(text, 4, date.year))
        return std::nullopt;
    const bool hasDashes = take(text, "-");
    if (!take(text, "W")) {
        const bool isValid =
            takeDigits(text, 2, date.month) && take(text, "-") == hasDashes && takeDigits(text, 2, date.day);
        return isValid ? std::optional(date) : std::nullopt;
    }
    int week = 0;
    int day = 1;
    if (!takeDigits(text, 2, week) ||
        ((hasDashes ? take(text, "-") : startsWithDigit(text)) && !takeDigits(text, 1, day)))
        return std::nullopt;
    if (date.year < 1 || week < 1 || week > isoWeeksIn(date.year) || day < 1 || day > 7)
        return std::nullopt;
    return Fields::ofIsoWeek(date.year, week, day);
}

std::optional<IsoMoment> parseIsoTime(std::string_view text, const Fields& date) {
    IsoMoment moment{date};
    if (!takeClock(text, moment.fields))
        return std::nullopt;
    if (text.size() > 1)
        take(text, " ");
    const int sign = text.starts_with('-') ? -1 : 1;
    if (take(text, "Z")) {
        moment.offset = 0;
    } else if (take(text, "+-")) {
        Fields offset;
        if (!takeClock(text, offset))
            return std::nullopt;
        moment.offset = sign * offset.timeOfDay();
    }
    return text.empty() ? std::optional(moment) : std::nullopt;
}

} // namespace gatewalk::modules::time
