// Cuts a script into operators, redirections and words, and tells keywords from words by their place.

#include "guards/shell/tokens.h"

#include "guards/shell/words.h"

#include <fmt/core.h>

#include <span>
#include <utility>

namespace gatewalk::guards::shell {
namespace {

using Kind = Token::Kind;

/// The longer of two that start alike comes first.
constexpr std::string_view kRedirections[] = {"<<<", "<<-", "<<", "<>", "<&", "<", "&>>", "&>", ">>", ">|", ">&", ">"};
constexpr std::string_view kOperators[] = {";;&", ";;", ";&", ";", "&&", "&", "||", "|&", "|", "(", ")", "\n"};

/// What the next word is, which decides whether it can be a keyword.
enum class Place : uint8_t {
    Command,
    Argument,
    FunctionName,
    LoopVariable,
    AfterLoopVariable,
    CaseSubject,
    AfterCaseSubject,
    Pattern,
    /// Between `[[` and `]]`.
    Test,
};

struct Keywords {
    Place place;
    std::string_view spellings;
    Place next;
    /// They are keywords only before a compound command. Before a simple one, they name programs.
    bool needsCompound = false;
};

constexpr Keywords kKeywords[] = {
    {Place::Command, "if then elif else fi while until do done esac { } !", Place::Command},
    {Place::Command, "for select", Place::LoopVariable},
    {Place::Command, "case", Place::CaseSubject},
    {Place::Command, "function", Place::FunctionName},
    {.place = Place::Command, .spellings = "time coproc", .next = Place::Command, .needsCompound = true},
    {Place::AfterLoopVariable, "in", Place::Argument},
    {Place::AfterLoopVariable, "do", Place::Command},
    {Place::AfterCaseSubject, "in", Place::Pattern},
    {Place::Pattern, "esac", Place::Command},
};

/// For a word that is no keyword.
Place placeAfterWord(Place place, std::string_view spelling) {
    switch (place) {
    case Place::Command: return spelling == "[[" ? Place::Test : Place::Argument;
    case Place::Test: return spelling == "]]" ? Place::Argument : Place::Test;
    case Place::FunctionName: return Place::Command;
    case Place::LoopVariable: return Place::AfterLoopVariable;
    case Place::CaseSubject: return Place::AfterCaseSubject;
    default: return place;
    }
}

Place placeAfterOperator(Place place, std::string_view mark) {
    if (place == Place::Pattern)
        return mark == ")" ? Place::Command : Place::Pattern;
    const bool awaitsIn = place == Place::AfterLoopVariable || place == Place::AfterCaseSubject;
    if (awaitsIn && mark == "\n")
        return place;
    const bool endsCase = strings::isAmong(mark, ";; ;& ;;&");
    return endsCase ? Place::Pattern : Place::Command;
}

bool startsCompoundCommand(std::string_view text) {
    text = strings::trimStart(text, " \t");
    return text.starts_with('(') ||
           strings::isAmong(text.substr(0, text.find_first_of(kWordEnds)), "{ ! if for while until case");
}

/// Moves past the first of `marks` that comes next, and returns it; empty if none does.
std::string_view takeOneOf(Cursor& cursor, std::span<const std::string_view> marks) {
    for (const std::string_view mark : marks) {
        if (cursor.take(mark))
            return mark;
    }
    return {};
}

class Lexer {
public:
    explicit Lexer(Cursor& cursor) : m_cursor(cursor) {}

    std::vector<Token> readAll() {
        for (m_cursor.skipBlanks(); !m_cursor.atEnd(); m_cursor.skipBlanks())
            readToken();
        if (m_place == Place::Test)
            throw notClosed("[[");
        return std::move(m_tokens);
    }

    void readToClosingParenthesis() {
        for (m_cursor.skipBlanks(); !seesUnopenedParenthesis(); m_cursor.skipBlanks()) {
            if (m_cursor.atEnd())
                throw notClosed("(");
            readToken();
        }
    }

private:
    /// A here-document whose text starts on the next line.
    struct OpenDocument {
        size_t tokenIndex;
        /// A quote in its end mark turns off the expansions in its text.
        bool isQuoted;
    };

    /// In a pattern and a test, parentheses do not group commands.
    bool groupsCommands() const { return m_place != Place::Pattern && m_place != Place::Test; }
    bool seesUnopenedParenthesis() const { return m_cursor.sees(")") && m_openParentheses == 0 && groupsCommands(); }

    void readToken() {
        Token token{.begin = m_cursor.offset()};
        if (m_place == Place::Test)
            readInTest(token);
        else if (!readRedirection(token) && !readArithmeticCommand(token) && !readOperator(token))
            readWordOrKeyword(token);
        token.end = m_cursor.offset();
        m_tokens.push_back(std::move(token));
        if (m_tokens.back().mark == "\n")
            readDocuments();
    }

