#include "base/unicode.h"
#include "modules/re/pattern.h"

#include <algorithm>

namespace gatewalk::modules::re {
namespace {

size_t groupNumber(Match* match, Value group) {
    const Value number = group.isAbsent()  ? Value(0)
                         : hasIndex(group) ? group
                                           : match->pattern->groupNumbers->get(group).orElse(-1);
    const uint64_t index = toClampedInt64(number);
    if (index > match->pattern->groupCount())
        raise(IndexError, "no such group");
    return index;
}

Value groupText(Value self, Value group) {
    auto* match = self.to<Match>();
    return match->subject.group(match->offsets(), groupNumber(match, group), kNone);
}

int64_t indexAt(const Match* match, size_t offset) {
    return offset == kUnset ? -1
                            : static_cast<int64_t>(match->subject.str ? match->subject.str->indexAt(offset) : offset);
}

/// `side` is 0 for the start and 1 for the end.
int64_t edge(Value self, Value group, size_t side) {
    auto* match = self.to<Match>();
    return indexAt(match, match->offsets()[2 * groupNumber(match, group) + side]);
}

Value span(Value self, Value group) {
    return Tuple::of({edge(self, group, 0), edge(self, group, 1)});
}

template <class Item>
Value tupleOf(size_t size, Item item) {
    Tuple* tuple = Tuple::makeUnfilled(size);
    for (size_t i = 0; i < size; ++i)
        tuple->at(i) = item(i);
    return tuple;
}

Value group(Args args) {
    if (args.count <= 2)
        return groupText(args[0], args[1]);
    return tupleOf(args.count - 1, [&](size_t i) { return groupText(args[0], args[i + 1]); });
}

Value groups(Args args) {
    auto* match = args.self<Match>();
    return tupleOf(match->pattern->groupCount(),
                   [&](size_t i) { return match->subject.group(match->offsets(), i + 1, args[1].orElse(kNone)); });
}

Value groupDict(Args args) {
    auto* match = args.self<Match>();
    Dict* named = Dict::make();
    for (const Dict::Entry& entry : *match->pattern->groupNumbers)
        named->set(entry.key, match->subject.group(match->offsets(), entry.value.asInt(), args[1].orElse(kNone)));
    return named;
}

/// The group that closed last: of those that end furthest on, the one whose parenthesis closes last.
Value lastIndex(Args args) {
    auto* match = args.self<Match>();
    Value last = kNone;
    size_t furthest = 0;
    for (const size_t number : match->pattern->matcher->translation().closingOrder) {
        if (const size_t end = match->offsets()[2 * number + 1]; end != kUnset && end >= furthest) {
            furthest = end;
            last = number;
        }
    }
    return last;
}

Value lastGroup(Args args) {
    const Value number = lastIndex(args);
    for (const Dict::Entry& entry : *args.self<Match>()->pattern->groupNumbers) {
        if (entry.value.is(number))
            return entry.key;
    }
    return kNone;
}

Value expand(Args args) {
    auto* match = args.self<Match>();
    StrBuilder out;
    Template(match->pattern, args[1]).expand(out, match->subject, match->offsets());
    return match->subject.str ? out.build() : makeBytes(out.view());
}

Value allSpans(Args args) {
    return tupleOf(args.self<Match>()->pattern->groupCount() + 1, [&](size_t i) { return span(args[0], i); });
}

Str* reprMatch(Value self) {
    Str* text = repr(groupText(self, 0));
    return Str::make(fmt::format("<re.Match object; span=({}, {}), match={}>", edge(self, 0, 0), edge(self, 0, 1),
                                 text->substring(0, std::min<size_t>(text->length(), 50))->view()));
}

constinit NativeFunction matchMembers[] = {
    method("group", "*groups", group),
    method("groups", "default=None", groups),
    method("groupdict", "default=None", groupDict),
    method("start", "group=0, /", [](Args args) -> Value { return edge(args[0], args[1], 0); }),
    method("end", "group=0, /", [](Args args) -> Value { return edge(args[0], args[1], 1); }),
    method("span", "group=0, /", [](Args args) { return span(args[0], args[1]); }),
    method("expand", "template", expand),
    method("__copy__", "", returnSelf),
    method("__deepcopy__", "memo, /", returnSelf),
    property("re", readField<&Match::pattern>),
    property("string", [](Args args) { return args.self<Match>()->subject.string; }),
    property("pos", [](Args args) -> Value { return indexAt(args.self<Match>(), args.self<Match>()->subject.start); }),
    property("endpos",
             [](Args args) -> Value { return indexAt(args.self<Match>(), args.self<Match>()->subject.bytes.size()); }),
    property("lastindex", lastIndex),
    property("lastgroup", lastGroup),
    property("regs", allSpans),
};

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

Type Match::kType{{
    .name = "re.Match",
    .slots = {.repr = reprMatch, .getItem = groupText},
    .members = matchMembers,
    .isFinal = true,
    .isGeneric = true,
}};

Value Match::make(const Scan& scan, std::span<const size_t> offsets) {
    if (offsets.empty())
        return kNone;
    auto* match = runtime::make<Match>(&kType, offsets.size_bytes());
    match->pattern = scan.pattern;
    match->subject = scan.subject;
    std::copy(offsets.begin(), offsets.end(), match->offsets().begin());
    return match;
}

Template::Template(const Pattern* pattern, Value source) {
    if (!source.as<Str>() && !bytesOf(source))
        raise(TypeError, "decoding to str: need a bytes-like object, {} found", typeName(source));
    const Text text(source);
    if (!text.accepts(pattern->source))
        raise(TypeError, "sequence item 0: expected {}, {} found",
              text.isStr() ? "a bytes-like object" : "str instance", typeName(source));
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
