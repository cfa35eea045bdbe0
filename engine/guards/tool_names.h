#pragma once

#include <optional>
#include <span>
#include <string>

namespace gatewalk::guards {

/// The one tool that a name which is not among `tools` most likely meant. Nothing if it could be two.
std::optional<std::string> suggestTool(std::string_view name, std::span<const std::string> tools);

/// The order of definitions, which stays the same however tools were found, so that a model's prompt cache holds.
bool isListedBefore(std::string_view left, std::string_view right);

} // namespace gatewalk::guards
