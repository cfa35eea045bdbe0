#pragma once

#include <cstddef>
#include <optional>
#include <vector>

namespace gatewalk::guards {

struct ToolConcurrency {
    bool isReadOnly = false;
    /// It always runs alone.
    bool isExclusive = false;
    /// If set, this decides whether the tool may run beside others, instead of `isReadOnly`.
    std::optional<bool> concurrencySafe;

    bool isConcurrencySafe() const { return !isExclusive && concurrencySafe.value_or(isReadOnly); }
};

/// The calls from `begin` up to `end`, which may run at once.
struct Batch {
    size_t begin = 0;
    size_t end = 0;
};

/// Given whether each call is safe, joins neighbours that are, and leaves every other call alone.
std::vector<Batch> planBatches(const std::vector<bool>& isSafe, bool allowsConcurrency);

} // namespace gatewalk::guards
