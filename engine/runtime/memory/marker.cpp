#include "runtime/memory/marker.h"

#include <algorithm>
#include <bit>

namespace gatewalk::runtime {
namespace {

/// Pages are mostly neighbours, and so are their slots. An odd step still visits every slot.
constexpr size_t kProbeStep = 7;

uintptr_t addressOf(const void* pointer) {
    return reinterpret_cast<uintptr_t>(pointer);
}

} // namespace

Marker::Marker(std::span<Page* const> pages, std::span<LargeCell> largeCells)
    : m_pages(std::bit_ceil(4 * pages.size() + 1)), m_largeCells(largeCells) {
    const auto cover = [this](const void* start, size_t bytes) {
        m_lowest = std::min(m_lowest, addressOf(start));
        m_highest = std::max(m_highest, addressOf(start) + bytes);
    };
    for (Page* page : pages) {
        page->marks = {};
        cover(page, Page::kSize);
        size_t slot = addressOf(page) / Page::kSize;
        while (m_pages[slot & (m_pages.size() - 1)])
            slot += kProbeStep;
        m_pages[slot & (m_pages.size() - 1)] = page;
    }
    std::ranges::sort(largeCells, {}, &LargeCell::start);
    for (LargeCell& cell : largeCells) {
        cell.isMarked = false;
        cover(cell.start, cell.size);
    }
}

inline Page* Marker::pageAt(uintptr_t address) const {
    for (size_t slot = address / Page::kSize;; slot += kProbeStep) {
        Page* page = m_pages[slot & (m_pages.size() - 1)];
        if (!page || address - addressOf(page) < Page::kSize)
            return page;
    }
}

LargeCell* Marker::largeCellAt(uintptr_t address) const {
    const auto after = std::ranges::upper_bound(m_largeCells, address, {},
                                                [](const LargeCell& cell) { return addressOf(cell.start); });
    if (after == m_largeCells.begin())
        return nullptr;
    LargeCell& cell = after[-1];
    return address - addressOf(cell.start) < cell.size ? &cell : nullptr;
}

inline void Marker::schedule(const void* start, size_t bytes) {
    __builtin_prefetch(start);
    m_unscanned.emplace_back(static_cast<const uintptr_t*>(start), bytes / sizeof(uintptr_t));
}

inline void Marker::visit(uintptr_t address) {
    if (Page* page = pageAt(address)) {
        const size_t index = page->indexAt(address);
        if (index >= page->cellCount || page->isMarked(index))
            return;
        page->mark(index);
        if (page->contents == Heap::Contents::Pointers)
            schedule(page->cell(index), page->cellSize);
    } else if (LargeCell* cell = largeCellAt(address); cell && !cell->isMarked) {
        cell->isMarked = true;
        if (cell->contents == Heap::Contents::Pointers)
            schedule(cell->start, cell->size);
    }
}

void Marker::markFrom(const void* start, size_t bytes) {
    // A long array is scanned a piece at a time, which keeps the work list short.
    constexpr size_t kPiece = 512;
    const uintptr_t lowest = m_lowest;
    const uintptr_t extent = m_highest > lowest ? m_highest - lowest : 0;
    schedule(start, bytes);
    while (!m_unscanned.empty()) {
        std::span<const uintptr_t> words = m_unscanned.back();
        if (words.size() > kPiece) {
            m_unscanned.back() = words.subspan(kPiece);
            words = words.first(kPiece);
        } else {
            m_unscanned.pop_back();
        }
        for (const uintptr_t *word = words.data(), *end = word + words.size(); word != end; ++word) {
            if (*word - lowest < extent)
                visit(*word);
        }
    }
}

bool Marker::survives(const void* address) const {
    if (const Page* page = pageAt(addressOf(address)))
        return page->isMarked(page->indexAt(addressOf(address)));
    const LargeCell* cell = largeCellAt(addressOf(address));
    return !cell || cell->isMarked;
}

} // namespace gatewalk::runtime
