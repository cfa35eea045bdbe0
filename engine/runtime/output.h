#pragma once

#include "base/text_ends.h"

#include <string>
#include <string_view>

namespace gatewalk::runtime {

/// What a step prints. Beyond the limit it keeps the head and the tail, in bounded memory.
class Output {
public:
    /// In code points; 0 keeps everything.
    explicit Output(size_t limit = 0) : m_ends(limit) {}

    void append(std::string_view text) { m_ends.append(text); }
    /// With smolagents' marker in place of what was dropped.
    std::string text() const;
    /// In code points, counting what was dropped.
    size_t length() const { return m_ends.length(); }
    bool isTruncated() const { return m_ends.isCut(); }

private:
    TextEnds m_ends;
};

/// `text` cut as `Output` cuts.
std::string truncated(std::string_view text, size_t limit);

} // namespace gatewalk::runtime
