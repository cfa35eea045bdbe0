#pragma once

#include <string>

namespace gatewalk {

/// 32 hex digits that nobody can guess.
std::string randomHex();

} // namespace gatewalk
