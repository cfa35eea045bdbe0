#include "lsp/dap/library_objects.h"

#include "base/strings.h"
#include "replay/comparison.h"

#include <fmt/core.h>

namespace gatewalk::dap {
namespace {

using Part = LibraryObjects::Part;
using Cells = std::vector<std::string>;

constexpr size_t kLongestPart = 200;

std::vector<Part> cellsOf(const Cells& headings, const Cells& row) {
    std::vector<Part> cells;
    for (size_t column = 1; column < std::min(headings.size(), row.size()); ++column)
        cells.push_back({headings[column], row[column]});
    return cells;
}

std::vector<Part> rowsOf(const std::vector<Cells>& table) {
    std::vector<Part> rows;
    const bool isOneColumn = table[0].size() <= 2;
    for (size_t row = 1; row < table.size(); ++row) {
        std::string summary;
        for (const Part& cell : cellsOf(table[0], table[row])) {
            if (summary.size() <= kLongestPart)
                summary += isOneColumn ? cell.value
                                       : fmt::format("{}{}={}", summary.empty() ? "" : ", ", cell.name, cell.value);
        }
        rows.push_back(
            {table[row].empty() ? "" : table[row][0], replay::excerpt(summary, kLongestPart), isOneColumn ? 0 : row});
    }
    return rows;
}

std::vector<Part> attributesOf(debug::ScratchCopy& scratch, const std::string& owner) {
    std::vector<Part> attributes;
    for (const std::string& name : scratch.namesIn(owner)) {
        if (name.starts_with('_'))
            continue;
        const debug::Contents value = scratch.contentsOf({0, fmt::format("({}).{}", owner, name)});
        if (!value.failed && !strings::contains(value.type, "method") && !strings::contains(value.type, "function"))
            attributes.push_back({name, replay::excerpt(value.text, kLongestPart)});
    }
    return attributes;
}

} // namespace

std::vector<Part> LibraryObjects::partsOf(const debug::Debugger& debugger, const debug::ValuePath& path, size_t row) {
    debug::ScratchCopy& scratch =
        m_scratches.try_emplace(path.frame, debugger.program(), debugger.snapshot().position, path.frame).first->second;
    const auto [known, isNew] = m_contents.try_emplace({path.frame, path.root, path.parts});
    if (isNew)
        known->second = scratch.contentsOf(path);
    const debug::Contents& contents = known->second;
    if (!contents.table.empty())
        return row == 0 ? rowsOf(contents.table) : cellsOf(contents.table[0], contents.table.at(row));
    return !contents.failed && path.parts.empty() ? attributesOf(scratch, path.root)
                                                  : std::vector<Part>{{"text", contents.text}};
}

void LibraryObjects::forget() {
    m_scratches.clear();
    m_contents.clear();
}

} // namespace gatewalk::dap
