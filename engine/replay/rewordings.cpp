#include "replay/rewordings.h"

#include "base/regex.h"
#include "base/strings.h"
#include "replay/text_match.h"

#include <span>

namespace gatewalk::replay {

namespace {

struct Rewording {
    /// Which text may hold `phrase`. The other then holds `becomes`.
    enum class Side : uint8_t { Replayed, Recorded, Either };

    Side side;
    std::string_view phrase;
    std::string_view becomes;
};

constexpr auto kOurs = Rewording::Side::Replayed;
constexpr auto kTheirs = Rewording::Side::Recorded;
constexpr auto kEither = Rewording::Side::Either;

// clang-format off
constexpr Rewording kPythonRewordings[] = {
    // What a traceback adds to the message.
    {kTheirs, R"((['\w])\. Did you (?:mean:?|forget to import) '[\w.]+'\??(?: Or did you forget to import '\w+'\??)?)", "$1"},
    {kEither, R"((cannot import name '\w+' from '[\w.]+') \([^()]*\))", "$1"},
    {kEither, R"((\S) \((?:<[\w -]+>|[\w-]+\.py), line \d+\))", "$1"},

    // 3.8 to 3.11.
    {kOurs, R"((m(?:ax|in)\(\)) iterable argument is empty)", "$1 arg is an empty sequence"},
    {kOurs, "integer modulo by zero", "integer division or modulo by zero"},
    {kOurs, "float floor division by zero", "float divmod()"},
    {kOurs, R"((string indices must be integers), not '\w+')", "$1"},
    {kOurs, "(or a|format: a) real number", "$1 number"},
    {kOurs, R"((?<![\w<>.])(?:[\w<>]++\.)+(\w+\(\) (?:takes|missing|got)))", "$1"},
    {kOurs, R"(cannot access local variable ('\w+') where it is not associated with a value)",
        "local variable $1 referenced before assignment"},
    {kOurs, R"(cannot access free variable ('\w+') where it is not associated with a value)",
        "free variable $1 referenced before assignment"},
    {kOurs, R"(TypeError: '\w+' object does not support the context manager protocol)", "AttributeError: __enter__"},
    {kOurs, R"((Invalid format specifier) '.*' for object of type '\w+')", "$1"},
    {kOurs, "must be a type, a tuple of types, or a union", "must be a type or tuple of types"},
    {kOurs, R"((expected string or bytes-like object), got '[\w.]+')", "$1"},
    {kOurs, "'float' object cannot be interpreted as an integer", "integer argument expected, got float"},
    {kOurs, "Cannot choose from an empty sequence", "list index out of range"},
    {kTheirs, R"(empty range for randrange\(\) \((-?\d+, -?\d+), -?\d+\))", "empty range in randrange($1)"},
    {kOurs, "stdev requires at least", "variance requires at least"},
    {kOurs, R"(property ('\w+') of '\w+' object has no setter)", "can't set attribute $1"},
    {kOurs, R"(property '\w+' of '\w+' object has no setter)", "can't set attribute"},
    {kOurs, R"(without an implementation for abstract method '(\w+)')", "with abstract method $1"},
    {kOurs, R"(cannot set '\w+' attribute of immutable type)", "can't set attributes of built-in/extension type"},
    {kOurs, R"('[(\[{]' was never closed)", "unexpected EOF while parsing"},
    {kOurs, R"(unterminated string literal \(detected at line \d+\))", "EOL while scanning string literal"},
    {kOurs, R"(unterminated (triple-quoted string literal) \(detected at line \d+\))", "EOF while scanning $1"},
    {kOurs, "must be real number, not complex", "can't convert complex to float"},
    {kOurs, R"(cannot assign to expression(?: here\. Maybe you meant '==' instead of '='\?)?)", "cannot assign to operator"},
    {kOurs, R"((cannot assign to [\w ]+) here\. Maybe you meant '==' instead of '='\?)", "$1"},
    {kOurs, R"((expected an indented block) after [\w' ]+ on line \d+)", "$1"},
    {kOurs, R"(invalid character '.' \(U\+\w+\))", "invalid character in identifier"},
    {kOurs, "parameter without a default follows parameter with a default",
        "non-default argument follows default argument"},
    {kOurs, R"(f-string: valid expression required before '\}')", "f-string: empty expression not allowed"},
    {kOurs, R"(invalid syntax\. [^\n]*\?|expected ':'|invalid decimal literal|'[(\[{]' was never closed|)"
        R"(expected 'except' or 'finally' block|':' expected after dictionary key)", "invalid syntax"},
    // The old parser stopped at the first fault, and had no better word for most.
    {kOurs, R"(\ASyntaxError: [^\n]+\z)", "SyntaxError: invalid syntax"},

    // 3.13 and 3.14.
    {kOurs, R"(('\w+') is an invalid keyword argument for (\w+\(\)))", "$2 got an unexpected keyword argument $1"},
    {kOurs, "float modulo", "float modulo by zero"},
    {kOurs, R"((?:float |float floor |complex )division by zero|integer (?:division or )?modulo by zero|)"
        R"(float modulo|float divmod\(\))", "division by zero"},
    {kOurs, R"(0\.0 cannot be raised to a negative power)", "zero to a negative power"},
    {kOurs, R"((Error: )[^\n]+ is not in list)", "${1}list.index(x): x not in list"},
    {kTheirs, R"(cannot use '\w+' as a (?:dict key|set element) \((unhashable type: '\w+')\))", "$1"},
    {kTheirs, "is not a container or iterable", "is not iterable"},
    {kTheirs, R"((too many values to unpack \(expected \d+), got \d+\))", "$1)"},
    {kTheirs, R"(expected a (?:(?:nonnegative|positive) input|number in range from -1 up to 1)(?:, got \S+)?)",
        "math domain error"},
    {kTheirs, R"(day \d+ must be in range 1\.\.\d+ for month \d+ in year \d+)", "day is out of range for month"},
    {kTheirs, R"(((?:month|hour|minute|second) must be in \d+\.\.\d+), not -?\d+)", "$1"},
    {kTheirs, "PatternError", "error"},
};

constexpr Rewording kLibraryRewordings[] = {
    // numpy 1 and 2.
    {kEither, R"(np\.(?:u?int|float|str_)\d*\(([^()]*)\))", "$1"},
    {kEither, R"(np\.complex\d+\(([^()]*)\))", "($1)"},
    {kEither, R"(np\.(True|False)_)", "$1"},
    // pandas 2 and 3.
    {kEither, R"((dtype: |dtype='|dtypes: [^\n]*|  |null\s+)str\b)", "${1}object"},
    {kEither, R"(datetime64\[(?:us|ms|s)\])", "datetime64[ns]"},
    {kEither, R"(pandas\.core\.(?:frame|series)\.)", "pandas."},
};
// clang-format on

class Rewordings {
public:
    explicit Rewordings(std::span<const Rewording> rows) : m_rows(rows) {
        // A console may have broken the line at any space.
        for (const Rewording& row : rows)
            m_phrases.emplace_back(row.side == kTheirs ? strings::replaceAll(row.phrase, " ", R"(\s+)") : row.phrase);
    }

