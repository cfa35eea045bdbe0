#pragma once

#include <string_view>

namespace gatewalk {

/// The JSON library parses any depth, but then copies, compares and prints by recursion.
constexpr int kMaxJsonNesting = 200;

/// Asked before parsing JSON that comes from outside.
constexpr bool nestsTooDeeply(std::string_view json) {
    int depth = 0;
    bool isInString = false;
    for (size_t i = 0; i < json.size() && depth <= kMaxJsonNesting; ++i) {
        const char c = json[i];
        if (c == '"')
            isInString = !isInString;
        else if (isInString)
            i += c == '\\' ? 1 : 0;
        else
            depth += c == '[' || c == '{' ? 1 : (c == ']' || c == '}' ? -1 : 0);
    }
    return depth > kMaxJsonNesting;
}

} // namespace gatewalk
