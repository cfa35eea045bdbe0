#include "lsp/embedded_code.h"

#include "base/strings.h"

namespace gatewalk::lsp {

using transcript::MappedText;

std::vector<MappedText> pythonFences(const std::string& markdown) {
    const MappedText whole(markdown, 0);
    std::vector<MappedText> fences;
    // Empty outside a fence.
    std::string_view opening;
    size_t indentation = 0;
    bool isPython = false;
    for (std::string_view rest = whole.text(); !rest.empty();) {
        const std::string_view line = rest.substr(0, strings::before(rest, "\n").size() + 1);
        rest.remove_prefix(line.size());
        const std::string_view text = strings::trimStart(line, " \t");
        if (opening.empty() && (text.starts_with("```") || text.starts_with("~~~"))) {
            opening = text.substr(0, text.find_first_not_of(text[0]));
            indentation = line.size() - text.size();
            const std::string_view language =
                strings::leadingWord(strings::trimStart(text.substr(opening.size()), " {"));
            isPython = language == "py" || language == "python" || language == "python3" || language == "Python";
            if (isPython)
                fences.emplace_back();
        } else if (!opening.empty() && text.starts_with(opening)) {
            opening = {};
        } else if (!opening.empty() && isPython) {
            fences.back().append(whole, line.substr(std::min(indentation, line.size() - text.size())));
        }
    }
    std::erase_if(fences, [](const MappedText& fence) { return fence.empty() || fence.text().starts_with(">>>"); });
    return fences;
}

std::string withoutMagics(const std::string& cell) {
    std::string code = cell;
    for (const std::string_view line : strings::lines(cell)) {
        if (!line.empty() && (cell.starts_with("%%") || line.starts_with('%') || line.starts_with('!')))
            code.replace(line.data() - cell.data(), line.size(), line.size(), '#');
    }
    return code;
}

} // namespace gatewalk::lsp
