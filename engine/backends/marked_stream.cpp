#include "backends/marked_stream.h"

namespace gatewalk::backends {
namespace {

constexpr size_t kMaxReportBytes = size_t{16} << 20U;

} // namespace

MarkedStream::MarkedStream(std::string mark, size_t maxReports, size_t maxPartChars)
    : m_mark(std::move(mark)), m_maxReports(maxReports), m_maxPartChars(maxPartChars),
      m_parts{ClippedText(maxPartChars)} {}

void MarkedStream::append(std::string_view bytes) {
    m_pending += bytes;
    for (;;) {
        if (m_isInReport) {
            const size_t end = m_pending.find('\n');
            if (end == std::string::npos)
                return m_pending.resize(std::min(m_pending.size(), kMaxReportBytes));
            m_reports.push_back(m_pending.substr(0, end));
            m_pending.erase(0, end + 1);
            m_parts.emplace_back(m_maxPartChars);
        }
        const size_t mark = m_reports.size() < m_maxReports ? m_pending.find(m_mark) : std::string::npos;
        m_isInReport = mark != std::string::npos;
        const size_t output = m_isInReport ? mark : m_pending.size() - std::min(m_pending.size(), m_mark.size());
        m_parts.back().append(std::string_view(m_pending).substr(0, output));
        m_pending.erase(0, output + (m_isInReport ? m_mark.size() : 0));
        if (!m_isInReport)
            return;
    }
}

void MarkedStream::finish() {
    if (!m_isInReport)
        m_parts.back().append(m_pending);
    m_pending.clear();
}

} // namespace gatewalk::backends
