#pragma once

// Backslash escapes, for string literals and for the `unicode_escape` codec.

#include <optional>
#include <string_view>

namespace gatewalk::syntax {

struct Escape {
    /// The bytes that it takes. What is no escape takes only its backslash, and stands for that.
    size_t size = 0;
    /// None for a line continuation, or with a fault.
    std::optional<char32_t> character;
    /// CPython's reason why it has no value.
    const char* fault = nullptr;
};

/// Reads the escape that `text` starts with.
Escape readEscape(std::string_view text);

} // namespace gatewalk::syntax
