#pragma once

// The mutable containers that cross by value, seen as flat lists of their contents.

#include "runtime/str.h"
#include "runtime/vector.h"

namespace gatewalk::host {

/// "list", "Counter" and so on; null unless `value` is such a container or derives from one.
runtime::Str* containerTag(runtime::Value value);
/// A new, empty one. `option` is a deque's length or a defaultdict's factory. Absent if the tag is not a container's.
runtime::Value makeContainer(std::string_view tag, runtime::Value option);
runtime::Value optionOf(runtime::Value container);

/// A dict gives its keys and values in turn.
runtime::Vector<runtime::Value> contentsOf(runtime::Value container);
/// Whether it holds these very objects.
bool holds(runtime::Value container, runtime::Values contents);
void fill(runtime::Value container, runtime::Values contents);

} // namespace gatewalk::host
