#pragma once

// Each class of a library has a mirror here, with the same name and bases, and a method that forwards to the worker for
// each of its own. A handle is an instance of the mirror. So operators, protocols, `except` and their errors need no
// code for handles: they work as for any class.

#include "host/objects.h"

namespace gatewalk::host {

/// Makes the mirror that the worker describes as [number, name, qualified name, module, bases, names, is hashable].
void defineMirror(Objects& objects, Value definition);

} // namespace gatewalk::host
