#pragma once

// Arithmetic on integers of any size. Each argument satisfies `isInteger`, and each result is an exact int.

#include "runtime/numbers/numbers.h"
#include "runtime/str.h"

#include <optional>

namespace gatewalk::runtime::integer {

/// The value as an exact int: a bool or an instance of a subclass loses its type.
Value exact(Value number);
/// An exact int as an instance of `type`, which is int or a subclass.
Value withType(Value number, Type* type);
Value fromUnsigned(uint64_t number);
/// Truncates. Raises for NaN and the infinities.
Value fromDouble(double number);
/// From 64-bit words, least significant first.
Value fromWords(std::span<const uint64_t> words, bool negative = false);
/// Word number `index` of the absolute value.
uint64_t wordAt(Value number, size_t index);

int sign(Value number);
size_t bitLength(Value number);
size_t bitCount(Value number);
int64_t hash(Value number);
/// Below, at or above zero.
int order(Value left, Value right);
/// Exact. `right` is not NaN.
int order(Value left, double right);

/// Rounds to nearest. Raises OverflowError.
double toDouble(Value number);
/// The absolute value times 2^`exponent`, rounded to nearest; infinite if too large. `inexact` says that the true
/// value lies a little above `number`, which then has more bits than a double.
double scaledToDouble(Value number, int64_t exponent, bool inexact = false);

Value negate(Value number);
Value absolute(Value number);
Value add(Value left, Value right);
Value subtract(Value left, Value right);
Value multiply(Value left, Value right);

struct Division {
    Value quotient;
    Value remainder;
};
/// Rounds towards minus infinity. `right` is not zero.
Division divide(Value left, Value right);
/// Correctly rounded. `right` is not zero.
double trueDivide(Value left, Value right);
/// `exponent` is not negative.
Value power(Value base, Value exponent);
Value powerModulo(Value base, Value exponent, Value modulus);
Value shiftLeft(Value number, size_t bits);
Value shiftRight(Value number, size_t bits);
/// `op` is And, Or or Xor.
Value bitwise(BinaryOp op, Value left, Value right);

Value gcd(Value left, Value right);
/// `number` is not negative.
Value squareRoot(Value number);
Value factorial(uint64_t number);
/// `n` is not negative.
Value binomial(Value n, uint64_t k);

/// Appends the digits of the absolute value, in lower case. Raises ValueError beyond Python's limit on digits, unless
/// `limited` is false.
void appendDigits(StrBuilder& out, Value number, int base, bool limited = true);
/// With its sign.
void appendDecimal(StrBuilder& out, Value number);
/// `int(text, base)` for ASCII text; absent if it is not a number.
Value parse(std::string_view text, int base);

} // namespace gatewalk::runtime::integer
