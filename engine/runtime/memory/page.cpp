#include "runtime/memory/page.h"

#include <algorithm>
#include <bit>
#include <mutex>
#include <sys/mman.h>

namespace gatewalk::runtime {
namespace {

static_assert(sizeof(Page) <= Page::kHeaderSize);

class PagePool {
public:
    void* take() {
        const std::lock_guard lock(m_mutex);
        if (m_spareCount > 0)
            return m_spare[--m_spareCount];
        if (m_fresh == m_freshEnd && !mapChunk())
            return nullptr;
        m_fresh += Page::kSize;
        return m_fresh - Page::kSize;
    }

    void give(void* page) {
        const std::lock_guard lock(m_mutex);
        if (m_spareCount < m_spare.size())
            m_spare[m_spareCount++] = page;
        else
            munmap(page, Page::kSize);
    }

private:
    static constexpr size_t kChunkSize = 64 * Page::kSize;
    static constexpr size_t kMaxSpare = 2048;

    bool mapChunk() {
        void* mapped =
            mmap(nullptr, kChunkSize + Page::kSize, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
        if (mapped == MAP_FAILED)
            return false;
        const size_t lead = -reinterpret_cast<uintptr_t>(mapped) % Page::kSize;
        m_fresh = static_cast<std::byte*>(mapped) + lead;
        m_freshEnd = m_fresh + kChunkSize;
        if (lead > 0)
            munmap(mapped, lead);
        munmap(m_freshEnd, Page::kSize - lead);
        return true;
    }

    std::mutex m_mutex;
    std::byte* m_fresh = nullptr;
    std::byte* m_freshEnd = nullptr;
    size_t m_spareCount = 0;
    std::array<void*, kMaxSpare> m_spare{};
};

constinit PagePool pool;

} // namespace

Page* Page::acquire(size_t cellSize, Heap::Contents contents) {
    void* memory = pool.take();
    if (!memory)
        return nullptr;
    return new (memory) Page{.cellSize = static_cast<uint32_t>(cellSize),
                             .cellCount = static_cast<uint32_t>((kSize - kHeaderSize) / cellSize),
                             .reciprocal = (uint64_t{1} << 32U) / cellSize + 1,
                             .contents = contents};
}

void Page::release(Page* page) {
    setPoisoned(page, kSize, false);
    pool.give(page);
}

size_t Page::findMark(size_t index, bool wanted) const {
    while (index < cellCount) {
        const uint64_t word = (wanted ? marks[index / 64] : ~marks[index / 64]) >> (index % 64);
        if (word != 0)
            return std::min<size_t>(index + std::countr_zero(word), cellCount);
        index = (index / 64 + 1) * 64;
    }
    return cellCount;
}

size_t Page::markedCount() const {
    size_t count = 0;
    for (const uint64_t word : marks)
        count += word != 0 ? std::popcount(word) : 0;
    return count;
}

} // namespace gatewalk::runtime
