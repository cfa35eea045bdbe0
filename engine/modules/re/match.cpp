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

enum Side : size_t { kStart, kEnd };

int64_t edge(Value self, Value group, Side side) {
    auto* match = self.to<Match>();
    return indexAt(match, match->offsets()[2 * groupNumber(match, group) + side]);
}

Value span(Value self, Value group) {
    return Tuple::of({edge(self, group, kStart), edge(self, group, kEnd)});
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
        if (const size_t end = match->offsets()[2 * number + kEnd]; end != kUnset && end >= furthest) {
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
    return Str::make(fmt::format("<re.Match object; span=({}, {}), match={}>", edge(self, 0, kStart),
                                 edge(self, 0, kEnd),
                                 text->substring(0, std::min<size_t>(text->length(), 50))->view()));
}

constinit NativeFunction matchMembers[] = {
    method("group", "*groups", group),
    method("groups", "default=None", groups),
    method("groupdict", "default=None", groupDict),
    method("start", "group=0, /", [](Args args) -> Value { return edge(args[0], args[1], kStart); }),
    method("end", "group=0, /", [](Args args) -> Value { return edge(args[0], args[1], kEnd); }),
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

} // namespace gatewalk::modules::re
