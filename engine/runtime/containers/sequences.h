#pragma once

// What lists and tuples share. Comparing an item can change a list, so each function reads the items afresh as it goes.

#include "runtime/containers/list.h"
#include "runtime/containers/slice.h"
#include "runtime/containers/tuple.h"
#include "runtime/str.h"

#include <optional>

namespace gatewalk::runtime {

inline Values itemsOf(List* list) {
    return list->items.span();
}
inline Values itemsOf(Tuple* tuple) {
    return tuple->items();
}

template <class Sequence>
Value compareSequences(CompareOp op, Value self, Value other);
/// Where `item` first stands, from `begin` up to `end`.
template <class Sequence>
std::optional<size_t> findItem(Sequence* sequence, Value item, size_t begin = 0, size_t end = SIZE_MAX);
/// `findItem` with the arguments of the `index` method.
template <class Sequence>
std::optional<size_t> findItem(Args args);
template <class Sequence>
Value countItem(Args args);
/// The reprs of the items, between commas.
template <class Sequence>
void appendItems(StrBuilder& out, Sequence* sequence);
template <class Sequence>
Value nextOfSequence(Value sequence, size_t& position) {
    const Values items = itemsOf(sequence.to<Sequence>());
    return position < items.size() ? items[position++] : kAbsent;
}

/// `out` has room for `bounds.count` items.
void copySlice(Values items, const SliceBounds& bounds, Value* out);
/// Fills `out`, whose size is a multiple of that of `items`.
void copyRepeated(Values items, std::span<Value> out);
/// The count in `sequence * count`, if it is an integer.
std::optional<size_t> repeatCount(Value count);

} // namespace gatewalk::runtime
