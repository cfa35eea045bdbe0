#include "guards/shell/tokens.h"

#include "base/strings.h"
#include "base/unicode.h"
#include "base/utf8.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace gatewalk::guards::shell {
namespace {

using Kind = Token::Kind;

constexpr int kDeepest = 64;
constexpr std::string_view kWordEnds = " \t\n;&|()<>";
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

class Lexer {
public:
    Lexer(std::string_view text, size_t start, int depth) : m_text(text), m_at(start), m_depth(depth) {}

    /// Reads to the end, or in a substitution up to its closing parenthesis.
    std::vector<Token> readScript(bool isSubstitution) {
        for (skipBlanks(); !atEnd(); skipBlanks()) {
            if (isSubstitution && sees(")") && m_openParentheses == 0 && m_place != Place::Pattern &&
                m_place != Place::Test)
                return std::move(m_tokens);
            Token token{.begin = m_at};
            if (!readRedirection(token) && !readOperator(token))
                readWordOrKeyword(token);
            token.end = m_at;
            m_tokens.push_back(std::move(token));
            if (m_tokens.back().mark == "\n")
                readDocuments();
        }
        if (isSubstitution || m_place == Place::Test)
            throw SyntaxError(isSubstitution ? "a ( is not closed" : "a [[ is not closed");
        return std::move(m_tokens);
    }

private:
    /// Counts one level of quotes or substitutions.
    class Nesting {
    public:
        explicit Nesting(int& depth) : m_depth(depth) {
            if (++m_depth > kDeepest)
                throw SyntaxError("it is nested too deeply");
        }
        ~Nesting() { --m_depth; }

    private:
        int& m_depth;
    };

    bool atEnd() const { return m_at >= m_text.size(); }
    std::string_view rest() const { return m_text.substr(std::min(m_at, m_text.size())); }
    bool sees(std::string_view start) const { return rest().starts_with(start); }
    bool seesAnyOf(std::string_view characters) const { return !atEnd() && characters.find(m_text[m_at]) != kNowhere; }
    bool seesProcessSubstitution() const { return sees("<(") || sees(">("); }
    bool take(std::string_view start) {
        if (!sees(start))
            return false;
        m_at += start.size();
        return true;
    }

    static void add(Token& token, std::string_view text) {
        token.word.text += text;
        token.word.path += text;
    }
    void copy(Token& token) { add(token, m_text.substr(m_at++, 1)); }

    void skipBlanks() {
        while (take(" ") || take("\t") || take("\\\n")) {
        }
        if (sees("#"))
            m_at += strings::before(rest(), "\n").size();
    }

    bool readOperator(Token& token) {
        if ((m_place == Place::Command || m_place == Place::LoopVariable) && readArithmetic(token, "((")) {
            m_place = m_place == Place::Command ? Place::Argument : Place::AfterLoopVariable;
            return true;
        }
        if (m_place == Place::Test) {
            const bool isOperator = seesAnyOf(kWordEnds) && !seesProcessSubstitution();
            if (isOperator)
                copy(token);
            return isOperator;
        }
        const auto* mark = std::ranges::find_if(kOperators, [&](std::string_view start) { return take(start); });
        if (mark == std::end(kOperators))
            return false;
        token.kind = Kind::Mark;
        token.mark = *mark;
        if (m_place == Place::Pattern) {
            m_place = *mark == ")" ? Place::Command : Place::Pattern;
        } else if (*mark != "\n" || (m_place != Place::AfterLoopVariable && m_place != Place::AfterCaseSubject)) {
            m_openParentheses += static_cast<int>(*mark == "(") - static_cast<int>(*mark == ")");
            m_place = mark->starts_with(';') && mark->size() > 1 ? Place::Pattern : Place::Command;
        }
        return true;
    }

    bool readRedirection(Token& token) {
        m_at += rest().size() - strings::trimStart(rest(), "0123456789").size();
        const bool isPossible =
            m_place != Place::Test && !seesProcessSubstitution() && !(sees("&") && m_at > token.begin);
        const auto* mark = std::ranges::find_if(kRedirections, [&](std::string_view start) { return take(start); });
        if (!isPossible || mark == std::end(kRedirections)) {
            m_at = token.begin;
            return false;
        }
        token.kind = Kind::Redirection;
        token.mark = *mark;
        skipBlanks();
        const size_t target = m_at;
        readWord(token);
        if (m_at == target)
            throw SyntaxError(fmt::format("nothing follows a {}", *mark));
        if (*mark == "<<<")
            token.input = token.word.text;
        else if (mark->starts_with("<<"))
            m_openDocuments.push_back(m_tokens.size());
        return true;
    }

