#pragma once

#include "modules/re/pattern_source.h"

#include <cstdint>
#include <vector>

namespace gatewalk::modules::re {

enum Flag : uint32_t {
    kTemplate = 1,
    kIgnoreCase = 2,
    kLocale = 4,
    kMultiline = 8,
    kDotAll = 16,
    kUnicode = 32,
    kVerbose = 64,
    kDebug = 128,
    kAscii = 256,
};

struct Translation {
    /// In PCRE2's syntax, for UTF-8 subjects.
    std::string wide;
    /// For subjects with one byte a character. Nothing if `wide` must serve for those too.
    std::optional<std::string> narrow;
    uint32_t flags = 0; ///< With those that the pattern sets itself.
    size_t groupCount = 0;
    std::vector<std::pair<std::string, size_t>> groupNames;
    std::vector<size_t> closingOrder; ///< The groups, by the place of their closing parenthesis.
};

/// Checks a Python pattern and rewrites it so that PCRE2 gives it Python's meaning. Throws `PatternError`.
Translation translate(std::string_view pattern, bool isBytes, uint32_t flags);

} // namespace gatewalk::modules::re
