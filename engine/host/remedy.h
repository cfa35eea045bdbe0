#pragma once

#include <string>

namespace gatewalk::host {

/// What the user can do about an import that nothing could serve, such as "install it with ...".
std::string remedyFor(std::string_view module);

} // namespace gatewalk::host
