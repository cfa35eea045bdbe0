#include "base/environment.h"

#include <cstdlib>

namespace gatewalk::environment {

std::string variable(const char* name, std::string_view otherwise) {
    const char* value = std::getenv(name);
    return std::string(value && *value ? value : otherwise);
}

std::string home() {
    const std::string folder = variable("HOME");
    return folder.starts_with('/') ? folder : "";
}

std::string expandHome(std::string path) {
    if (const std::string folder = home(); !folder.empty() && (path == "~" || path.starts_with("~/")))
        path.replace(0, 1, folder);
    return path;
}

} // namespace gatewalk::environment
