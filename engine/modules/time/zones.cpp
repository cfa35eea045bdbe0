#include "modules/time/datetime.h"

namespace gatewalk::modules::time {
namespace {

struct TimeZone : Object {
    static constexpr Type& kType = TimeZoneType;

    int64_t offset = 0;
    Value name;
};

TimeZone* newZone(int64_t offset, Value name) {
    auto* zone = make<TimeZone>();
    zone->offset = offset;
    zone->name = name;
    return zone;
}

bool isWithinADay(const Delta* offset) {
    return offset->total() > -kDay && offset->total() < kDay;
}

int64_t checkedOffset(const Delta* offset) {
    if (!isWithinADay(offset))
        raise(ValueError,
              "offset must be a timedelta strictly between -timedelta(hours=24) and timedelta(hours=24), not {}.",
              repr(Delta::make(offset->total()))->view());
    return static_cast<int64_t>(offset->total());
}

Moment* momentToConvert(Args args) {
    if (!hasType(args[1], DateTimeType))
        raise(TypeError, "fromutc: argument must be a datetime");
    if (!args[1].to<Moment>()->zone.is(args[0]))
        raise(ValueError, "fromutc: dt.tzinfo is not self");
    return args[1].to<Moment>();
}

Microseconds requiredAnswer(Value moment, Str* question) {
    const Value answer = hasType(moment, DateTimeType) ? moment.to<Moment>()->askZone(question) : kNone;
    if (answer.isNone())
        raise(ValueError, "fromutc: non-None {}() result required", question->view());
    return answer.to<Delta>()->total();
}

/// Moves to the zone's standard time, and then by the daylight saving that applies there.
Value fromUtc(Args args) {
    Moment* moment = momentToConvert(args);
    const Microseconds offset = requiredAnswer(moment, "utcoffset"_s);
    const Value standard = moment->shifted(offset - requiredAnswer(moment, "dst"_s));
    const Microseconds saving = requiredAnswer(standard, "dst"_s);
    return standard.to<Moment>()->shifted(saving);
}

template <StrLiteral Name>
Value leftToSubclass(Args) {
    raise(NotImplementedError, "a tzinfo subclass must implement {}()", Name.bytes);
}

constinit NativeFunction tzInfoMembers[] = {
    constructor("*args, **kwargs", [](Args args) -> Value { return make<Object>(args.self<Type>()); }),
    method("dst", "dt, /", leftToSubclass<"dst">),
    method("tzname", "dt, /", leftToSubclass<"tzname">),
    method("utcoffset", "dt, /", leftToSubclass<"utcoffset">),
    method("fromutc", "dt, /", fromUtc),
    method("__copy__", "", returnSelf),
    method("__deepcopy__", "memo, /", returnSelf),
};

Value newTimeZone(Args args) {
    if (!args[1].as<Delta>())
        raise(TypeError, "timezone() argument 1 must be datetime.timedelta, not {}",
              args[1].isNone() ? "None" : typeName(args[1]));
    return makeTimeZone(checkedOffset(args[1].to<Delta>()),
                        args[2].isAbsent() ? kAbsent : strArgument(args[2], "timezone", "2"));
}

Str* nameOf(Value self) {
    const auto* zone = self.to<TimeZone>();
    return zone->name.isPresent() ? zone->name.to<Str>()
                                  : Str::make(zone->offset == 0 ? "UTC" : "UTC" + formatOffset(zone->offset, ":"));
}

Str* reprZone(Value self) {
    if (self.is(utc()))
        return "datetime.timezone.utc"_s;
    const auto* zone = self.to<TimeZone>();
    StrBuilder out;
    out << "datetime.timezone(" << repr(Delta::make(zone->offset));
    if (zone->name.isPresent())
        out << ", " << repr(zone->name);
    return (out << ')').build();
}

Value compareZones(CompareOp op, Value self, Value other) {
    return isEquality(op) && other.as<TimeZone>()
               ? holds(op, self.to<TimeZone>()->offset != other.to<TimeZone>()->offset)
               : kNotImplemented;
}

Value answer(Args args, std::string_view question, Value result) {
    if (!args[1].isNone() && !hasType(args[1], DateTimeType))
        raise(TypeError, "{}(dt) argument must be a datetime instance or None, not {}", question, typeName(args[1]));
    return result;
}

constinit NativeFunction timeZoneMembers[] = {
    constructor("offset, name=None", newTimeZone),
    method("dst", "dt, /", [](Args args) { return answer(args, "dst", kNone); }),
    method("tzname", "dt, /", [](Args args) { return answer(args, "tzname", nameOf(args[0])); }),
    method("utcoffset", "dt, /",
           [](Args args) { return answer(args, "utcoffset", Delta::make(args.self<TimeZone>()->offset)); }),
    method("fromutc", "dt, /", [](Args args) { return momentToConvert(args)->shifted(args.self<TimeZone>()->offset); }),
};

void populateTimeZone(Dict* attributes) {
    attributes->set("utc"_s, utc());
    attributes->set("min"_s, makeTimeZone(60 * kSecond - kDay));
    attributes->set("max"_s, makeTimeZone(kDay - 60 * kSecond));
}

} // namespace

Type TzInfoType{{.name = "datetime.tzinfo", .members = tzInfoMembers}};

Type TimeZoneType{{
    .name = "datetime.timezone",
    .base = &TzInfoType,
    .slots = {.repr = reprZone,
              .str = nameOf,
              .hash = [](Value self) { return hashInt(self.to<TimeZone>()->offset); },
              .compare = compareZones},
    .members = timeZoneMembers,
    .populate = populateTimeZone,
    .isFinal = true,
}};

Value utc() {
    Value& zone = moduleState("datetime.utc"_s);
    if (zone.isAbsent())
        zone = newZone(0, kAbsent);
    return zone;
}

Value makeTimeZone(int64_t offset, Value name) {
    return offset == 0 && name.isAbsent() ? utc() : newZone(checkedOffset(Delta::make(offset)), name);
}

std::string formatOffset(int64_t offset, std::string_view separator) {
    const Fields clock = Fields::at(kDay + std::abs(offset));
    std::string text = fmt::format("{}{:02}{}{:02}", offset < 0 ? '-' : '+', clock.hour, separator, clock.minute);
    if (clock.second != 0 || clock.microsecond != 0)
        text += fmt::format("{}{:02}", separator, clock.second);
    return clock.microsecond == 0 ? text : fmt::format("{}.{:06}", text, clock.microsecond);
}

void checkZone(Value zone) {
    if (!zone.isNone() && !hasType(zone, TzInfoType))
        raise(TypeError, "tzinfo argument must be None or of a tzinfo subclass, not type '{}'", typeName(zone));
}

Value Moment::askZone(Str* question) {
    const Value result = zone.isNone() ? kNone : callMethod(zone, question, {hasDate() ? this : kNone});
    if (result.isNone())
        return result;
    if (question->view() == "tzname") {
        if (!result.as<Str>())
            raise(TypeError, "tzinfo.tzname() must return None or a string, not '{}'", typeName(result));
    } else if (const Delta* delta = result.as<Delta>(); !delta) {
        raise(TypeError, "tzinfo.{}() must return None or timedelta, not '{}'", question->view(), typeName(result));
    } else if (!isWithinADay(delta)) {
        raise(ValueError, "offset must be a timedelta strictly between -timedelta(hours=24) and timedelta(hours=24).");
    }
    return result;
}

std::optional<int64_t> Moment::offset() {
    if (const TimeZone* fixed = zone.exactly<TimeZone>())
        return fixed->offset;
    const Value delta = askZone("utcoffset"_s);
    return delta.isNone() ? std::nullopt : std::optional(static_cast<int64_t>(delta.to<Delta>()->total()));
}

} // namespace gatewalk::modules::time
