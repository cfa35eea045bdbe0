#include "modules/time/calendar.h"

#include "base/unicode.h"
#include "modules/support.h"

#include <chrono>
#include <clocale>

namespace gatewalk::modules::time {
namespace {

namespace chrono = std::chrono;

chrono::year_month_day dateOf(const Fields& fields) {
    return {chrono::year(fields.year), chrono::month(fields.month), chrono::day(fields.day)};
}

/// The ordinal of the Monday that starts the year's first week, which is the one with 4 January in it.
int64_t firstIsoMonday(int year) {
    const int64_t fourth = Fields{year, 1, 4}.ordinal();
    return fourth - (fourth + 6) % 7;
}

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

Fields Fields::at(int64_t instant) {
    const chrono::year_month_day date{chrono::sys_days(chrono::days(instant / kDay - kEpochOrdinal))};
    const auto seconds = static_cast<int>(instant % kDay / kSecond);
    return {static_cast<int>(date.year()),
            static_cast<int>(unsigned{date.month()}),
            static_cast<int>(unsigned{date.day()}),
            seconds / 3600,
            seconds / 60 % 60,
            seconds % 60,
            static_cast<int>(instant % kSecond)};
}

Fields Fields::ofIsoWeek(int64_t year, int64_t week, int64_t day) {
    if (year < 1 || year > 9999)
        raise(ValueError, "Year is out of range: {}", year);
    const int64_t monday = firstIsoMonday(static_cast<int>(year));
    if (week < 1 || week > (firstIsoMonday(static_cast<int>(year + 1)) - monday) / 7)
        raise(ValueError, "Invalid week: {}", week);
    if (day < 1 || day > 7)
        raise(ValueError, "Invalid weekday: {} (range is [1, 7])", day);
    return at((monday + (week - 1) * 7 + day - 1) * kDay);
}

int64_t Fields::ordinal() const {
    return chrono::sys_days(dateOf(*this)).time_since_epoch().count() + kEpochOrdinal;
}

IsoWeek Fields::isoWeek() const {
    const int64_t today = ordinal();
    const int isoYear = year + (today >= firstIsoMonday(year + 1)) - (today < firstIsoMonday(year));
    return {isoYear, static_cast<int>((today - firstIsoMonday(isoYear)) / 7 + 1), weekday() + 1};
}

std::tm Fields::brokenDown() const {
    return {.tm_sec = second,
            .tm_min = minute,
            .tm_hour = hour,
            .tm_mday = day,
            .tm_mon = month - 1,
            .tm_year = year - 1900,
            .tm_wday = (weekday() + 1) % 7,
            .tm_yday = dayOfYear() - 1,
            .tm_isdst = -1};
}

const Fields& Fields::checked() const {
    if (year < 1 || year > 9999)
        raise(ValueError, "year {} is out of range", year);
    const auto require = [](std::string_view name, int value, int least, int most) {
        if (value < least || value > most)
            raise(ValueError, "{} must be in {}..{}", name, least, most);
    };
    require("month", month, 1, 12);
    if (day < 1 || day > 31 || !dateOf(*this).ok())
        raise(ValueError, "day is out of range for month");
    require("hour", hour, 0, 23);
    require("minute", minute, 0, 59);
    require("second", second, 0, 59);
    require("microsecond", microsecond, 0, kSecond - 1);
    return *this;
}

Str* formatTime(std::string_view format, const std::tm& moment) {
    static const locale_t plain = newlocale(LC_ALL_MASK, "C", nullptr);
    std::tm inUtc = moment;
    inUtc.tm_zone = moment.tm_zone ? moment.tm_zone : "UTC";
    StrBuilder out;
    for (size_t percent = 0; (percent = format.find('%')) != std::string_view::npos; countWork(10)) {
        // One directive at a time, which bounds the size of its result.
        const size_t letter = std::min(format.find_first_not_of("_-^#EO0123456789", percent + 1), percent + 4);
        const bool isComplete = letter < format.size() && format[letter] > 0;
        const std::string directive(format.substr(percent, letter - percent + isComplete));
        std::array<char, 1024> text;
        out << format.substr(0, percent);
        if (directive == "%s")
            out << std::to_string(timegm(&inUtc));
        else
            out << std::string_view(text.data(),
                                    strftime_l(text.data(), text.size(), directive.c_str(), &inUtc, plain));
        format.remove_prefix(percent + directive.size());
    }
    return (out << format).build();
}

Str* formatPlainly(const std::tm& moment) {
    return formatTime("%a %b %e %H:%M:%S %Y", moment);
}

Value makeStructTime(const std::tm& moment) {
    const Value zone = moment.tm_zone ? Str::make(moment.tm_zone) : kNone;
    return call(importFrom("time"_s, "struct_time"_s),
                {Tuple::of({int64_t{moment.tm_year} + 1900, moment.tm_mon + 1, moment.tm_mday, moment.tm_hour,
                            moment.tm_min, moment.tm_sec, (moment.tm_wday + 6) % 7, moment.tm_yday + 1, moment.tm_isdst,
                            zone, zone.isNone() ? kNone : Value(0)})});
}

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
    const int weeks = Fields{std::max(date.year, 1), 12, 28}.isoWeek().week;
    if (date.year < 1 || week < 1 || week > weeks || day < 1 || day > 7)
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
