#pragma once

// Floats and complex numbers, for the code that works with more than one number type.

#include "runtime/numbers/numbers.h"

#include <optional>

namespace gatewalk::runtime {

/// An instance of a subclass of float.
struct FloatInstance : Object {
    double number = 0;
};

/// The value of a float or of an instance of a subclass; nothing for any other.
inline std::optional<double> floatOf(Value value) {
    if (value.isFloat())
        return value.asFloat();
    if (value.isObject() && value.asObject()->type->nativeBase == &FloatType)
        return value.to<FloatInstance>()->number;
    return std::nullopt;
}

/// The same, but it also converts an integer.
std::optional<double> realOf(Value value);
/// What `toDouble` gives, or nothing where that raises TypeError.
std::optional<double> findDouble(Value value);

/// `base ** exponent`, which may be complex.
Value floatPower(double base, double exponent);
/// `round(number, digits)`.
double roundFloat(double number, int64_t digits);

struct ComplexParts {
    double real = 0;
    double imaginary = 0;
};

struct Complex : Object {
    static constexpr Type& kType = ComplexType;
    ComplexParts parts;
};

/// As the cmath module converts: a complex, something with `__complex__`, or what `toDouble` takes.
ComplexParts toComplex(Value value);
Value complexPower(ComplexParts base, ComplexParts exponent);
/// `divisor` is not zero.
ComplexParts complexQuotient(ComplexParts dividend, ComplexParts divisor);

} // namespace gatewalk::runtime
