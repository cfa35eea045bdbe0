#pragma once

#include <memory>
#include <memory_resource>
#include <span>
#include <string_view>
#include <type_traits>
#include <vector>

namespace gatewalk::syntax {

/// Memory for the nodes of one tree, all released together.
class Arena {
public:
    template <class T>
    T* make() {
        return new (allocate<T>(1)) T{};
    }

    template <class T>
    std::span<const T> copy(const std::vector<T>& items) {
        return {clone(items.data(), items.size()), items.size()};
    }

    std::string_view copy(std::string_view text) { return {clone(text.data(), text.size()), text.size()}; }

private:
    template <class T>
    T* allocate(size_t count) {
        static_assert(std::is_trivially_destructible_v<T>);
        return static_cast<T*>(m_memory.allocate(count * sizeof(T), alignof(T)));
    }

    template <class T>
    const T* clone(const T* items, size_t count) {
        T* copied = allocate<T>(count);
        std::uninitialized_copy_n(items, count, copied);
        return copied;
    }

    std::pmr::monotonic_buffer_resource m_memory{4096};
};

} // namespace gatewalk::syntax
