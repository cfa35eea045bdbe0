#pragma once

// Tools are plain functions, yet models write `asyncio.gather(fetch(a), fetch(b))` as if they were not. The code around
// a call shows which it meant.

#include "runtime/place.h"

namespace gatewalk::interpreter {

/// Whether the value of the call at `place` is awaited or handed to `asyncio`: at once, or through a list or a
/// variable.
bool isAwaited(runtime::Place place);

} // namespace gatewalk::interpreter
