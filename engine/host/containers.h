#pragma once

// The mutable containers that cross by value, seen as flat lists of their contents.

#include "runtime/str.h"
#include "runtime/type.h"
#include "runtime/vector.h"

namespace gatewalk::host {

/// "list", "Counter" and so on; null unless `value` is such a container or derives from one.
runtime::Str* containerTag(runtime::Value value);
/// A new, empty container. `option` is a deque's length or a defaultdict's factory. Absent if the tag is not a
/// container's.
runtime::Value makeContainer(std::string_view tag, runtime::Value option);
runtime::Value optionOf(runtime::Value container);

/// A dict gives its keys and values in turn.
runtime::Vector<runtime::Value> contentsOf(runtime::Value container);
void fill(runtime::Value container, runtime::Values contents);

/// Whether it is one of the classes that have a tag.
bool isContainerClass(const runtime::Type* type);
/// Whether the value's own class has a tag, so that it is no instance of a subclass.
bool isPlainContainer(runtime::Value value);

// For twins. These run none of a subclass's methods, and a bytearray's contents are one bytes object.

runtime::Vector<runtime::Value> contentsOfTwin(runtime::Value container);
runtime::Value optionOfTwin(runtime::Value container, runtime::Type* base);
bool twinHolds(runtime::Value container, runtime::Values contents);
/// A set of numbers gets the order of `contents`, in a table of `slots`, if it could have had that order.
void fillTwin(runtime::Value container, runtime::Values contents, size_t slots = 0);

} // namespace gatewalk::host
