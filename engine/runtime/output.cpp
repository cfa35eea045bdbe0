#include "runtime/output.h"

#include <fmt/core.h>

namespace gatewalk::runtime {

std::string Output::text() const {
    const size_t limit = m_ends.limit();
    return m_ends.text(fmt::format("\n..._This content has been truncated to stay below {} characters_...\n", limit),
                       limit - limit / 2);
}

std::string truncated(std::string_view text, size_t limit) {
    Output output(limit);
    output.append(text);
    return output.text();
}

} // namespace gatewalk::runtime
