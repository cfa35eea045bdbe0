#pragma once

#include "base/clipped_text.h"

#include <vector>

namespace gatewalk::backends {

/// Output that reports cut into parts. A report is a mark and the rest of its line.
class MarkedStream {
public:
    /// Marks after the first `maxReports` are only output.
    MarkedStream(std::string mark, size_t maxReports, size_t maxPartChars);

    void append(std::string_view bytes);
    /// The stream has ended.
    void finish();

    const std::vector<std::string>& reports() const { return m_reports; }
    /// What came before the report with this index, and after the one before it.
    std::string part(size_t index) const { return index < m_parts.size() ? m_parts[index].text() : ""; }

private:
    std::string m_mark;
    size_t m_maxReports;
    size_t m_maxPartChars;
    /// What may be the start of a mark, or else of a report.
    std::string m_pending;
    bool m_isInReport = false;
    std::vector<std::string> m_reports;
    std::vector<ClippedText> m_parts;
};

} // namespace gatewalk::backends
