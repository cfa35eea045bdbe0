#include "base/unicode.h"
#include "modules/re/pattern.h"

namespace gatewalk::modules::re {
namespace {

/// Reads what follows `\g`.
size_t namedReference(const Pattern* pattern, PatternSource& source) {
    if (!source.take('<'))
        PatternSource::fail("missing <", source.position());
    const std::string name = source.nameUntil('>', "group name");
    if (const std::optional<size_t> number = parseCount(name))
        return *number;
    source.checkGroupName(name);
    const Value number = pattern->groupNumbers->get(Str::make(name));
    if (number.isAbsent())
        throw PatternError{"unknown group name " + quotedName(name), {}, PatternError::Kind::UnknownGroup};
    return number.asInt();
}

} // namespace

Template::Template(const Pattern* pattern, Value source) {
    const Text text = textArgument(source);
    pattern->checkReplacement(source);
    if (findText(text.view, "\\") == std::string_view::npos) {
        m_pieces.push({text.view, kUnset});
        return;
    }
    try {
        parse(pattern, {text.view, !text.isStr()});
    } catch (const PatternError& error) {
        raisePatternError(error, source);
    }
}

void Template::parse(const Pattern* pattern, PatternSource source) {
    StrBuilder literal;
    const auto add = [&](char32_t c) {
        if (source.isBytes())
            literal << static_cast<char>(c);
        else
            literal.appendCodePoint(c);
    };
    const auto endPiece = [&](size_t group, size_t position) {
        if (group != kUnset && group > pattern->groupCount())
            PatternSource::fail(fmt::format("invalid group reference {}", group), position);
        m_pieces.push({Text(makeBytes(literal.view())).view, group});
        literal.truncate(0);
    };
    for (; !source.atEnd(); countWork()) {
        const size_t start = source.position();
        if (!source.take('\\')) {
            add(source.next());
        } else if (const char32_t letter = source.escaped(); letter == 'g') {
            endPiece(namedReference(pattern, source), start + 3);
        } else if (source.startsOctal(letter)) {
            add(source.octalEscape(start));
        } else if (unicode::isAsciiDigit(letter)) {
            source.seek(start + 1);
            endPiece(std::stoul(source.digits(10, 2)), start + 1);
        } else if (const std::optional<char32_t> meaning = simpleEscape(letter)) {
            add(*meaning);
        } else if (unicode::isAsciiAlpha(letter)) {
            PatternSource::fail("bad escape " + source.since(start), start);
        } else {
            add('\\');
            add(letter);
        }
    }
    endPiece(kUnset, 0);
}

void Template::expand(StrBuilder& out, const Subject& subject, std::span<const size_t> offsets) const {
    countWork(m_pieces.size());
    for (const auto& [literal, group] : m_pieces) {
        out << literal;
        if (group != kUnset && offsets[2 * group] < offsets[2 * group + 1])
            out << subject.bytes.substr(offsets[2 * group], offsets[2 * group + 1] - offsets[2 * group]);
    }
}

} // namespace gatewalk::modules::re
