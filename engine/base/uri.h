#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace gatewalk::uri {

/// Percent-encodes all but letters, digits and `/-._~`.
std::string encodePath(std::string_view path);
/// The same for one part of a path or of a query, so also the slash.
std::string encodeComponent(std::string_view text);
/// The `file:` URI of an absolute path.
std::string fromPath(std::string_view path);
/// The path of a `file:` URI on this machine; nothing for any other URI.
std::optional<std::string> toPath(std::string_view uri);

} // namespace gatewalk::uri
