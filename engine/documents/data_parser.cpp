// The JSON libraries at hand reject NaN and lone surrogates, which Python writes, and forget where a string stood.

#include "base/strings.h"
#include "base/utf8.h"
#include "documents/data.h"

#include <charconv>
#include <cstring>

namespace gatewalk::documents {

namespace {

constexpr int kMaxDepth = 400;
/// A `Data` takes over a hundred bytes, however short its text.
constexpr size_t kMaxValues = 4'000'000;

/// Where a string's text meets its quote, an escape or the end of the line. Logs are mostly such text, so it is read a
/// word at a time.
size_t endOfPlainText(std::string_view text, size_t at, char quote) {
    constexpr uint64_t kOnes = 0x0101010101010101;
    const auto holds = [](uint64_t word, char byte) {
        word ^= kOnes * static_cast<unsigned char>(byte);
        return (word - kOnes) & ~word & kOnes << 7U;
    };
    for (uint64_t word = 0; text.size() - at >= sizeof word; at += sizeof word) {
        std::memcpy(&word, text.data() + at, sizeof word);
        if ((holds(word, quote) | holds(word, '\\') | holds(word, '\n')) != 0)
            break;
    }
    while (at < text.size() && text[at] != quote && text[at] != '\\' && text[at] != '\n')
        ++at;
    return at;
}

class Parser {
public:
    Parser(const MappedText& source, size_t start, Notation notation)
        : m_source(source), m_text(source.text()), m_at(start), m_python(notation == Notation::Python) {}

    ParsedData parse() {
        ParsedData result;
        value(result.data, 0);
        result.end = m_at;
        result.failure = m_failure;
        return result;
    }

private:
    bool fail(std::string_view why) {
        m_failure = why;
        return false;
    }

    char peek() const { return m_at < m_text.size() ? m_text[m_at] : '\0'; }

    char next() {
        // A web page shows the spaces of indented data as no-break ones.
        constexpr std::string_view kNoBreak = "\u00a0";
        while (strings::isSpace(peek()) || (peek() == kNoBreak[0] && m_text.substr(m_at).starts_with(kNoBreak)))
            m_at += peek() == kNoBreak[0] ? kNoBreak.size() : 1;
        return peek();
    }

    bool accept(char expected) {
        const bool found = next() == expected;
        m_at += found ? 1 : 0;
        return found;
    }

    void setScalar(Data& out, Data::Kind kind, size_t start) {
        out.kind = kind;
        out.scalar.append(m_source, m_text.substr(start, m_at - start));
    }

    bool value(Data& out, int depth) {
        if (depth > kMaxDepth)
            return fail("the values are nested too deeply");
        if (++m_valueCount > kMaxValues)
            return fail(kTooManyValues);
        const char first = next();
        if (first == '"' || (m_python && first == '\'')) {
            out.kind = Data::Kind::String;
            return string(out.scalar);
        }
        if (first == '{')
            return object(out, depth);
        if (first == '[' || (m_python && first == '(')) {
            ++m_at;
            return list(out, first == '[' ? ']' : ')', depth);
        }
        if (m_python && first == '<')
            return objectRepr(out);
        return word(out, depth);
    }

    /// Reads items up to `close`, each with `item`.
    template <typename ReadItem>
    bool sequence(char close, ReadItem item) {
        while (!accept(close)) {
            if (!item())
                return false;
            // numpy parts the items of an array by line breaks alone.
            const bool breaksLine = m_python && close == ']' && m_text.substr(m_at).starts_with("\n ");
            if (!accept(',') && next() != close && !breaksLine)
                return fail("a comma or a closing bracket is missing");
        }
        return true;
    }

    bool list(Data& out, char close, int depth) {
        out.kind = Data::Kind::List;
        return sequence(close, [&] {
            Data item;
            if (!value(item, depth + 1))
                return false;
            out.items.push_back(std::move(item));
            return true;
        });
    }

