#pragma once

#include "modules/support.h"

namespace gatewalk::modules::math {

[[noreturn]] void domainError();
[[noreturn]] void rangeError();
/// Sets `pi`, `e`, `tau`, `inf` and `nan`.
void addConstants(Module* module);
/// `isclose`, given the distance between two unequal numbers, the larger of their sizes, and the call's arguments.
bool isWithinTolerance(double distance, double size, Args args);

// whole_numbers.cpp
Value factorial(Args args);
Value combinations(Args args);
Value permutations(Args args);
Value greatestCommonDivisor(Args args);
Value leastCommonMultiple(Args args);
Value wholeSquareRoot(Args args);

// sums.cpp
Value exactSum(Args args);
Value product(Args args);
Value sumOfProducts(Args args);
Value hypotenuse(Args args);
Value distance(Args args);

} // namespace gatewalk::modules::math
