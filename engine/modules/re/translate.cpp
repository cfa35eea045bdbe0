#include "modules/re/translate.h"

#include "base/unicode.h"
#include "base/utf8.h"
#include "modules/re/char_class.h"

#include <algorithm>
#include <bit>
#include <fmt/core.h>
#include <map>

namespace gatewalk::modules::re {
namespace {

constexpr size_t kUnbounded = 0xFFFFFFFF;
constexpr size_t kLargestPcreCount = 0xFFFF;
/// What all the large counts of a pattern may copy between them. The translation lives outside the heap and its cap.
constexpr size_t kMaxCopies = 1024;
constexpr size_t kMaxCopiedBytes = size_t{1} << 20U;
constexpr size_t kMaxNesting = 200;
constexpr uint32_t kCharsetFlags = kAscii | kUnicode | kLocale;

/// The fewest and the most characters that a piece can match.
struct Width {
    size_t least = 0;
    size_t most = 0;
};

struct Piece {
    enum class Kind { Atom, Group, Anchor, Repeat };

    std::string text;
    Width width;
    Kind kind = Kind::Group;
};

/// A letter's place is the number of its flag's bit. The line break stands for DEBUG, which has no letter.
uint32_t flagFor(char32_t letter) {
    const size_t index = std::u32string_view(U"tiLmsux\na").find(letter);
    return index == std::u32string_view::npos || letter == '\n' ? 0 : 1U << index;
}

bool isCategory(char32_t letter) {
    return std::u32string_view(U"dDsSwW").find(letter) != std::u32string_view::npos;
}

[[noreturn]] void fail(std::string message, size_t position) {
    PatternSource::fail(std::move(message), position);
}

class Translator {
public:
    Translator(std::string_view pattern, bool isBytes, uint32_t flags, bool narrow)
        : m_source(pattern, isBytes), m_flags(flags), m_narrow(narrow) {}

    Translation run();
    bool namesNonAscii() const { return m_namesNonAscii; }

private:
    Piece alternatives();
    Piece sequence(bool startsPattern);
    bool skipIgnored();
    bool applyRepeat(std::vector<Piece>& pieces);
    std::optional<Width> countedRepeat();
    std::string repeated(const Piece& item, size_t least, size_t most, std::string_view mode);
    std::optional<Piece> atom(bool startsPattern);

    Piece escape(size_t start);
    Piece boundary(bool wanted) const;
    char32_t characterEscape(char32_t letter, size_t start);
    char32_t namedCharacter(size_t start);
    Piece characterClass(size_t start);
    std::optional<char32_t> classMember(CharClass& members);
    CharClass newClass() const;
    Piece finishClass(CharClass& members, bool negated) const;
    Piece literal(char32_t c);

    std::optional<Piece> group(size_t start, bool startsPattern);
    void descend();
    Piece body(std::string_view opening, size_t start);
    Piece capture(size_t start);
    Piece namedGroup(size_t start);
    Piece lookBehind(size_t start);
    Piece conditional(size_t start);
    std::optional<Piece> flagGroup(size_t start, bool startsPattern);
    uint32_t flagLetters(bool turningOn);
    Piece backReference(size_t group, size_t position) const;
    size_t groupNamed(const std::string& name) const;
    [[noreturn]] void unknownExtension(size_t start);
    void checkCharsetFlags();

    bool asciiRules() const { return m_source.isBytes() || (m_flags & kAscii) != 0; }