    void readDocuments() {
        for (const size_t index : std::exchange(m_openDocuments, {})) {
            Token& token = m_tokens[index];
            std::string body;
            while (!atEnd()) {
                std::string_view line = strings::before(rest(), "\n");
                m_at += line.size() + 1;
                line = strings::trimStart(line, token.mark == "<<-" ? "\t" : "");
                if (line == token.word.text)
                    break;
                body.append(line).append("\n");
            }
            if (m_text.substr(token.begin, token.end - token.begin).find_first_of("'\"\\") == kNowhere) {
                Token expanded;
                Lexer(body, 0, m_depth).readExpanding(expanded, "");
                token.scripts = std::move(expanded.scripts);
                body = std::move(expanded.word.text);
            }
            token.input = std::move(body);
        }
    }

    void readWordOrKeyword(Token& token) {
        readWord(token);
        const std::string_view spelling = m_text.substr(token.begin, m_at - token.begin);
        const auto keyword = [&](std::string_view keywords, Place next) {
            if (!strings::isAmong(spelling, keywords))
                return false;
            token.kind = Kind::Mark;
            token.mark = spelling;
            m_place = next;
            return true;
        };
        switch (m_place) {
        case Place::Command:
            if (keyword("if then elif else fi while until do done esac { } !", Place::Command) ||
                keyword("for select", Place::LoopVariable) || keyword("case", Place::CaseSubject) ||
                keyword("function", Place::FunctionName) ||
                (startsCompound() && keyword("time coproc", Place::Command)))
                return;
            m_place = spelling == "[[" ? Place::Test : Place::Argument;
            break;
        case Place::FunctionName: m_place = Place::Command; break;
        case Place::LoopVariable: m_place = Place::AfterLoopVariable; break;
        case Place::AfterLoopVariable:
            if (!keyword("in", Place::Argument))
                keyword("do", Place::Command);
            break;
        case Place::CaseSubject: m_place = Place::AfterCaseSubject; break;
        case Place::AfterCaseSubject: keyword("in", Place::Pattern); break;
        case Place::Pattern: keyword("esac", Place::Command); break;
        case Place::Test: m_place = spelling == "]]" ? Place::Argument : Place::Test; break;
        case Place::Argument: break;
        }
    }

    bool startsCompound() const {
        const std::string_view next = strings::trimStart(rest(), " \t");
        return next.starts_with('(') ||
               strings::isAmong(next.substr(0, next.find_first_of(kWordEnds)), "{ ! if for while until case");
    }

    void readWord(Token& token) {
        for (const size_t start = m_at; !atEnd();) {
            const bool startsValue = token.word.text.ends_with('=') && token.word.isAssignment();
            if (seesProcessSubstitution())
                readSubstitution(token);
            else if (startsValue && take("("))
                readArray(token);
            else if (seesAnyOf(kWordEnds))
                return;
            else if (sees("~") && (m_at == start || startsValue))
                readTilde(token);
            else
                readPart(token);
        }
    }

    void readArray(Token& token) {
        const Nesting nesting(m_depth);
        for (skipBlanks(); !take(")"); skipBlanks()) {
            if (take("\n"))
                continue;
            if (atEnd() || (seesAnyOf(kWordEnds) && !seesProcessSubstitution()))
                throw SyntaxError("a ( is not closed");
            add(token, " ");
            readWord(token);
        }
    }

    void readTilde(Token& token) {
        const std::string_view name = rest().substr(1, rest().find_first_of("/ \t\n;&|()<>") - 1);
        if (name.find_first_of("'\"\\$`") != kNowhere)
            return copy(token);
        token.word.text.append("~").append(name);
        if (name.empty() || name == "+")
            token.word.path += name.empty() ? kHomeMark : kFolderMark;
        else if (name.find_first_not_of("+-0123456789") == kNowhere)
            token.word.path += kStackMark;
        else
            token.word.path.append(1, kUserMark).append(name);
        m_at += name.size() + 1;
    }

    /// One character, escape, quoted text or expansion, outside quotes.
    void readPart(Token& token) {
        if (take("\\\n"))
            return;
        if (take("'")) {
            const std::string_view quoted = strings::before(rest(), "'");
            m_at += quoted.size();
            if (!take("'"))
                throw SyntaxError("a ' is not closed");
            add(token, quoted);
        } else if (take("$'")) {
            readEscaped(token);
        } else if (take("\"") || take("$\"")) {
            readExpanding(token, "\"");
        } else if (!readExpansion(token)) {
            m_at += sees("\\") && rest().size() > 1;
            copy(token);
        }
    }

