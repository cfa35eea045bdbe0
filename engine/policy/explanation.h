#pragma once

// What to tell a person about a block or a quirk, besides its message. Every front shows the same notes.

#include "policy/block.h"

namespace gatewalk::policy {

struct Note {
    /// "rule", "fix", "warning" and the like.
    std::string label;
    std::string text;
};
using Notes = std::vector<Note>;

/// The rule and where it was set, the fix and what else it admits, its danger, and the rewrite.
Notes explain(const Block& block);
/// What Python does in place of the quirk with this id.
Notes explainQuirk(std::string_view id);
/// "did you mean 'a' or 'b'?"; empty without suggestions.
std::string didYouMean(const std::vector<std::string>& suggestions);

} // namespace gatewalk::policy
