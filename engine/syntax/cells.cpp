#include "syntax/cells.h"

#include "base/strings.h"

namespace gatewalk::syntax {

std::vector<Range> cells(const Source& source) {
    std::vector<Range> found;
    Range cell;
    bool hasCode = false;
    for (uint32_t line = 1; line <= source.lineCount(); ++line) {
        const std::string_view text = source.lineText(line);
        if (text.starts_with("# %%") || text.starts_with("#%%")) {
            if (hasCode)
                found.push_back(cell);
            cell = source.lineRange(line);
            hasCode = false;
        } else if (const std::string_view content = strings::trim(text); !content.empty()) {
            cell.end = source.lineRange(line).end;
            hasCode |= !content.starts_with('#');
        }
    }
    if (hasCode)
        found.push_back(cell);
    return found;
}

} // namespace gatewalk::syntax
