#pragma once

#include "modules/support.h"

namespace gatewalk::modules::collections {

extern Type DefaultDictType;
extern Type DequeType;
extern Type OrderedDictType;

/// `count_elements(counter, iterable)`, for Counter.
Value countElements(Args args);
/// `tuple_field(index)`: the descriptor of a named tuple's field.
Value makeTupleField(Args args);

} // namespace gatewalk::modules::collections
