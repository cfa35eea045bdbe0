#pragma once

// numpy's int64, float64 and bool cross by value. They are instances of their mirrors like any handle, but the worker
// keeps nothing for them, and their plain arithmetic is done here. Whatever could overflow, warn or fail is asked.

#include "host/objects.h"
#include "runtime/numbers/real.h"

namespace gatewalk::host {

/// An instance of a library's class that the worker does not know: a scalar, or a row (rows.h).
struct Unnumbered : runtime::FloatInstance {
    /// A scalar's number. Absent for a row.
    Value plain;
};

/// Null unless `value` is one.
const Unnumbered* asUnnumbered(Value value);

/// From the worker's note: ["scalars", the classes of int64, float64 and bool].
void defineScalars(ObjectTable& objects, Value note);
bool areScalarsDefined();

/// `number` is an int of 64 bits, a float or a bool. Absent if it is not, or if the classes are not defined.
Value makeScalar(Value number);
/// Absent unless `value` is a scalar.
Value numberInScalar(Value value);

/// Gives an absent value if the worker has to be asked after all. `other` is absent for a method without an argument.
using ScalarMethod = Value (*)(Value self, Value other);
/// Null for a method that only the worker can answer.
ScalarMethod findScalarMethod(std::string_view name);
/// As numpy shows it by default.
runtime::Str* showScalar(Value scalar, bool isRepr);

} // namespace gatewalk::host
