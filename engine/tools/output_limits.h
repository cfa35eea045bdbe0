#pragma once

#include "policy/policy.h"

#include <deque>

namespace gatewalk::tools {

/// A text of any length, of which only what `text` shows is kept. Lengths count code points.
class ClippedText {
public:
    explicit ClippedText(size_t limit) : m_limit(limit) {}

    /// Bytes may end inside a character. Those that are not UTF-8 become U+FFFD.
    void appendBytes(std::string_view bytes);
    /// `other` has the same limit.
    void append(ClippedText other);

    bool isEmpty() const { return m_length == 0 && m_unfinished.empty(); }
    bool isBlank() const { return m_isBlank && m_unfinished.empty(); }
    /// All of it if it is within the limit, and otherwise its two ends around a marker.
    std::string text() const;

private:
    void push(char32_t character);
    void decode(std::string_view bytes);

    size_t m_limit;
    uint64_t m_length = 0;
    bool m_isBlank = true;
    std::u32string m_head;
    std::deque<char32_t> m_tail;
    std::string m_unfinished;
};

/// A result that is too long for a model is saved in the workspace, and gives way to its path, size and start.
std::string withinLimit(const policy::Policy& policy, std::string_view tool, std::string text);

} // namespace gatewalk::tools
