#pragma once

#include "runtime/containers/dict.h"
#include "runtime/containers/tuple.h"

namespace gatewalk::runtime {

enum class DictPart : uint8_t { Keys, Values, Items };

/// `dict.keys()` and its like.
Value makeDictView(Dict* dict, DictPart part);

struct DictIterator : Object {
    static Type kItemsType;
    static DictIterator* make(Dict* dict, DictPart part, bool isReversed = false);

    /// Null at the end. Raises if the dict has changed.
    const Dict::Entry* advance();

    /// Null once exhausted.
    Dict* dict = nullptr;
    size_t position = 0;
    uint32_t size = 0;
    uint32_t remaining = 0;
    bool isReversed = false;
};

} // namespace gatewalk::runtime