    void apply(std::string& recorded, std::string& replayed) const {
        for (size_t i = 0; i < m_rows.size(); ++i) {
            if (m_rows[i].side != kTheirs)
                rewrite(i, replayed, recorded);
            if (m_rows[i].side != kOurs)
                rewrite(i, recorded, replayed);
        }
    }

private:
    void rewrite(size_t row, std::string& text, const std::string& other) const {
        const std::vector<std::string_view> found = m_phrases[row].groups(text);
        if (found.empty())
            return;
        const std::string squeezed = withoutSpace(other);
        const std::string original = withoutSpace(found[0]);
        const std::string reworded = withoutSpace(m_phrases[row].replace(found[0], m_rows[row].becomes));
        // If one wording contains the other, both may be found in the other text. The longer one then decides.
        const bool keepsOriginal = strings::contains(squeezed, original) && !strings::contains(reworded, original);
        if (!keepsOriginal && strings::contains(squeezed, reworded))
            text = m_phrases[row].replace(text, m_rows[row].becomes);
    }

    std::span<const Rewording> m_rows;
    std::vector<Regex> m_phrases;
};

} // namespace

void rewordForPython(std::string& recorded, std::string& replayed) {
    static const Rewordings kRewordings(kPythonRewordings);
    kRewordings.apply(recorded, replayed);
}

void rewordForLibraries(std::string& recorded, std::string& replayed) {
    static const Rewordings kRewordings(kLibraryRewordings);
    kRewordings.apply(recorded, replayed);
}

} // namespace gatewalk::replay
