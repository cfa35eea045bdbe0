#pragma once

#include "runtime/native.h"

#include <algorithm>

namespace gatewalk::runtime {

/// For types that share members: each needs a table of its own, since a member knows its owner.
template <size_t First, size_t Second>
constexpr std::array<NativeFunction, First + Second> joined(const std::array<NativeFunction, First>& first,
                                                            const std::array<NativeFunction, Second>& second) {
    std::array<NativeFunction, First + Second> all{};
    std::copy(second.begin(), second.end(), std::copy(first.begin(), first.end(), all.begin()));
    return all;
}

} // namespace gatewalk::runtime
