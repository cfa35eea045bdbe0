#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace gatewalk::runtime {

/// What a step prints. Beyond the limit it keeps the head and the tail, in bounded memory.
class Output {
public:
    /// In code points; 0 keeps everything.
    explicit Output(size_t limit = 0) : m_limit(limit) {}

    void append(std::string_view text);
    /// With smolagents' marker in place of what was dropped.
    std::string text() const;
    /// In code points, counting what was dropped.
    size_t length() const { return m_length; }
    bool isTruncated() const { return m_limit != 0 && m_length > m_limit; }

private:
    size_t m_limit;
    size_t m_length = 0;
    std::string m_head;
    std::string m_tail;
};

/// `text` cut as `Output` cuts.
std::string truncated(std::string_view text, size_t limit);

} // namespace gatewalk::runtime
