#pragma once

#include "base/strings.h"
#include "guards/shell/tokens.h"

namespace gatewalk::guards::shell {

inline SyntaxError notClosed(std::string_view opener) {
    return SyntaxError{"a " + std::string(opener) + " is not closed"};
}

/// A place in a script, which moves forwards as the script is read.
class Cursor {
public:
    /// Counts one level of quotes or substitutions for as long as it lives.
    class Nesting {
    public:
        explicit Nesting(Cursor& cursor) : m_depth(cursor.m_depth) {
            if (++m_depth > kDeepest)
                throw SyntaxError("it is nested too deeply");
        }
        ~Nesting() { --m_depth; }
        Nesting(const Nesting&) = delete;
        Nesting& operator=(const Nesting&) = delete;

    private:
        int& m_depth;
    };

    explicit Cursor(std::string_view text) : m_text(text) {}

    /// At the start of another text, and nested as deeply as this one.
    Cursor over(std::string_view text) const {
        Cursor other(text);
        other.m_depth = m_depth;
        return other;
    }

    size_t offset() const { return m_offset; }
    bool atEnd() const { return m_offset >= m_text.size(); }
    std::string_view rest() const { return m_text.substr(m_offset); }
    std::string_view restOfLine() const { return strings::before(rest(), "\n"); }
    /// What has been read from `start` on.
    std::string_view since(size_t start) const { return m_text.substr(start, m_offset - start); }

    bool sees(std::string_view start) const { return rest().starts_with(start); }
    bool seesAnyOf(std::string_view characters) const {
        return !atEnd() && characters.find(m_text[m_offset]) != std::string_view::npos;
    }

    void skip(size_t count) { m_offset += count; }
    char takeCharacter() { return m_text[m_offset++]; }
    /// Moves past `start` if that comes next.
    bool take(std::string_view start) {
        if (!sees(start))
            return false;
        skip(start.size());
        return true;
    }

    /// Spaces, tabs, joined lines and then a comment, but not the line's end.
    void skipBlanks() {
        while (take(" ") || take("\t") || take("\\\n")) {
        }
        if (sees("#"))
            skip(restOfLine().size());
    }

private:
    static constexpr int kDeepest = 64;

    std::string_view m_text;
    size_t m_offset = 0;
    int m_depth = 0;
};

} // namespace gatewalk::guards::shell
