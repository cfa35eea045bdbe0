#pragma once

#include "syntax/range.h"

#include <string>

namespace gatewalk::syntax {

/// Replaces a range of a text.
struct TextEdit {
    Range range;
    std::string text;

    std::string appliedTo(std::string original) const { return original.replace(range.begin, range.size(), text); }
};

} // namespace gatewalk::syntax
