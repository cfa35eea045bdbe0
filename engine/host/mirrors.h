#pragma once

// Each class of a library has a mirror here, with the same name and bases, and a method that forwards to the worker for
// each of its own. A handle is an instance of the mirror. So operators, protocols, `except` and their errors need no
// code for handles: they work as for any class.

#include "host/objects.h"
#include "host/twins.h"

namespace gatewalk::host {

/// A method of a handle, read without asking the worker: it is looked up when it is used, which saves a round trip.
struct DeferredMethod : runtime::Object {
    static runtime::Type kType;

    Value handle;
    runtime::Str* name = nullptr;
};

/// Makes the mirror that the worker describes as
/// ["class", number, name, qualified name, module, name in messages, bases, members, is hashable, methods, is sealed].
void defineMirror(ObjectTable& objects, Twins& twins, Value definition);
/// Takes ["fields", the number of a named tuple's class, their names]. A handle has the items, so they need no message.
void defineFields(ObjectTable& objects, Value note);

} // namespace gatewalk::host
