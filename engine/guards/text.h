#pragma once

#include <string>
#include <string_view>

namespace gatewalk::guards {

/// Lowers ASCII letters only, as schemes, host names and programs' names need.
std::string lowerAscii(std::string_view text);
/// In quotes for a message, on one line, and cut if it is long.
std::string quote(std::string_view text);

} // namespace gatewalk::guards
