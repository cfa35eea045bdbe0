#include "replay/tables.h"

#include "base/regex.h"
#include "base/strings.h"

#include <algorithm>

namespace gatewalk::replay {

namespace {

using Cells = std::vector<std::string_view>;
using Rows = std::vector<Cells>;

constexpr std::string_view kLeftOut = "...";

Cells cellsOf(std::string_view line) {
    Cells words;
    while (!(line = strings::trimStart(line)).empty()) {
        words.push_back(line.substr(0, line.find_first_of(strings::kWhitespace)));
        line.remove_prefix(words.back().size());
    }
    return words;
}

bool isContinued(const Cells& heading) {
    return !heading.empty() && heading.back() == "\\";
}

/// The lines as words, with each block that continues a table joined to the rows above it.
Rows rowsOf(std::string_view text) {
    Rows all;
    for (const std::string_view line : strings::lines(text))
        all.push_back(cellsOf(line));
    Rows rows;
    for (auto line = all.begin(); line != all.end();) {
        const size_t heading = rows.size();
        const auto end = isContinued(*line) ? std::find(line, all.end(), Cells()) : line + 1;
        rows.insert(rows.end(), line, end);
        const auto height = end - line;
        for (line = end; isContinued(rows[heading]) && all.end() - line > height; line += height + 1) {
            rows[heading].pop_back();
            for (ptrdiff_t i = 0; i < height; ++i) {
                Cells& row = rows[heading + i];
                const Cells& more = line[i + 1];
                // Each block repeats the row's label.
                const bool hasLabel = i > 0 && !more.empty() && !row.empty() && more[0] == row[0];
                row.insert(row.end(), more.begin() + hasLabel, more.end());
            }
        }
    }
    std::erase(rows, Cells());
    return rows;
}

/// Where `...` stands for columns in either row, cuts both rows down to the first and last cells that both show.
void keepSharedEnds(Cells& one, Cells& other) {
    if (std::ranges::count(one, kLeftOut) + std::ranges::count(other, kLeftOut) == 0)
        return;
    const auto shown = [](auto begin, auto end) { return std::find(begin, end, kLeftOut) - begin; };
    const ptrdiff_t head = std::min(shown(one.begin(), one.end()), shown(other.begin(), other.end()));
    const ptrdiff_t tail = std::min(shown(one.rbegin(), one.rend()), shown(other.rbegin(), other.rend()));
    for (Cells* row : {&one, &other}) {
        if (head + tail <= std::ssize(*row))
            row->erase(row->begin() + head, row->end() - tail);
    }
}

std::string spellRows(const Rows& rows) {
    std::string text;
    for (const Cells& row : rows) {
        for (const std::string_view cell : row)
            text.append(cell).append(" ");
        text += '\n';
    }
    return text;
}

} // namespace

void fitTables(std::string& recorded, std::string& replayed) {
    static const Regex kSignOfFitting(R"((?m)^\[\d+ rows x \d+ columns\]|  \\$)");
    static const Regex kFooter(R"(\[\d+ rows x \d+ columns\])");
    if (kSignOfFitting.search(recorded) != Regex::Result::Found &&
        kSignOfFitting.search(replayed) != Regex::Result::Found)
        return;
    // Only a table with something left out has the footer, so footers are compared only if both have as many.
    const auto footersIn = [](const std::string& text) {
        return std::ranges::count(kFooter.replace(text, "\x01"), '\x01');
    };
    const bool keepsFooters = footersIn(recorded) == footersIn(replayed);
    const std::string was = keepsFooters ? recorded : kFooter.replace(recorded, "");
    const std::string now = keepsFooters ? replayed : kFooter.replace(replayed, "");
    Rows left = rowsOf(was);
    Rows right = rowsOf(now);
    for (size_t i = 0; left.size() == right.size() && i < left.size(); ++i)
        keepSharedEnds(left[i], right[i]);
    recorded = spellRows(left);
    replayed = spellRows(right);
}

} // namespace gatewalk::replay
