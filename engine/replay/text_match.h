#pragma once

// Whether one text of a rerun is the recorded one, under the tolerances that apply to it.

#include "base/regex.h"
#include "replay/tolerance.h"

#include <optional>

namespace gatewalk::replay {

/// In the rerun's text, it stands for any text at all.
constexpr char kAnyText = '\x1f';

struct TextRules {
    /// The tolerances that may be applied. Only those that rewrite the text have an effect here.
    Tolerances allowed;
    std::vector<Regex> cutMarks;
};

/// The tolerances without which the two would differ, or nothing if they differ even so.
std::optional<Tolerances> matchText(std::string_view recorded, std::string_view replayed, const TextRules& rules);

std::string withoutSpace(std::string_view text);
/// `<Box object at 0x7f3a>` as `<Box object at 0x>`.
std::string withoutAddresses(std::string_view text);
/// Whether only floats differ, and those by no more than rounding could make them.
bool differsOnlyInLastDigits(std::string_view left, std::string_view right);

} // namespace gatewalk::replay
