#pragma once

#include "runtime/memory/page.h"

#include <span>
#include <vector>

namespace gatewalk::runtime {

/// A cell too big for a page, from calloc.
struct LargeCell {
    std::byte* start;
    size_t size;
    Heap::Contents contents;
    bool isMarked = false;
};

/// One collection's search for the cells that can still be reached.
class Marker {
public:
    /// Clears all marks, and sorts `largeCells`.
    Marker(std::span<Page* const> pages, std::span<LargeCell> largeCells);

    /// Marks all that the words in this memory lead to.
    void markFrom(const void* start, size_t bytes);
    /// False only for an unmarked cell of this heap.
    bool survives(const void* address) const;

private:
    Page* pageAt(uintptr_t address) const;
    LargeCell* largeCellAt(uintptr_t address) const;
    void visit(uintptr_t address);
    void schedule(const void* start, size_t bytes);

    /// An open hash table, by address.
    std::vector<Page*> m_pages;
    std::span<LargeCell> m_largeCells;
    uintptr_t m_lowest = UINTPTR_MAX;
    uintptr_t m_highest = 0;
    std::vector<std::span<const uintptr_t>> m_unscanned;
};

} // namespace gatewalk::runtime
