#pragma once

#include <string>
#include <string_view>

namespace gatewalk::environment {

/// `otherwise` if it is not set, or is empty.
std::string variable(const char* name, std::string_view otherwise = {});

/// Empty unless HOME is an absolute path.
std::string home();
/// With that folder in place of a `~` that is the path's first part.
std::string expandHome(std::string path);

} // namespace gatewalk::environment
