#pragma once

// Wording that the errors of Python functions and of native ones share.

#include <string_view>
#include <vector>

namespace gatewalk::runtime {

/// The ending of a noun that follows `count`.
constexpr const char* plural(size_t count) {
    return count == 1 ? "" : "s";
}

/// `kind` is "positional" or "keyword-only".
[[noreturn]] void raiseMissingArguments(std::string_view function, std::string_view kind,
                                        const std::vector<std::string_view>& names);

} // namespace gatewalk::runtime
