#pragma once

#include "runtime/type.h"

namespace gatewalk::runtime {

struct List : Object {
    static Type kType;

    /// Takes over `items`.
    static List* make(Vector<Value> items = {}) {
        auto* list = runtime::make<List>();
        list->items = items;
        return list;
    }
    static List* copyOf(Values items) { return make(Vector<Value>(items)); }

    void extend(Value iterable);

    Vector<Value> items;
};

/// Sorts as `list.sort` does. `key` may be absent or None.
void sortValues(std::span<Value> items, Value key = kAbsent, bool reverse = false);

} // namespace gatewalk::runtime
