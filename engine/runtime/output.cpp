#include "runtime/output.h"

#include "base/utf8.h"

#include <fmt/core.h>

namespace gatewalk::runtime {
namespace {

std::string_view lastCodePoints(std::string_view text, size_t count) {
    size_t start = text.size();
    while (count > 0 && start > 0)
        count -= !utf8::isContinuation(text[--start]);
    return text.substr(start);
}

} // namespace

void Output::append(std::string_view text) {
    const size_t added = utf8::length(text);
    const size_t headLimit = m_limit / 2;
    if (m_limit == 0 || m_length + added <= headLimit) {
        m_head += text;
    } else {
        const size_t forHead = m_length < headLimit ? utf8::offsetOf(text, headLimit - m_length) : 0;
        m_head += text.substr(0, forHead);
        text.remove_prefix(forHead);
        const size_t tailLimit = m_limit - headLimit;
        const size_t mostBytes = tailLimit * utf8::kMaxBytes;
        m_tail += text.size() > mostBytes ? lastCodePoints(text, tailLimit) : text;
        if (m_tail.size() > 2 * mostBytes)
            m_tail.erase(0, m_tail.size() - lastCodePoints(m_tail, tailLimit).size());
    }
    m_length += added;
}

std::string Output::text() const {
    if (!isTruncated())
        return m_head + m_tail;
    return fmt::format("{}\n..._This content has been truncated to stay below {} characters_...\n{}", m_head, m_limit,
                       lastCodePoints(m_tail, m_limit - m_limit / 2));
}

std::string truncated(std::string_view text, size_t limit) {
    Output output(limit);
    output.append(text);
    return output.text();
}

} // namespace gatewalk::runtime
