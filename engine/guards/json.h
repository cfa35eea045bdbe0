#pragma once

#include <nlohmann/json_fwd.hpp>

#include <string>
#include <string_view>

namespace gatewalk::guards {

/// Keeps the order of keys, which in a schema is that of the parameters.
using Json = nlohmann::ordered_json;

/// Strict JSON. The result `is_discarded()` if the text is not that, or is nested too deeply to handle.
Json parseJson(std::string_view text);
/// Bytes that are not UTF-8 become U+FFFD.
std::string dumpJson(const Json& value);

/// Null if `object` is not one, or lacks the key; so lookups can be chained.
const Json& memberOf(const Json& object, std::string_view key);
/// Empty unless the member is a string.
std::string textOf(const Json& object, std::string_view key);

} // namespace gatewalk::guards
