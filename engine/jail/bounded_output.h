#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace gatewalk::jail {

/// Keeps the start and the end of a stream of bytes, however long it gets.
class BoundedOutput {
public:
    /// 0 keeps everything.
    explicit BoundedOutput(size_t maxBytes = 0) : m_maxBytes(maxBytes) {}

    void append(std::string_view bytes);
    /// Reads what has arrived on a descriptor that does not block. False at its end.
    bool readFrom(int descriptor);

    uint64_t totalBytes() const { return m_totalBytes; }
    bool isCut() const { return m_maxBytes != 0 && m_totalBytes > m_maxBytes; }
    /// Valid UTF-8, with a line in place of what was left out.
    std::string text() const;

private:
    size_t m_maxBytes;
    uint64_t m_totalBytes = 0;
    std::string m_head;
    std::string m_tail;
};

} // namespace gatewalk::jail
