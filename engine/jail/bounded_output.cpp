#include "jail/bounded_output.h"

#include "base/utf8.h"

#include <fmt/core.h>

#include <cerrno>

#include <unistd.h>

namespace gatewalk::jail {

void BoundedOutput::append(std::string_view bytes) {
    m_totalBytes += bytes.size();
    const size_t room = m_maxBytes == 0 ? bytes.size() : std::min(bytes.size(), m_maxBytes / 2 - m_head.size());
    m_head += bytes.substr(0, room);
    m_tail += bytes.substr(room);
    if (m_tail.size() / 2 > m_maxBytes)
        m_tail.erase(0, m_tail.size() - m_maxBytes);
}

bool BoundedOutput::readFrom(int descriptor) {
    // A bounded number of reads, so that a fast writer cannot keep the caller from its deadline.
    char chunk[65536];
    for (int reads = 0; reads < 32; ++reads) {
        const ssize_t count = read(descriptor, chunk, sizeof chunk);
        if (count <= 0)
            return count < 0 && (errno == EAGAIN || errno == EINTR);
        append({chunk, static_cast<size_t>(count)});
    }
    return true;
}

std::string BoundedOutput::text() const {
    if (!isCut())
        return utf8::validText(m_head + m_tail);
    std::string_view head = m_head;
    std::string_view tail = std::string_view(m_tail).substr(m_tail.size() - (m_maxBytes - m_head.size()));
    for (size_t back = 1; back < utf8::kMaxBytes && back <= head.size(); ++back) {
        if (utf8::width(head[head.size() - back]) > back) {
            head.remove_suffix(back);
            break;
        }
    }
    for (size_t i = 1; i < utf8::kMaxBytes && !tail.empty() && utf8::isContinuation(tail.front()); ++i)
        tail.remove_prefix(1);
    return fmt::format("{}\n... {} bytes left out ...\n{}", utf8::validText(head),
                       m_totalBytes - head.size() - tail.size(), utf8::validText(tail));
}

} // namespace gatewalk::jail
