#pragma once

#include "modules/support.h"
#include "modules/time/calendar.h"

namespace gatewalk::modules::time {

/// A `timedelta`.
struct Delta : Object {
    static Type kType;
    /// Raises OverflowError.
    static Delta* make(Microseconds total, Type* type = &kType);

    Microseconds total() const { return Microseconds{days} * kDay + int64_t{seconds} * kSecond + microseconds; }

    int32_t days = 0;
    int32_t seconds = 0;
    int32_t microseconds = 0;
};

extern Type DateType;
extern Type DateTimeType;
extern Type TimeType;
extern Type TzInfoType;
extern Type TimeZoneType;

/// The fields that `date`, `time`, `datetime` or a subclass has, in the order of its constructor.
std::span<int Fields::* const> fieldsOf(const Type* type);

/// A `date`, `time` or `datetime`. The fields that its type lacks keep their defaults.
struct Moment : Object, Fields {
    /// Checks the fields and the zone.
    static Moment* make(Type* type, const Fields& fields, Value zone = kNone, int fold = 0);
    /// The same, but a subclass is called, so that its own `__new__` runs.
    static Value construct(Type* type, const Fields& fields, Value zone = kNone, int fold = 0);

    bool hasDate() const { return type->nativeBase != &TimeType; }
    bool hasTime() const { return type->nativeBase != &DateType; }
    /// What the zone's `utcoffset`, `dst` or `tzname` says of this moment, checked. None without a zone.
    Value askZone(Str* question);
    std::optional<int64_t> offset();
    /// Keeps the type and the zone. Raises OverflowError.
    Value shifted(Microseconds change) const;

    Value zone = kNone;
    int fold = 0;
};

// zones.cpp
/// `timezone.utc`.
Value utc();
/// `timezone(offset, name)`; the name may be absent.
Value makeTimeZone(int64_t offset, Value name = kAbsent);
/// "+05:30", with seconds and microseconds only where there are any.
std::string formatOffset(int64_t offset, std::string_view separator);
void checkZone(Value zone);

// moment_text.cpp
Str* reprMoment(Value self);
Str* strMoment(Value self);
Value isoFormat(Args args);
Value formatMoment(Args args);
Value fromIsoFormat(Args args);

} // namespace gatewalk::modules::time