    PatternSource m_source;
    uint32_t m_flags;
    bool m_narrow;
    bool m_namesNonAscii = false;
    bool m_variableLookBehind = false;
    size_t m_depth = 0;
    size_t m_copies = 0;
    size_t m_copiedBytes = 0;
    Translation m_result;
    std::vector<std::optional<Width>> m_groupWidths{Width{}}; ///< Nothing while a group is open.
    std::map<std::string, size_t> m_groupNumbers;
    std::optional<size_t> m_groupsBeforeLookBehind;
    std::vector<std::pair<size_t, size_t>> m_conditions; ///< Each group number with its place.
};

Translation Translator::run() {
    m_result.wide = alternatives().text;
    checkCharsetFlags();
    if (!m_source.atEnd())
        fail("unbalanced parenthesis", m_source.position());
    m_result.groupCount = m_groupWidths.size() - 1;
    for (const auto& [group, position] : m_conditions) {
        if (group > m_result.groupCount)
            fail(fmt::format("invalid group reference {}", group), position);
    }
    if (m_variableLookBehind)
        throw PatternError{"look-behind requires fixed-width pattern"};
    m_result.flags = m_flags;
    return std::move(m_result);
}

void Translator::checkCharsetFlags() {
    const auto refuse = [this](uint32_t together, const char* message) {
        if ((m_flags & together) == together)
            throw PatternError{message, {}, PatternError::Kind::BadFlags};
    };
    if (m_source.isBytes()) {
        refuse(kUnicode, "cannot use UNICODE flag with a bytes pattern");
        refuse(kLocale | kAscii, "ASCII and LOCALE flags are incompatible");
        return;
    }
    refuse(kLocale, "cannot use LOCALE flag with a str pattern");
    refuse(kAscii | kUnicode, "ASCII and UNICODE flags are incompatible");
    if ((m_flags & kAscii) == 0)
        m_flags |= kUnicode;
}

Piece Translator::alternatives() {
    Piece all = sequence(m_depth == 0);
    while (m_source.take('|')) {
        const Piece next = sequence(false);
        all.text += "|" + next.text;
        all.width = {std::min(all.width.least, next.width.least), std::max(all.width.most, next.width.most)};
    }
    return all;
}

Piece Translator::sequence(bool startsPattern) {
    std::vector<Piece> pieces;
    while (!m_source.atEnd() && m_source.peek() != '|' && m_source.peek() != ')') {
        if (skipIgnored() || applyRepeat(pieces))
            continue;
        if (std::optional<Piece> piece = atom(startsPattern && pieces.empty()))
            pieces.push_back(std::move(*piece));
    }
    Piece all;
    for (const Piece& piece : pieces) {
        all.text += piece.text;
        all.width.least = std::min(all.width.least + piece.width.least, kUnbounded - 1);
        all.width.most = std::min(all.width.most + piece.width.most, kUnbounded);
    }
    return all;
}

bool Translator::skipIgnored() {
    const char32_t c = m_source.peek();
    if ((m_flags & kVerbose) == 0 || (c != '#' && !unicode::isAsciiSpace(c)))
        return false;
    m_source.next();
    for (bool isInComment = c == '#'; isInComment && !m_source.atEnd();)
        isInComment = m_source.next() != '\n';
    return true;
}

std::optional<Width> Translator::countedRepeat() {
    const size_t start = m_source.position();
    m_source.next();
    const bool empty = m_source.peek() == '}';
    const std::optional<size_t> least = parseCount(m_source.digits(10, kUnbounded));
    const std::optional<size_t> most = m_source.take(',') ? parseCount(m_source.digits(10, kUnbounded)) : least;
    if (empty || !m_source.take('}')) {
        m_source.seek(start);
        return std::nullopt;
    }
    if (least >= kUnbounded || most >= kUnbounded)
        throw PatternError{"the repetition number is too large", {}, PatternError::Kind::Overflow};
    if (most && most < least)
        fail("min repeat greater than max repeat", start + 1);
    return Width{least.value_or(0), most.value_or(kUnbounded)};
}

/// PCRE2 counts only to 65,535, so a larger count is split among copies of the item.
std::string Translator::repeated(const Piece& item, size_t least, size_t most, std::string_view mode) {
    if (least <= kLargestPcreCount && most == kUnbounded)
        return fmt::format("{}{{{},}}{}", item.text, least, mode);
    if (most <= kLargestPcreCount)
        return fmt::format("{}{{{},{}}}{}", item.text, least, most, mode);
    if (item.kind != Piece::Kind::Atom)
        throw PatternError{"repeat counts above 65535 on a group", {}, PatternError::Kind::Unsupported};
    if (++m_copies > kMaxCopies || (m_copiedBytes += item.text.size()) > kMaxCopiedBytes)
        throw PatternError{"repeat counts this large", {}, PatternError::Kind::Unsupported};
    const size_t firstLeast = std::min(least, kLargestPcreCount);
    return repeated(item, firstLeast, kLargestPcreCount, mode) +
           repeated(item, least - firstLeast, most == kUnbounded ? most : most - kLargestPcreCount, mode);
}

bool Translator::applyRepeat(std::vector<Piece>& pieces) {
    const size_t start = m_source.position();
    const std::optional<Width> count = m_source.take('?')       ? Width{0, 1}
                                       : m_source.take('*')     ? Width{0, kUnbounded}
                                       : m_source.take('+')     ? Width{1, kUnbounded}
                                       : m_source.peek() == '{' ? countedRepeat()
                                                                : std::nullopt;
    if (!count)
        return false;
    if (pieces.empty() || pieces.back().kind == Piece::Kind::Anchor)
        fail("nothing to repeat", start);
    Piece& item = pieces.back();
    if (item.kind == Piece::Kind::Repeat)
        fail("multiple repeat", start);
    const std::string_view mode = m_source.take('?') ? "?" : m_source.take('+') ? "+" : "";
    item.text = repeated(item, count->least, count->most, mode);
    item.width.least = std::min(item.width.least * count->least, kUnbounded - 1);
    item.width.most = std::min(item.width.most * count->most, kUnbounded);
    item.kind = Piece::Kind::Repeat;
    return true;
}

std::optional<Piece> Translator::atom(bool startsPattern) {
    const size_t start = m_source.position();
    const bool multiline = (m_flags & kMultiline) != 0;
    switch (const char32_t c = m_source.next()) {
    case '\\': return escape(start);
    case '[': return characterClass(start);
    case '(': return group(start, startsPattern);
    case '.': return Piece{(m_flags & kDotAll) != 0 ? "." : "\\N", {1, 1}, Piece::Kind::Atom};
    case '^': return Piece{multiline ? "^" : "\\A", {}, Piece::Kind::Anchor};
    case '$': return Piece{multiline ? "$" : "\\Z", {}, Piece::Kind::Anchor};
    default: return literal(c);
    }
}

CharClass Translator::newClass() const {
    return {m_narrow ? 0xFF : unicode::kMaxCodePoint, asciiRules()};
}

Piece Translator::finishClass(CharClass& members, bool negated) const {
    const bool ignoresCase = (m_flags & kIgnoreCase) != 0;
    if (ignoresCase)
        members.addCasePartners();
    std::string text = members.write(negated);
    return {ignoresCase && !asciiRules() ? "(?i:" + text + ")" : std::move(text), {1, 1}, Piece::Kind::Atom};
}

Piece Translator::literal(char32_t c) {
    m_namesNonAscii |= c >= 0x80;
    CharClass members = newClass();
    members.addRange(c, c);
    return finishClass(members, false);
}

Piece Translator::boundary(bool wanted) const {
    std::string text = wanted ? "\\b" : "\\B";
    if (asciiRules() && !m_narrow)
        text = fmt::format("(?:(?<={0})(?{1}{0})|(?<!{0})(?{2}{0}))", "[0-9A-Z_a-z]", wanted ? '!' : '=',
                           wanted ? '=' : '!');
    // Python's \B does not match in an empty subject.
    return {wanted ? text : text + "(?!\\A\\z)", {}, Piece::Kind::Anchor};
}

Piece Translator::escape(size_t start) {
    const char32_t letter = m_source.escaped();
    if (letter == 'A' || letter == 'Z')
        return {letter == 'A' ? "\\A" : "\\z", {}, Piece::Kind::Anchor};
    if (letter == 'b' || letter == 'B')
        return boundary(letter == 'b');
    if (isCategory(letter)) {
        CharClass members = newClass();
        members.addCategory(letter | 0x20U);
        return {members.write(unicode::isAsciiUpper(letter)), {1, 1}, Piece::Kind::Atom};
    }
    if (!unicode::isAsciiDigit(letter) || m_source.startsOctal(letter))
        return literal(characterEscape(letter, start));
    m_source.seek(start + 1);
    const size_t group = std::stoul(m_source.digits(10, 2));
    if (group >= m_groupWidths.size())
        fail(fmt::format("invalid group reference {}", group), start + 1);
    return backReference(group, start);
}

char32_t Translator::characterEscape(char32_t letter, size_t start) {
    if (const std::optional<char32_t> c = simpleEscape(letter))
        return *c;
    if (unicode::asciiDigitValue(letter) < 8)
        return m_source.octalEscape(start);
    const bool isText = !m_source.isBytes();
    if (letter == 'N' && isText)
        return namedCharacter(start);
    if (letter == 'x' || (isText && (letter == 'u' || letter == 'U'))) {
        const size_t count = letter == 'x' ? 2 : letter == 'u' ? 4 : 8;
        const std::string digits = m_source.digits(16, count);
        if (digits.size() != count)
            fail("incomplete escape " + m_source.since(start), start);
        if (const size_t c = std::stoul(digits, nullptr, 16); c <= unicode::kMaxCodePoint)
            return static_cast<char32_t>(c);
    }
    if (unicode::asciiDigitValue(letter) < 36)
        fail("bad escape " + m_source.since(start), start);
    return letter;
}

char32_t Translator::namedCharacter(size_t start) {
    if (!m_source.take('{'))
        fail("missing {", m_source.position());
    const std::string name = m_source.nameUntil('}', "character name");
    const std::optional<char32_t> c = unicode::lookup(name);
    if (!c)
        fail("undefined character name " + quotedName(name), start);
    return *c;
}

/// Returns a single character, or adds a category and returns nothing.
std::optional<char32_t> Translator::classMember(CharClass& members) {
    const size_t start = m_source.position();
    char32_t c = m_source.next();
    if (c == '\\') {
        const char32_t letter = m_source.escaped();
        if (isCategory(letter)) {
            members.addCategory(letter);
            return std::nullopt;
        }
        c = characterEscape(letter, start);
    }
    m_namesNonAscii |= c >= 0x80;
    return c;
}

Piece Translator::characterClass(size_t start) {
    const auto expectMore = [&] {
        if (m_source.atEnd())
            fail("unterminated character set", start);
    };
    const bool negated = m_source.take('^');
    CharClass members = newClass();
    do {
        expectMore();
        const size_t memberStart = m_source.position();
        const std::optional<char32_t> low = classMember(members);
        std::optional<char32_t> high = low;
        if (m_source.peek(1) != ']' && m_source.take('-')) {
            expectMore();
            high = classMember(members);
            if (!low || !high || *high < *low)
                fail("bad character range " + m_source.since(memberStart), memberStart);
        }
        if (low && high)
            members.addRange(*low, *high);
    } while (!m_source.take(']'));
    return finishClass(members, negated);
}

std::optional<Piece> Translator::group(size_t start, bool startsPattern) {
    if (!m_source.take('?'))
        return capture(start);
    if (m_source.take(':'))
        return body("(?:", start);
    if (m_source.take('>'))
        return body("(?>", start);
    if (m_source.take('='))
        return Piece{body("(?=", start).text};
    if (m_source.take('!'))
        return Piece{body("(?!", start).text};
    if (m_source.take('<'))
        return lookBehind(start);
    if (m_source.take('P'))
        return namedGroup(start);
    if (m_source.take('('))
        return conditional(start);
    if (m_source.take('#')) {
        while (!m_source.take(')')) {
            if (m_source.atEnd())
                fail("missing ), unterminated comment", start);
            if (m_source.next() == '\\')
                m_source.escaped();
        }
        return std::nullopt;
    }
    if (m_source.peek() == '-' || flagFor(m_source.peek()) != 0)
        return flagGroup(start, startsPattern);
    unknownExtension(start);
}

void Translator::unknownExtension(size_t start) {
    if (m_source.atEnd())
        fail("unexpected end of pattern", m_source.position());
    if (m_source.next() == '\\')
        m_source.escaped();
    fail("unknown extension " + m_source.since(start + 1), start + 1);
}

void Translator::descend() {
    if (++m_depth > kMaxNesting)
        throw PatternError{"maximum recursion depth exceeded", {}, PatternError::Kind::TooDeep};
}

Piece Translator::body(std::string_view opening, size_t start) {
    descend();
    const Piece inner = alternatives();
    --m_depth;
    if (!m_source.take(')'))
        fail("missing ), unterminated subpattern", start);
    return {fmt::format("{}{})", opening, inner.text), inner.width};
}

Piece Translator::capture(size_t start) {
    const size_t group = m_groupWidths.size();
    m_groupWidths.emplace_back();
    Piece piece = body("(", start);
    m_groupWidths[group] = piece.width;
    m_result.closingOrder.push_back(group);
    return piece;
}

Piece Translator::namedGroup(size_t start) {
    if (m_source.take('=')) {
        const size_t group = groupNamed(m_source.nameUntil(')', "group name"));
        return backReference(group, m_source.nameStart());
    }
    if (!m_source.take('<'))
        unknownExtension(start);
    const std::string name = m_source.nameUntil('>', "group name");
    m_source.checkGroupName(name);
    if (const auto [known, isNew] = m_groupNumbers.emplace(name, m_groupWidths.size()); !isNew)
        fail(fmt::format("redefinition of group name {} as group {}; was group {}", quotedName(name),
                         m_groupWidths.size(), known->second),
             m_source.nameStart());
    m_result.groupNames.emplace_back(name, m_groupWidths.size());
    return capture(start);
}

size_t Translator::groupNamed(const std::string& name) const {
    m_source.checkGroupName(name);
    if (const auto known = m_groupNumbers.find(name); known != m_groupNumbers.end())
        return known->second;
    fail("unknown group name " + quotedName(name), m_source.nameStart());
}

Piece Translator::backReference(size_t group, size_t position) const {
    const std::optional<Width>& width = m_groupWidths[group];
    if (!width)
        fail("cannot refer to an open group", position);
    if (m_groupsBeforeLookBehind && group >= *m_groupsBeforeLookBehind)
        fail("cannot refer to group defined in the same lookbehind subpattern", m_source.position());
    return {fmt::format("(?{}:\\g{{{}}})", (m_flags & kIgnoreCase) != 0 ? "i" : "", group), *width};
}

Piece Translator::lookBehind(size_t start) {
    const bool positive = m_source.take('=');
    if (!positive && !m_source.take('!'))
        unknownExtension(start);
    const std::optional<size_t> outer = m_groupsBeforeLookBehind;
    m_groupsBeforeLookBehind = outer.value_or(m_groupWidths.size());
    const Piece piece = body(positive ? "(?<=" : "(?<!", start);
    m_groupsBeforeLookBehind = outer;
    m_variableLookBehind |= piece.width.least != piece.width.most;
    return {piece.text};
}

Piece Translator::conditional(size_t start) {
    const std::string name = m_source.nameUntil(')', "group name");
    const std::optional<size_t> number = parseCount(name);
    const size_t group = number ? *number : groupNamed(name);
    if (group == 0)
        fail("bad group number", m_source.nameStart());
    m_conditions.emplace_back(group, m_source.nameStart());
    descend();
    const Piece yes = sequence(false);
    const Piece no = m_source.take('|') ? sequence(false) : Piece{};
    --m_depth;
    if (m_source.peek() == '|')
        fail("conditional backref with more than two branches", m_source.position());
    if (!m_source.take(')'))
        fail("missing ), unterminated subpattern", start);
    return {fmt::format("(?({}){}|{})", group, yes.text, no.text),
            {std::min(yes.width.least, no.width.least), std::max(yes.width.most, no.width.most)}};
}

/// Reads flag letters, and stops before the character that may follow them.
uint32_t Translator::flagLetters(bool turningOn) {
    uint32_t flags = 0;
    while (const uint32_t flag = flagFor(m_source.peek())) {
        m_source.next();
        flags |= flag;
        const auto refuseIf = [this](bool wrong, std::string_view reason) {
            if (wrong)
                fail(fmt::format("bad inline flags: {}", reason), m_source.position());
        };
        refuseIf(!turningOn && (flag & kCharsetFlags) != 0, "cannot turn off flags 'a', 'u' and 'L'");
        refuseIf(flag == kLocale && !m_source.isBytes(), "cannot use 'L' flag with a str pattern");
        refuseIf(flag == kUnicode && m_source.isBytes(), "cannot use 'u' flag with a bytes pattern");
        refuseIf(std::popcount(flags & kCharsetFlags) > 1, "flags 'a', 'u' and 'L' are incompatible");
    }
    const char32_t c = m_source.peek();
    const bool ended = turningOn ? c == '-' || c == ':' || c == ')' : c == ':' && flags != 0;
    if (!ended) {
        const char* missing = turningOn ? "missing -, : or )" : flags == 0 ? "missing flag" : "missing :";
        fail(!m_source.atEnd() && unicode::isAlpha(c) ? "unknown flag" : missing, m_source.position());
    }
    return flags;
}

std::optional<Piece> Translator::flagGroup(size_t start, bool startsPattern) {
    const uint32_t on = flagLetters(true);
    if (m_source.take(')')) {
        if (!startsPattern)
            fail("global flags not at the start of the expression", start);
        m_flags |= on;
        return std::nullopt;
    }
    const uint32_t off = m_source.take('-') ? flagLetters(false) : 0;
    if ((on & off) != 0)
        fail("bad inline flags: flag turned on and off", m_source.position());
    m_source.next();
    const uint32_t outer = m_flags;
    m_flags = (((on & kCharsetFlags) != 0 ? outer & ~kCharsetFlags : outer) | on) & ~off;
    Piece piece = body("(?:", start);
    m_flags = outer;
    return piece;
}

} // namespace

Translation translate(std::string_view pattern, bool isBytes, uint32_t flags) {
    Translator first(pattern, isBytes, flags, isBytes);
    Translation translation = first.run();
    if (isBytes)
        translation.narrow = translation.wide;
    else if (!first.namesNonAscii())
        translation.narrow = Translator(pattern, false, flags, true).run().wide;
    return translation;
}

} // namespace gatewalk::modules::re
