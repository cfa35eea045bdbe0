#include "guards/shell/words.h"

#include "base/strings.h"
#include "base/unicode.h"
#include "base/utf8.h"

#include <algorithm>

namespace gatewalk::guards::shell {
namespace {

using strings::kNowhere;
constexpr std::string_view kJoinedLine = "\\\n";
/// What a backslash makes plain. Before any other character it stays in the text.
constexpr std::string_view kEscapableInBackquotes = "$`\\";
constexpr std::string_view kEscapableInDocuments = kEscapableInBackquotes;
constexpr std::string_view kEscapableInDoubleQuotes = "$`\\\"";

/// How `$'...'` spells a character by its number.
struct NumberFormat {
    unsigned base;
    int mostDigits;
};
constexpr NumberFormat kOctalByte{.base = 8, .mostDigits = 3};
constexpr NumberFormat kHexByte{.base = 16, .mostDigits = 2};
constexpr NumberFormat kShortCodePoint{.base = 16, .mostDigits = 4};
constexpr NumberFormat kLongCodePoint{.base = 16, .mostDigits = 8};

/// The offset of the `)` that matches a `(` just before `text`, or the text's size. Quotes do not count, as in
/// arithmetic.
size_t offsetOfClosingParenthesis(std::string_view text) {
    int open = 1;
    for (size_t offset = 0; offset < text.size(); ++offset) {
        if (text[offset] == '(')
            ++open;
        else if (text[offset] == ')' && --open == 0)
            return offset;
    }
    return text.size();
}

/// What stands in `Word::path` for `~name`.
std::string markOfTilde(std::string_view name) {
    if (name.empty())
        return {kHomeMark};
    if (name == "+")
        return {kFolderMark};
    if (name.find_first_not_of("+-0123456789") == kNowhere)
        return {kStackMark};
    return kUserMark + std::string(name);
}

class WordReader {
public:
    WordReader(Cursor& cursor, Token& token) : m_cursor(cursor), m_word(token.word), m_scripts(token.scripts) {}

    void readWord() {
        for (const size_t start = m_cursor.offset(); !m_cursor.atEnd();) {
            const bool startsValue = m_word.text.ends_with('=') && m_word.isAssignment();
            if (startsValue && m_cursor.take("("))
                readArray();
            else if (seesWordEnd(m_cursor))
                return;
            else if (seesProcessSubstitution(m_cursor))
                readSubstitution();
            else if (m_cursor.sees("~") && (m_cursor.offset() == start || startsValue))
                readTilde();
            else
                readUnquotedPart();
        }
    }

    bool readArithmetic(std::string_view opener) {
        if (!m_cursor.sees(opener))
            return false;
        constexpr std::string_view kCloser = "))";
        const std::string_view rest = m_cursor.rest().substr(opener.size());
        const std::string_view formula = rest.substr(0, offsetOfClosingParenthesis(rest));
        if (!rest.substr(formula.size()).starts_with(kCloser))
            return false;
        Token inside;
        readExpandingText(m_cursor.over(formula), inside);
        keepScriptsOf(inside);
        add(kComputed);
        m_cursor.skip(opener.size() + formula.size() + kCloser.size());
        return true;
    }

    /// Text in which only expansions and backslashes count, up to `closer` or the end.
    void readExpanding(std::string_view closer, std::string_view escapable) {
        const Cursor::Nesting nesting(m_cursor);
        while (!m_cursor.atEnd() && !m_cursor.seesAnyOf(closer)) {
            if (m_cursor.take(kJoinedLine) || readExpansion())
                continue;
            skipBackslashBefore(escapable);
            copyCharacter();
        }
    }

private:
    void add(std::string_view text) { add(text, text); }
    void add(std::string_view text, std::string_view path) {
        m_word.text += text;
        m_word.path += path;
    }
    void copyCharacter() { add(std::string(1, m_cursor.takeCharacter())); }
    void keepScriptsOf(const Token& inside) {
        m_scripts.insert(m_scripts.end(), inside.scripts.begin(), inside.scripts.end());
    }

    /// A backslash at the very end of the text escapes nothing, and stands for itself.
    bool takeBackslash() { return m_cursor.rest().size() > 1 && m_cursor.take("\\"); }

    void skipBackslashBefore(std::string_view escapable) {
        Cursor after = m_cursor;
        if (after.take("\\") && after.seesAnyOf(escapable))
            m_cursor = after;
    }

    /// Moves past `closer` if that comes next. The text must not end first, since `opener` is open.
    bool takeCloser(std::string_view closer, std::string_view opener) {
        if (m_cursor.atEnd())
            throw notClosed(opener);
        return m_cursor.take(closer);
    }

    /// The items of `name=(a b)`, each after a space.
    void readArray() {
        const Cursor::Nesting nesting(m_cursor);
        for (m_cursor.skipBlanks(); !takeCloser(")", "("); m_cursor.skipBlanks()) {
            if (m_cursor.take("\n"))
                continue;
            if (seesWordEnd(m_cursor))
                throw notClosed("(");
            add(" ");
            readWord();
        }
    }

    void readTilde() {
        const std::string_view rest = m_cursor.rest();
        const std::string_view spelling = strings::before(rest.substr(0, rest.find_first_of(kWordEnds)), "/");
        // A quote or an expansion in the name makes the tilde a plain character.
        if (spelling.find_first_of("'\"\\$`") != kNowhere)
            return copyCharacter();
        add(spelling, markOfTilde(spelling.substr(1)));
        m_cursor.skip(spelling.size());
    }

