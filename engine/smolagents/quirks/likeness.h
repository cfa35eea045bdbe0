#pragma once

// What can be said of values without running any of the program's code.

#include "runtime/value.h"

namespace gatewalk::smolagents {

using namespace runtime;

/// Whether two values are known to be the same.
bool areAlike(Value left, Value right);

/// A digest of plain data, at a bounded cost. Two values that differ within that bound have different ones.
class ValueDigest {
public:
    void add(Value value);
    void add(uint64_t number);

    uint64_t digest() const { return m_digest; }
    /// Something was too large to look through, or is an object of which only the class was seen.
    bool isPartial() const { return m_isPartial; }

private:
    void addItems(Values items);

    uint64_t m_digest = 0;
    size_t m_itemsLeft = 256;
    bool m_isPartial = false;
};

/// Whether two values have the same fingerprint.
bool lookAlike(Value left, Value right);

/// Whether an operator such as `+=` changes the value itself.
bool changesInPlace(Value value);

/// Whether `str` gives a text with the executor's module in it, or the value is such a text.
bool showsExecutorName(Value value);

} // namespace gatewalk::smolagents