    /// There `<`, `&&` and the like belong to the test, so each of their characters passes for a word.
    void readInTest(Token& token) {
        if (seesWordEnd(m_cursor))
            token.word.text = token.word.path = m_cursor.takeCharacter();
        else
            readWordOrKeyword(token);
    }

    bool readRedirection(Token& token) {
        Cursor ahead = m_cursor;
        while (ahead.seesAnyOf("0123456789"))
            ahead.skip(1);
        // `2&>x` is the word `2` and then a redirection, as `&>` takes no descriptor.
        const bool hasDescriptor = ahead.offset() > m_cursor.offset();
        if (seesProcessSubstitution(ahead) || (hasDescriptor && ahead.sees("&")))
            return false;
        const std::string_view mark = takeOneOf(ahead, kRedirections);
        if (mark.empty())
            return false;
        m_cursor = ahead;
        token.kind = Kind::Redirection;
        token.mark = mark;
        readTarget(token);
        return true;
    }

    void readTarget(Token& redirection) {
        m_cursor.skipBlanks();
        const size_t start = m_cursor.offset();
        readWord(m_cursor, redirection);
        const std::string_view spelling = m_cursor.since(start);
        if (spelling.empty())
            throw SyntaxError(fmt::format("nothing follows a {}", redirection.mark));
        if (redirection.mark == "<<<") {
            redirection.input = redirection.word.text;
        } else if (redirection.mark.starts_with("<<")) {
            const bool isQuoted = m_cursor.since(redirection.begin).find_first_of("'\"\\") != std::string_view::npos;
            m_openDocuments.push_back({m_tokens.size(), isQuoted});
        }
    }

    /// `((...))`, as a command or as the head of a `for` loop. It passes for a word.
    bool readArithmeticCommand(Token& token) {
        if ((m_place != Place::Command && m_place != Place::LoopVariable) || !readArithmetic(m_cursor, token, "(("))
            return false;
        m_place = placeAfterWord(m_place, token.word.text);
        return true;
    }

    bool readOperator(Token& token) {
        const std::string_view mark = takeOneOf(m_cursor, kOperators);
        if (mark.empty())
            return false;
        token.kind = Kind::Mark;
        token.mark = mark;
        if (mark == "(" && groupsCommands())
            ++m_openParentheses;
        else if (mark == ")" && groupsCommands())
            --m_openParentheses;
        m_place = placeAfterOperator(m_place, mark);
        return true;
    }

    void readWordOrKeyword(Token& token) {
        readWord(m_cursor, token);
        // With its quotes, since a quoted word is never a keyword.
        const std::string_view spelling = m_cursor.since(token.begin);
        for (const Keywords& keywords : kKeywords) {
            if (keywords.place == m_place && strings::isAmong(spelling, keywords.spellings) &&
                (!keywords.needsCompound || startsCompoundCommand(m_cursor.rest()))) {
                token.kind = Kind::Mark;
                token.mark = spelling;
                m_place = keywords.next;
                return;
            }
        }
        m_place = placeAfterWord(m_place, spelling);
    }

    void readDocuments() {
        for (const OpenDocument& document : std::exchange(m_openDocuments, {})) {
            Token& redirection = m_tokens[document.tokenIndex];
            redirection.input = readLinesUpTo(redirection.word.text, redirection.mark == "<<-" ? "\t" : "");
            if (document.isQuoted)
                continue;
            Token expanded;
            readExpandingText(m_cursor.over(*redirection.input), expanded);
            redirection.scripts = std::move(expanded.scripts);
            redirection.input = std::move(expanded.word.text);
        }
    }

    /// Each line loses the characters of `indentation` at its start.
    std::string readLinesUpTo(std::string_view endMark, std::string_view indentation) {
        std::string text;
        while (!m_cursor.atEnd()) {
            const std::string_view line = strings::trimStart(m_cursor.restOfLine(), indentation);
            m_cursor.skip(m_cursor.restOfLine().size());
            m_cursor.take("\n");
            if (line == endMark)
                break;
            text.append(line).append("\n");
        }
        return text;
    }

    Cursor& m_cursor;
    Place m_place = Place::Command;
    int m_openParentheses = 0;
    std::vector<Token> m_tokens;
    std::vector<OpenDocument> m_openDocuments;
};

} // namespace

void skipSubstitutedScript(Cursor& cursor) {
    Lexer(cursor).readToClosingParenthesis();
}

std::vector<Token> tokenize(std::string_view script) {
    Cursor cursor(script);
    return Lexer(cursor).readAll();
}

} // namespace gatewalk::guards::shell
