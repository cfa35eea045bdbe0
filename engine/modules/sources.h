#pragma once

#include <span>
#include <string_view>

namespace gatewalk::modules {

/// A file under resources/modules, compiled into the program by packaging/cmake/EmbedModules.cmake.
struct Source {
    /// As library code imports it: "modules.collections.counter".
    std::string_view name;
    std::string_view text;
};

std::span<const Source> sources();

} // namespace gatewalk::modules
