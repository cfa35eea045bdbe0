#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace gatewalk::agent {

struct ReplyCode {
    /// The reply without the model's private thinking, and without any observation that it made up after its code.
    std::string reply;
    /// All its Python blocks, joined.
    std::optional<std::string> code;
    /// The last of them has no end.
    bool isUnclosed = false;
};

/// Takes fences marked as Python and `<code>` tags; failing those, unmarked fences, or a reply that is nothing but
/// code.
ReplyCode findCode(std::string_view reply);

} // namespace gatewalk::agent
