#pragma once

#include "runtime/type.h"

namespace gatewalk::runtime {

/// Its bounds are exact integers of any size.
struct Range : Object {
    static Type kType;
    static Range* make(Value start, Value stop, Value step);

    Value start;
    Value stop;
    Value step;
    Value length;
};

/// Iterates over a range whose bounds fit 64 bits.
struct RangeIterator : Object {
    static Type kType;

    Value advance() {
        if (remaining == 0)
            return kAbsent;
        --remaining;
        const int64_t item = next;
        // The step past the last item may wrap round.
        next = static_cast<int64_t>(static_cast<uint64_t>(next) + step);
        return item;
    }

    int64_t next = 0;
    int64_t step = 0;
    int64_t remaining = 0;
};

} // namespace gatewalk::runtime
