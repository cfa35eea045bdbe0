#include "guards/tool_names.h"

#include "base/strings.h"
#include "base/utf8.h"

#include <algorithm>

namespace gatewalk::guards {
namespace {

using Key = std::u32string;

Key keyOf(std::string_view name) {
    Key key;
    const std::string lower = strings::lowerAscii(name);
    for (size_t at = 0; at < lower.size();) {
        const bool counts = strings::isWordByte(lower[at]) && lower[at] != '_';
        if (const char32_t codePoint = utf8::decode(lower, at); counts)
            key += codePoint;
    }
    return key;
}

bool isOneEditApart(std::u32string_view left, std::u32string_view right) {
    for (; !left.empty() && !right.empty() && left.front() == right.front(); right.remove_prefix(1))
        left.remove_prefix(1);
    for (; !left.empty() && !right.empty() && left.back() == right.back(); right.remove_suffix(1))
        left.remove_suffix(1);
    const bool isSwap = left.size() == 2 && right.size() == 2 && left[0] == right[1] && left[1] == right[0];
    return isSwap || std::max(left.size(), right.size()) == 1;
}

} // namespace

std::optional<std::string> suggestTool(std::string_view name, std::span<const std::string> tools) {
    constexpr size_t kShortestForTypos = 4;
    const Key key = keyOf(name);
    std::vector<std::string> same;
    std::vector<std::string> close;
    for (const std::string& tool : tools) {
        if (!key.empty() && keyOf(tool) == key)
            same.push_back(tool);
        else if (key.size() >= kShortestForTypos && isOneEditApart(keyOf(tool), key))
            close.push_back(tool);
    }
    const std::vector<std::string>& best = same.empty() ? close : same;
    return best.size() == 1 ? std::optional(best.front()) : std::nullopt;
}

bool isListedBefore(std::string_view left, std::string_view right) {
    return std::pair(left.starts_with("mcp_"), left) < std::pair(right.starts_with("mcp_"), right);
}

} // namespace gatewalk::guards
