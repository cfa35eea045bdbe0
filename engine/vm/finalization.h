#pragma once

// CPython closes a generator the moment that its last reference goes, which runs its `finally` blocks and `__exit__`
// methods. A collector cannot tell that moment, and not the same one in each run. So there are two cases:
//
//  1. A generator that is made for one loop or built-in, and that nothing else can hold, is *owned*: the compiled code
//     closes it on every way out (compiler/ownership.cpp).
//  2. Any other that waits inside a clean-up block must still be within reach of a variable when the step ends.
//     Otherwise it was dropped, and the step ends with "Gatewalk lacks ...".

#include "vm/generator.h"

namespace gatewalk::vm {

/// Whether closing a generator that waits at `node` would run code of the user's.
bool isInsideCleanUp(const syntax::Node& node);

/// Notes a generator that has just started and whose code `cleansUp`.
void watchUntilFinished(Generator* generator);
/// Stops watching the generators that `globals` no longer lead to. Returns one of them that had clean-up left, or null.
Generator* takeDroppedGenerators(Machine& machine, Module* globals);
[[noreturn]] void refuseDropped(const Generator& generator);

} // namespace gatewalk::vm
