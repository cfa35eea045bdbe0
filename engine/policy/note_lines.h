#pragma once

#include "policy/explanation.h"

namespace gatewalk::policy {

/// Plain text to append to a message: each note as "label: text", after a line break and `indent`.
inline std::string noteLines(const Notes& notes, const std::string& indent = {}) {
    std::string text;
    for (const Note& note : notes)
        text += '\n' + indent + note.label + ": " + note.text;
    return text;
}

} // namespace gatewalk::policy
