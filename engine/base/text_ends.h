#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace gatewalk {

/// The start and the end of a text that may grow without end, in bounded memory. Lengths count code points.
class TextEnds {
public:
    /// 0 keeps everything.
    explicit TextEnds(size_t limit) : m_limit(limit != 0 ? limit : SIZE_MAX) {}

    void append(std::string_view text);
    /// `other` has the same limit.
    void append(const TextEnds& other);

    size_t limit() const { return m_limit; }
    /// Counting what was dropped.
    size_t length() const { return m_length; }
    bool isCut() const { return m_length > m_limit; }
    /// All of it if it is within the limit. Otherwise half the limit, `marker`, and the last `tailLength` code points,
    /// which are no more than the other half.
    std::string text(std::string_view marker, size_t tailLength) const;

private:
    size_t m_limit;
    size_t m_length = 0;
    std::string m_head;
    /// It is cut only now and then, so it can hold more than is shown.
    std::string m_tail;
};

} // namespace gatewalk