    /// The inside of double quotes, or with no `closer` all of a here-document.
    void readExpanding(Token& token, std::string_view closer) {
        const Nesting nesting(m_depth);
        while (!atEnd() && !seesAnyOf(closer)) {
            if (take("\\\n") || readExpansion(token))
                continue;
            m_at += sees("\\$") || sees("\\`") || sees("\\\\") || (sees("\\\"") && !closer.empty());
            copy(token);
        }
        if (!take(closer))
            throw SyntaxError("a \" is not closed");
    }

    /// The inside of `$'...'`.
    void readEscaped(Token& token) {
        while (!take("'")) {
            if (atEnd())
                throw SyntaxError("a ' is not closed");
            if (!take("\\") || atEnd())
                copy(token);
            else if (take("x"))
                readCharacterCode(token, 16, 2);
            else if (seesAnyOf("uU"))
                readCharacterCode(token, 16, m_text[m_at++] == 'u' ? 4 : 8);
            else if (seesAnyOf("01234567"))
                readCharacterCode(token, 8, 3);
            else if (take("n"))
                add(token, "\n");
            else if (take("t"))
                add(token, "\t");
            else if (take("r"))
                add(token, "\r");
            else
                copy(token);
        }
    }

    void readCharacterCode(Token& token, unsigned base, int digits) {
        char32_t code = 0;
        for (; digits > 0 && !atEnd() && unicode::asciiDigitValue(m_text[m_at]) < base; --digits)
            code = code * base + unicode::asciiDigitValue(m_text[m_at++]);
        std::string character;
        utf8::append(character, std::min(code, unicode::kMaxCodePoint));
        add(token, character);
    }

    bool readExpansion(Token& token) {
        if (take("`")) {
            readBackquotes(token);
        } else if (sees("$(")) {
            if (!readArithmetic(token, "$(("))
                readSubstitution(token);
        } else if (sees("$")) {
            readVariable(token);
        } else {
            return false;
        }
        return true;
    }

    void readVariable(Token& token) {
        const size_t start = m_at++;
        std::string_view name = strings::leadingWord(rest());
        m_at += name.size();
        Token inside;
        if (name.empty() && take("{")) {
            const Nesting nesting(m_depth);
            while (!take("}")) {
                if (atEnd())
                    throw SyntaxError("a ${ is not closed");
                readPart(inside);
            }
            name = inside.word.text;
        } else if (name.empty() && seesAnyOf("$#")) {
            ++m_at;
        }
        token.scripts.insert(token.scripts.end(), inside.scripts.begin(), inside.scripts.end());
        const std::string_view spelling = inside.scripts.empty() ? m_text.substr(start, m_at - start) : kComputed;
        token.word.text += spelling;
        if (name == "HOME" || name == "PWD")
            token.word.path += name == "HOME" ? kHomeMark : kFolderMark;
        else
            token.word.path += spelling;
    }

    /// From `opener` to its `))`, unless it turns out to be one group inside another.
    bool readArithmetic(Token& token, std::string_view opener) {
        if (!sees(opener))
            return false;
        const size_t start = m_at + opener.size();
        size_t close = start - 1;
        for (int open = 1; open > 0 && ++close < m_text.size();)
            open += static_cast<int>(m_text[close] == '(') - static_cast<int>(m_text[close] == ')');
        if (!m_text.substr(close).starts_with("))"))
            return false;
        Token inside;
        Lexer(m_text.substr(0, close), start, m_depth).readExpanding(inside, "");
        token.scripts.insert(token.scripts.end(), inside.scripts.begin(), inside.scripts.end());
        add(token, kComputed);
        m_at = close + 2;
        return true;
    }

    /// From the `$(`, `<(` or `>(`.
    void readSubstitution(Token& token) {
        const Nesting nesting(m_depth);
        Lexer inner(m_text, m_at + 2, m_depth);
        inner.readScript(true);
        token.scripts.emplace_back(m_text.substr(m_at + 2, inner.m_at - m_at - 2));
        add(token, kComputed);
        m_at = inner.m_at + 1;
    }

    void readBackquotes(Token& token) {
        std::string& script = token.scripts.emplace_back();
        while (!take("`")) {
            if (atEnd())
                throw SyntaxError("a ` is not closed");
            m_at += sees("\\`") || sees("\\$") || sees("\\\\");
            script += m_text[m_at++];
        }
        add(token, kComputed);
    }

    static constexpr size_t kNowhere = std::string_view::npos;

    std::string_view m_text;
    size_t m_at;
    int m_depth;
    Place m_place = Place::Command;
    int m_openParentheses = 0;
    std::vector<Token> m_tokens;
    /// The here-documents whose text starts on the next line, by their tokens.
    std::vector<size_t> m_openDocuments;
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

std::vector<Token> tokenize(std::string_view script) {
    return Lexer(script, 0, 0).readScript(false);
}

} // namespace gatewalk::guards::shell
