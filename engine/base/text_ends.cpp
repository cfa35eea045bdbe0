#include "base/text_ends.h"

#include "base/utf8.h"

namespace gatewalk {

void TextEnds::append(std::string_view text) {
    const size_t added = utf8::length(text);
    const size_t headLimit = m_limit / 2;
    const size_t headRoom = m_length < headLimit ? headLimit - m_length : 0;
    const size_t forHead = added <= headRoom ? text.size() : utf8::offsetOf(text, headRoom);
    m_head += text.substr(0, forHead);
    m_length += added;

    const size_t tailLimit = m_limit - headLimit;
    text.remove_prefix(forHead);
    m_tail += added > tailLimit ? utf8::last(text, tailLimit) : text;
    if (m_tail.size() / utf8::kMaxBytes > m_limit)
        m_tail.erase(0, m_tail.size() - utf8::last(m_tail, tailLimit).size());
}

void TextEnds::append(const TextEnds& other) {
    const size_t total = m_length + other.m_length;
    append(other.m_head);
    append(other.m_tail);
    m_length = total;
}

std::string TextEnds::text(std::string_view marker, size_t tailLength) const {
    return isCut() ? std::string(m_head).append(marker).append(utf8::last(m_tail, tailLength)) : m_head + m_tail;
}

} // namespace gatewalk