    bool member(Data& out, std::string key, int depth) {
        Data item;
        const bool complete = value(item, depth + 1);
        if (complete || !item.items.empty())
            out.add(std::move(key), std::move(item));
        return complete;
    }

    bool object(Data& out, int depth) {
        ++m_at;
        out.kind = Data::Kind::Object;
        return sequence('}', [&] {
            if (!m_python && next() != '"')
                return fail("a key in double quotes is missing");
            Data key;
            if (!value(key, depth + 1))
                return false;
            if (out.keys.size() == out.items.size() && accept(':'))
                return member(out, key.text(), depth);
            if (!m_python || !out.keys.empty())
                return fail("a colon is missing after a key");
            out.kind = Data::Kind::List;
            out.items.push_back(std::move(key));
            return true;
        });
    }

    bool call(Data& out, size_t nameStart, int depth) {
        Data name;
        setScalar(name, Data::Kind::String, nameStart);
        out.kind = Data::Kind::Object;
        out.add(std::string(Data::kClassKey), std::move(name));
        ++m_at;
        return sequence(')', [&] {
            next();
            const std::string_view keyword = strings::leadingWord(m_text.substr(m_at));
            if (!m_text.substr(m_at + keyword.size()).starts_with('='))
                return member(out, "", depth);
            m_at += keyword.size() + 1;
            return member(out, std::string(keyword), depth);
        });
    }

    /// `<Agent object at 0x7f>`, or an enum's `<Role.USER: 'user'>`, which stands for its value.
    bool objectRepr(Data& out) {
        const size_t start = m_at;
        int open = 0;
        do {
            if (m_at == m_text.size())
                return fail("a repr is not closed");
            open += static_cast<int>(peek() == '<') - static_cast<int>(peek() == '>');
            ++m_at;
        } while (open > 0);
        std::string_view repr = m_text.substr(start, m_at - start);
        if (const auto enumValue = strings::after(repr, ": '"); enumValue && repr.ends_with("'>"))
            repr = strings::trimEnd(*enumValue, "'>");
        out.kind = Data::Kind::String;
        out.scalar.append(m_source, repr);
        return true;
    }

    bool word(Data& out, int depth) {
        const size_t start = m_at;
        while (strings::isWordByte(peek()) || peek() == '.' || peek() == '-' || peek() == '+')
            ++m_at;
        const std::string_view name = m_text.substr(start, m_at - start);
        if (name == (m_python ? "None" : "null"))
            return true;
        const bool isTrue = name == (m_python ? "True" : "true");
        if (isTrue || name == (m_python ? "False" : "false")) {
            out.kind = Data::Kind::Boolean;
            out.scalar.appendDecoded(isTrue ? "true" : "false", m_source.fileOffset(start));
            return true;
        }
        double number = 0;
        if (!name.empty() && std::from_chars(name.begin(), name.end(), number).ptr == name.end()) {
            setScalar(out, Data::Kind::Number, start);
            return true;
        }
        if (m_python && name == "b" && (peek() == '\'' || peek() == '"'))
            return value(out, depth + 1);
        if (m_python && !name.empty() && peek() == '(') {
            const bool isWhole = call(out, start, depth);
            if (name == "array" && out.at(1).isList())
                out = Data(std::move(out.items[1]));
            return isWhole;
        }
        // As in `TzInfo(UTC)`.
        const bool isSoleArgument = !name.empty() && start > 1 && m_text[start - 1] == '(' &&
                                    strings::isWordByte(m_text[start - 2]) && peek() == ')';
        if (m_python && depth > 0 && (strings::contains(name, ".") || name == "object" || isSoleArgument)) {
            setScalar(out, Data::Kind::String, start);
            return true;
        }
        return fail("a value is missing");
    }

