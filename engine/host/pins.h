#pragma once

// `np.sqrt(x)` in a loop would take two requests for each turn: one for the attribute, and one for the call. So an
// attribute of a module that a step reads again and again is *pinned*: the engine keeps its value. The worker then
// checks at each of its messages that the module still has that value. If not, it sends the note ["unpin"], which drops
// all pins.

#include "host/objects.h"

namespace gatewalk::host {

class Pins {
public:
    /// Absent if the worker has to be asked.
    Value find(runtime::Module* module, runtime::Str* name) const;
    /// Counts a reading. True once it is worth asking the worker to watch the attribute.
    bool count(runtime::Module* module, runtime::Str* name);
    void add(runtime::Module* module, runtime::Str* name, Value value);
    void clear();

private:
    struct Roots : runtime::Object {
        /// Both map a module's name to a dict by the attribute's name.
        runtime::Dict* values;
        runtime::Dict* readings;
    };
    /// Kept alive by the runtime's module states.
    Roots* m_roots = nullptr;
};

} // namespace gatewalk::host
