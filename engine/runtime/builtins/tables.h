#pragma once

// The parts that builtins.cpp puts together.

#include "runtime/type.h"

namespace gatewalk::runtime {

/// all, any, max, min, sorted, sum.
NativeTable reductionBuiltins();
/// aiter, anext, iter, next.
NativeTable iteratorBuiltins();

extern Type EnumerateType;
extern Type FilterType;
extern Type MapType;
extern Type ReversedType;
extern Type ZipType;

} // namespace gatewalk::runtime
