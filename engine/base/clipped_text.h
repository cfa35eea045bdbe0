#pragma once

#include "base/text_ends.h"

#include <string>
#include <string_view>

namespace gatewalk {

/// Keeps the start and the end of a stream of bytes, however long it gets. Lengths count code points.
class ClippedText {
public:
    /// 0 keeps everything.
    explicit ClippedText(size_t limit = 0) : m_ends(limit) {}

    /// `bytes` may end inside a character. Those that are not UTF-8 become U+FFFD.
    void append(std::string_view bytes);
    /// `other` has the same limit.
    void append(ClippedText other);

    bool isEmpty() const { return m_ends.length() == 0 && m_unfinished.empty(); }
    bool isBlank() const { return m_isBlank && m_unfinished.empty(); }
    /// All of it if it is within the limit, and otherwise its two ends around a marker.
    std::string text() const;

private:
    void appendValid(std::string_view text);
    void finishCharacter();

    TextEnds m_ends;
    bool m_isBlank = true;
    std::string m_unfinished;
};

/// `bytes` as a `ClippedText` shows them.
std::string clipped(std::string_view bytes, size_t limit);

} // namespace gatewalk
