#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

namespace gatewalk::modules::re {

/// A fault in a pattern or a replacement template, worded as CPython words it.
struct PatternError {
    enum class Kind { Syntax, Overflow, BadFlags, UnknownGroup, Unsupported, TooDeep };

    std::string message;
    std::optional<size_t> position; ///< In code points.
    Kind kind = Kind::Syntax;
};

/// A cursor over a pattern or a template, with the pieces of syntax that the two share.
class PatternSource {
public:
    PatternSource(std::string_view text, bool isBytes);

    bool isBytes() const { return m_isBytes; }
    bool atEnd() const { return m_position == m_text.size(); }
    size_t position() const { return m_position; }
    void seek(size_t position) { m_position = position; }
    /// Past the end, a value that is no character.
    char32_t peek(size_t ahead = 0) const;
    char32_t next() { return m_text[m_position++]; }
    bool take(char32_t c);
    /// The text from `start` up to the cursor.
    std::string since(size_t start) const;

    /// The character after a backslash that was just read.
    char32_t escaped();
    /// Up to `most` digits in `base`.
    std::string digits(unsigned base, size_t most);
    /// Everything before `terminator`, which is consumed. `what` names it in errors.
    std::string nameUntil(char32_t terminator, std::string_view what);
    /// `name` was just read with `nameUntil`.
    void checkGroupName(const std::string& name) const;
    /// Where the name that `nameUntil` just read began.
    size_t nameStart() const { return m_nameStart; }
    /// Reads the rest of an octal escape whose backslash is at `start`.
    char32_t octalEscape(size_t start);
    /// Whether the digit that was just read after a backslash begins an octal escape rather than a group's number.
    bool startsOctal(char32_t first) const;

    [[noreturn]] static void fail(std::string message, size_t position);

private:
    std::u32string m_text;
    size_t m_position = 0;
    size_t m_nameStart = 0;
    bool m_isBytes;
};

/// What `\n`, `\t` and their like stand for; `\b` is a backspace here.
std::optional<char32_t> simpleEscape(char32_t letter);
/// The number that `text` spells in ASCII digits, saturating.
std::optional<size_t> parseCount(std::string_view text);
std::string quotedName(std::string_view name);

} // namespace gatewalk::modules::re
