#pragma once

#include <cstdint>

namespace gatewalk::syntax {

/// Byte offsets into a `Source`; `end` is the first byte after the range.
struct Range {
    uint32_t begin = 0;
    uint32_t end = 0;

    constexpr uint32_t size() const { return end - begin; }
    /// Whether a cursor at `offset` touches the range, at either end too.
    constexpr bool touches(uint32_t offset) const { return begin <= offset && offset <= end; }
    constexpr bool contains(Range other) const { return begin <= other.begin && other.end <= end; }
    constexpr bool operator==(const Range&) const = default;
};

} // namespace gatewalk::syntax