    /// One character, escape, quoted text or expansion.
    void readUnquotedPart() {
        if (m_cursor.take(kJoinedLine))
            return;
        if (m_cursor.take("'")) {
            readSingleQuotes();
        } else if (m_cursor.take("$'")) {
            readDollarQuotes();
        } else if (m_cursor.take("\"") || m_cursor.take("$\"")) {
            readDoubleQuotes();
        } else if (!readExpansion()) {
            takeBackslash();
            copyCharacter();
        }
    }

    void readSingleQuotes() {
        while (!takeCloser("'", "'"))
            copyCharacter();
    }

    void readDoubleQuotes() {
        readExpanding("\"", kEscapableInDoubleQuotes);
        takeCloser("\"", "\"");
    }

    /// The inside of `$'...'`, which has the escapes of C.
    void readDollarQuotes() {
        while (!takeCloser("'", "'")) {
            if (takeBackslash())
                readEscape();
            else
                copyCharacter();
        }
    }

    void readEscape() {
        if (m_cursor.take("x"))
            readCharacterCode(kHexByte);
        else if (m_cursor.take("u"))
            readCharacterCode(kShortCodePoint);
        else if (m_cursor.take("U"))
            readCharacterCode(kLongCodePoint);
        else if (m_cursor.seesAnyOf("01234567"))
            readCharacterCode(kOctalByte);
        else if (m_cursor.take("n"))
            add("\n");
        else if (m_cursor.take("t"))
            add("\t");
        else if (m_cursor.take("r"))
            add("\r");
        else
            copyCharacter();
    }

    void readCharacterCode(NumberFormat format) {
        const auto seesDigit = [&] {
            return !m_cursor.atEnd() && unicode::asciiDigitValue(m_cursor.rest().front()) < format.base;
        };
        char32_t code = 0;
        for (int digits = 0; digits < format.mostDigits && seesDigit(); ++digits)
            code = code * format.base + unicode::asciiDigitValue(m_cursor.takeCharacter());
        std::string character;
        utf8::append(character, std::min(code, unicode::kMaxCodePoint));
        add(character);
    }

    /// False if none starts here.
    bool readExpansion() {
        if (m_cursor.take("`")) {
            readBackquotes();
        } else if (m_cursor.sees("$(")) {
            if (!readArithmetic("$(("))
                readSubstitution();
        } else if (m_cursor.sees("$")) {
            readVariable();
        } else {
            return false;
        }
        return true;
    }

    /// Keeps it as it is spelt, unless it holds a substitution or names a folder that is known.
    void readVariable() {
        const size_t start = m_cursor.offset();
        m_cursor.take("$");
        std::string_view name = strings::leadingWord(m_cursor.rest());
        Token inBraces;
        if (!name.empty()) {
            m_cursor.skip(name.size());
        } else if (m_cursor.take("{")) {
            WordReader(m_cursor, inBraces).readBraces();
            keepScriptsOf(inBraces);
            name = inBraces.word.text;
        } else if (m_cursor.seesAnyOf("$#")) {
            m_cursor.skip(1);
        }
        const std::string_view spelling = inBraces.scripts.empty() ? m_cursor.since(start) : kComputed;
        if (name == "HOME")
            add(spelling, std::string{kHomeMark});
        else if (name == "PWD")
            add(spelling, std::string{kFolderMark});
        else
            add(spelling);
    }

    void readBraces() {
        const Cursor::Nesting nesting(m_cursor);
        while (!takeCloser("}", "${"))
            readUnquotedPart();
    }

    /// From the `$(`, `<(` or `>(`.
    void readSubstitution() {
        const Cursor::Nesting nesting(m_cursor);
        m_cursor.skip(std::string_view("$(").size());
        const size_t start = m_cursor.offset();
        skipSubstitutedScript(m_cursor);
        m_scripts.emplace_back(m_cursor.since(start));
        m_cursor.take(")");
        add(kComputed);
    }

    void readBackquotes() {
        std::string script;
        while (!takeCloser("`", "`")) {
            skipBackslashBefore(kEscapableInBackquotes);
            script += m_cursor.takeCharacter();
        }
        m_scripts.push_back(std::move(script));
        add(kComputed);
    }

    Cursor& m_cursor;
    Word& m_word;
    std::vector<std::string>& m_scripts;
};

} // namespace

bool Word::isAssignment() const {
    std::string_view rest = text;
    const std::string_view name = strings::leadingWord(rest);
    rest.remove_prefix(name.size());
    if (rest.starts_with('['))
        rest = strings::after(rest, "]").value_or("");
    return !name.empty() && !strings::isDigit(name[0]) && (rest.starts_with('=') || rest.starts_with("+="));
}

bool seesProcessSubstitution(const Cursor& cursor) {
    return cursor.sees("<(") || cursor.sees(">(");
}

bool seesWordEnd(const Cursor& cursor) {
    return cursor.seesAnyOf(kWordEnds) && !seesProcessSubstitution(cursor);
}

void readWord(Cursor& cursor, Token& token) {
    WordReader(cursor, token).readWord();
}

bool readArithmetic(Cursor& cursor, Token& token, std::string_view opener) {
    return WordReader(cursor, token).readArithmetic(opener);
}

void readExpandingText(Cursor cursor, Token& token) {
    WordReader(cursor, token).readExpanding("", kEscapableInDocuments);
}

} // namespace gatewalk::guards::shell
