#pragma once

// The slow path of `NativeFunction::invoke`.

#include "runtime/native.h"

namespace gatewalk::runtime {

/// Raises TypeError unless the first argument suits the method as its `self` or `cls`.
void checkSelf(const NativeFunction& function, Args args);
/// Puts each keyword in its place and runs the code, or raises TypeError.
Value bindAndRun(const NativeFunction& function, Args args);

} // namespace gatewalk::runtime
