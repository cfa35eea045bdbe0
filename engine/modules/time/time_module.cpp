#include "modules/native_modules.h"
#include "modules/support.h"
#include "modules/time/c_time.h"
#include "runtime/outside.h"

#include <cmath>

namespace gatewalk::modules {
namespace {

using namespace time;
using enum Outside::Clock;

template <Outside::Clock Which>
Value nanoseconds(Args) {
    return outside().nanoseconds(Which);
}

template <Outside::Clock Which>
Value seconds(Args) {
    return static_cast<double>(outside().nanoseconds(Which)) / 1e9;
}

Value sleep(Args args) {
    const double count = secondsArgument(args[0]);
    if (count < 0)
        raise(ValueError, "sleep length must be non-negative");
    outside().sleep(count);
    return kNone;
}

/// The timestamp, or else now. `zone` is the name that it is to give UTC.
std::tm momentAt(Value timestamp, const char* zone) {
    std::tm moment = brokenDownAt(std::floor(secondsArgument(timestamp.isGiven() ? timestamp : seconds<Wall>({}))));
    moment.tm_zone = zone;
    return moment;
}

std::tm fromTuple(Value value, std::string_view function) {
    auto* tuple = value.as<Tuple>();
    if (!tuple)
        raise(TypeError, "Tuple or struct_time argument required");
    if (tuple->size() != 9)
        raise(TypeError, "{}(): illegal time tuple argument", function);
    const auto field = [tuple](size_t index) {
        const int64_t number = toInt64(tuple->at(index));
        // Well within an int, so that no sum of fields overflows.
        if (std::abs(number / 2) > INT32_MAX / 4)
            raise(OverflowError, "signed integer is {}", number > 0 ? "greater than maximum" : "less than minimum");
        return static_cast<int>(number);
    };
    const Value zone = findAttribute(value, "tm_zone"_s);
    return {.tm_sec = field(5),
            .tm_min = field(4),
            .tm_hour = field(3),
            .tm_mday = field(2),
            .tm_mon = field(1) - 1,
            .tm_year = field(0) - 1900,
            .tm_wday = (field(6) + 1) % 7,
            .tm_yday = field(7) - 1,
            .tm_isdst = field(8),
            .tm_zone = zone.as<Str>() && zone.to<Str>()->view() == "GMT" ? "GMT" : nullptr};
}

/// The given tuple or else now, fit to be formatted. A zero stands for the first month or day.
std::tm toFormat(Value value, std::string_view function) {
    std::tm moment = value.isAbsent() ? momentAt(kNone, "UTC") : fromTuple(value, function);
    const auto require = [](std::string_view name, int& field, int least, int most, bool mayBeZero = false) {
        field += mayBeZero && field == least - 1;
        if (field < least || field > most)
            raise(ValueError, "{} out of range", name);
    };
    require("month", moment.tm_mon, 0, 11, true);
    require("day of month", moment.tm_mday, 1, 31, true);
    require("hour", moment.tm_hour, 0, 23);
    require("minute", moment.tm_min, 0, 59);
    require("seconds", moment.tm_sec, 0, 61);
    require("day of week", moment.tm_wday, 0, 6);
    require("day of year", moment.tm_yday, 0, 365, true);
    return moment;
}

Value format(Args args) {
    const Str* pattern = strArgument(args[0], "strftime", "1");
    return formatTime(pattern->view(), toFormat(args[1], "strftime"));
}

Value makeTimestamp(Args args) {
    std::tm moment = fromTuple(args[0], "mktime");
    return static_cast<double>(timegm(&moment));
}

constinit NativeFunction functions[] = {
    function("asctime", "tuple=None, /",
             [](Args args) -> Value { return formatPlainly(toFormat(args[0], "asctime")); }),
    function("ctime", "seconds=None, /", [](Args args) -> Value { return formatPlainly(momentAt(args[0], "UTC")); }),
    function("gmtime", "seconds=None, /", [](Args args) { return makeStructTime(momentAt(args[0], "GMT")); }),
    function("localtime", "seconds=None, /", [](Args args) { return makeStructTime(momentAt(args[0], "UTC")); }),
    function("mktime", "tuple, /", makeTimestamp),
    function("monotonic", "", seconds<Monotonic>),
    function("monotonic_ns", "", nanoseconds<Monotonic>),
    function("perf_counter", "", seconds<Monotonic>),
    function("perf_counter_ns", "", nanoseconds<Monotonic>),
    function("process_time", "", seconds<Monotonic>),
    function("process_time_ns", "", nanoseconds<Monotonic>),
    function("thread_time", "", seconds<Monotonic>),
    function("thread_time_ns", "", nanoseconds<Monotonic>),
    function("sleep", "seconds, /", sleep),
    function("strftime", "format, tuple=None, /", format),
    function("time", "", seconds<Wall>),
    function("time_ns", "", nanoseconds<Wall>),
};

void populate(Module* module) {
    for (Str* name : {"timezone"_s, "altzone"_s, "daylight"_s})
        module->set(name, 0);
    module->set("tzname"_s, Tuple::of({"UTC"_s, "UTC"_s}));
}

} // namespace

ModuleDefinition timeModule() {
    return {"time", inModule("time", functions), populate};
}

} // namespace gatewalk::modules
