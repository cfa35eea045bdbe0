#pragma once

#include "syntax/source.h"

#include <optional>

namespace gatewalk::syntax {

/// The tree of a source can take a hundred times its size.
constexpr size_t kMaxSourceBytes = size_t{8} << 20U;
constexpr std::string_view kSourceTooLarge = "the code is larger than 8 MB";

/// Why `bytes` is not a text that can be read, such as "it is a binary file, not text"; nothing if it is one.
std::optional<std::string> whyNotText(std::string_view bytes);

/// Reads a UTF-8 file, or standard input for "-", and drops a byte order mark. Throws `files::FileError`.
Source readSourceFile(const std::string& path);

} // namespace gatewalk::syntax
