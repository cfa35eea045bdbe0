#include "modules/time/c_time.h"

#include "modules/support.h"
#include "runtime/numbers/real.h"

#include <clocale>
#include <cmath>

namespace gatewalk::modules::time {

double secondsArgument(Value value) {
    const double count = toDouble(floatOf(value) ? value : toInteger(value));
    if (std::isnan(count))
        raise(ValueError, "Invalid value NaN (not a number)");
    return count;
}

std::tm brokenDownAt(double timestamp) {
    const bool fits = std::abs(timestamp) < 0x1p63;
    const auto whole = static_cast<std::time_t>(fits ? timestamp : 0);
    std::tm moment{};
    if (!fits || !gmtime_r(&whole, &moment))
        raise(OverflowError, "timestamp out of range for platform time_t");
    return moment;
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

} // namespace gatewalk::modules::time