    bool string(MappedText& out) {
        char quote = m_text[m_at++];
        // Only a pretty-printer writes these, and it escapes nothing in them.
        if (const std::string triple(3, quote); m_python && m_text.substr(m_at - 1).starts_with(triple)) {
            const std::string_view rest = m_text.substr(m_at + 2);
            const std::string_view inside = strings::before(rest, triple);
            out.append(m_source, inside);
            m_at = std::min(m_at + 5 + inside.size(), m_text.size());
            return inside.size() < rest.size() || fail("a string is not closed");
        }
        while (true) {
            const size_t start = m_at;
            m_at = endOfPlainText(m_text, m_at, quote);
            out.append(m_source, m_text.substr(start, m_at - start));
            if (peek() == quote) {
                // pprint breaks a long string into several, one a line.
                const size_t end = ++m_at;
                if (m_python && peek() == '\n' && (next() == '"' || peek() == '\'')) {
                    quote = m_text[m_at++];
                    continue;
                }
                m_at = end;
                return true;
            }
            if (peek() != '\\')
                return fail("a string is not closed");
            if (!escape(out))
                return false;
        }
    }

    std::optional<char32_t> hex(size_t digits) {
        const std::string_view text = m_text.substr(m_at, digits);
        uint32_t code = 0;
        m_at += std::from_chars(text.begin(), text.end(), code, 16).ptr - text.begin();
        return m_text.begin() + m_at == text.begin() + digits && code <= 0x10FFFF ? std::optional(code) : std::nullopt;
    }

    /// JSON spells a code point beyond 16 bits as two surrogates.
    char32_t withLowSurrogate(char32_t high) {
        if (high < 0xD800 || high > 0xDBFF || !m_text.substr(m_at).starts_with("\\u"))
            return high;
        const size_t start = m_at;
        m_at += 2;
        if (const auto low = hex(4); low && *low >= 0xDC00 && *low <= 0xDFFF)
            return utf8::joinSurrogates(high, *low);
        m_at = start;
        return high;
    }

    /// Reads octal escapes. Python's `repr` never writes them, but Protobuf's text format spells the bytes of UTF-8 so.
    std::string octalBytes() {
        std::string bytes;
        for (uint8_t byte = 0; peek() == '\\'; m_at += 4) {
            const std::string_view digits = m_text.substr(m_at + 1, 3);
            if (digits.size() < 3 || std::from_chars(digits.begin(), digits.end(), byte, 8).ptr != digits.end())
                break;
            bytes += static_cast<char>(byte);
        }
        return bytes;
    }

    bool escape(MappedText& out) {
        constexpr std::string_view kLetters = "n\"\\tr'/bfav";
        constexpr std::string_view kMeanings = "\n\"\\\t\r'/\b\f\a\v";
        const size_t place = m_source.fileOffset(m_at);
        if (const std::string bytes = m_python ? octalBytes() : ""; !bytes.empty()) {
            out.appendDecoded(utf8::validText(bytes), place);
            return true;
        }
        ++m_at;
        const char letter = peek();
        if (letter == 'u' || (m_python && (letter == 'x' || letter == 'U'))) {
            ++m_at;
            const auto code = hex(letter == 'u' ? 4 : letter == 'x' ? 2 : 8);
            if (!code)
                return fail("an escape lacks its hexadecimal digits");
            char bytes[utf8::kMaxBytes];
            out.appendDecoded({bytes, utf8::encode(m_python ? *code : withLowSurrogate(*code), bytes)}, place);
        } else if (const size_t index = kLetters.find(letter); index != std::string_view::npos) {
            ++m_at;
            out.appendDecoded(kMeanings.substr(index, 1), place);
        } else {
            out.appendDecoded("\\", place);
        }
        return true;
    }

    const MappedText& m_source;
    std::string_view m_text;
    size_t m_at;
    bool m_python;
    size_t m_valueCount = 0;
    std::string_view m_failure;
};

} // namespace

ParsedData parseData(const MappedText& source, size_t start, Notation notation) {
    return Parser(source, start, notation).parse();
}

} // namespace gatewalk::documents
