#pragma once

#include "syntax/range.h"

#include <string>
#include <string_view>
#include <vector>

namespace gatewalk::syntax {

/// A line and a column, both counted from 1.
struct Position {
    uint32_t line = 1;
    uint32_t column = 1;

    constexpr bool operator==(const Position&) const = default;
};

/// What a column counts.
enum class ColumnUnit : uint8_t { CodePoint, Utf16, Byte };

/// A named UTF-8 text and its lines, which end in "\n", "\r\n" or "\r". Places outside the text are clamped.
class Source {
public:
    Source() : Source({}, {}) {}
    Source(std::string name, std::string text);

    const std::string& name() const { return m_name; }
    const std::string& text() const { return m_text; }
    std::string_view slice(Range range) const;

    /// At least 1: a final line break is followed by an empty line.
    uint32_t lineCount() const { return static_cast<uint32_t>(m_lineStarts.size()); }
    uint32_t lineOf(uint32_t offset) const;
    /// A line without its line break.
    Range lineRange(uint32_t line) const;
    std::string_view lineText(uint32_t line) const { return slice(lineRange(line)); }

    /// The part of `range` that lies on its first line.
    Range firstLineOf(Range range) const;

    Position position(uint32_t offset, ColumnUnit unit = ColumnUnit::CodePoint) const;
    uint32_t offset(Position position, ColumnUnit unit = ColumnUnit::CodePoint) const;

private:
    std::string m_name;
    std::string m_text;
    std::vector<uint32_t> m_lineStarts;
};

} // namespace gatewalk::syntax
