#include "modules/re/pattern.h"

#include <algorithm>
#include <utility>

namespace gatewalk::modules::re {
namespace {

constexpr size_t kCacheSize = 512;
/// A rough figure for the compiled code, which lives outside the heap.
constexpr size_t kOutsideBytesPerPattern = 4096;
constexpr size_t kOutsideBytesPerCharacter = 200;

Dict* cache() {
    Value& state = moduleState("re.cache"_s);
    if (state.isAbsent())
        state = Dict::make();
    return state.to<Dict>();
}

Pattern* build(Value source, int64_t flags) {
    const Text text(source);
    const size_t outsideBytes = kOutsideBytesPerPattern + sizeProduct(text.view.size(), kOutsideBytesPerCharacter);
    Heap::current().requireRoom(outsideBytes);
    countWork(text.view.size() * 40);
    auto* pattern = make<Pattern>();
    pattern->source = source;
    pattern->givenFlags = flags;
    try {
        pattern->matcher = new Matcher(translate(text.view, !text.isStr(), static_cast<uint32_t>(flags)));
    } catch (const PatternError& error) {
        raisePatternError(error, source);
    }
    Heap::current().finalize(pattern, [](void* cell) { delete static_cast<Pattern*>(cell)->matcher; }, outsideBytes);
    pattern->groupNumbers = Dict::make();
    for (const auto& [name, number] : pattern->matcher->translation().groupNames)
        pattern->groupNumbers->set(Str::make(name), number);
    return pattern;
}

uint32_t flagsOf(Value self) {
    return self.to<Pattern>()->matcher->translation().flags;
}

Str* reprPattern(Value self) {
    static constexpr std::array kNames = {"TEMPLATE", "IGNORECASE", "LOCALE", "MULTILINE", "DOTALL",
                                          "UNICODE",  "VERBOSE",    "DEBUG",  "ASCII"};
    Str* source = repr(self.to<Pattern>()->source);
    StrBuilder out;
    out << "re.compile(" << source->substring(0, std::min<size_t>(source->length(), 200));
    const char* separator = ", ";
    for (size_t bit = 0; bit < kNames.size(); ++bit) {
        if ((flagsOf(self) & ~kUnicode & 1U << bit) != 0)
            out << std::exchange(separator, "|") << "re." << kNames[bit];
    }
    return (out << ')').build();
}

Value comparePatterns(CompareOp op, Value self, Value other) {
    if (!isEquality(op) || !other.exactly<Pattern>())
        return kNotImplemented;
    return holds(op,
                 flagsOf(self) != flagsOf(other) || !equal(self.to<Pattern>()->source, other.to<Pattern>()->source));
}

/// From the arguments `string, pos, endpos`.
Scan scanOf(Args args) {
    return {args.self<Pattern>(), Subject::of(args.self<Pattern>(), args[1], args[2], args[3])};
}

Scan wholeScan(Args args, size_t stringIndex) {
    return {args.self<Pattern>(), Subject::of(args.self<Pattern>(), args[stringIndex])};
}

Value substituteAndCount(Args args) {
    const auto [text, count] = substitute(wholeScan(args, 2), args[1], args[3]);
    return Tuple::of({text, count});
}

constexpr std::string_view kScanning = "string, pos=0, endpos=9223372036854775807";

constinit NativeFunction patternMembers[] = {
    method("search", kScanning, [](Args args) { return matchOnce(scanOf(args), Anchoring::Search); }),
    method("match", kScanning, [](Args args) { return matchOnce(scanOf(args), Anchoring::Start); }),
    method("fullmatch", kScanning, [](Args args) { return matchOnce(scanOf(args), Anchoring::Whole); }),
    method("findall", kScanning, [](Args args) { return findAll(scanOf(args)); }),
    method("finditer", kScanning, [](Args args) { return findEach(scanOf(args)); }),
    method("split", "string, maxsplit=0", [](Args args) { return split(wholeScan(args, 1), args[2]); }),
    method("sub", "repl, string, count=0",
           [](Args args) { return substitute(wholeScan(args, 2), args[1], args[3]).first; }),
    method("subn", "repl, string, count=0", substituteAndCount),
    method("__copy__", "", returnSelf),
    method("__deepcopy__", "memo, /", returnSelf),
    property("pattern", readField<&Pattern::source>),
    property("flags", [](Args args) -> Value { return flagsOf(args[0]); }),
    property("groups", [](Args args) -> Value { return args.self<Pattern>()->groupCount(); }),
    property("groupindex", [](Args args) { return mappingProxy(args.self<Pattern>()->groupNumbers); }),
};

struct MatchIterator : Object {
    static Type kType;
    Value next() {
        const std::span<const size_t> offsets = scan.next();
        return offsets.empty() ? kAbsent : Match::make(scan, offsets);
    }

    Scan scan;
};

Type MatchIterator::kType{{.name = "callable_iterator", .slots = {.next = nextOf<MatchIterator>}, .isFinal = true}};

/// 0 means no limit, and a negative number none at all.
int64_t limitOf(Value most) {
    const int64_t limit = toInt64(most.orElse(0));
    return limit == 0 ? INT64_MAX : limit;
}

std::string_view replacementText(const Subject& subject, Value replacement) {
    if (replacement.isNone())
        return "";
    if (subject.str ? !replacement.as<Str>() : !bytesOf(replacement))
        raise(TypeError, "sequence item 0: expected {}, {} found", subject.str ? "str instance" : "a bytes-like object",
              typeName(replacement));
    return Text(replacement).view;
}

} // namespace

Type Pattern::kType{{
    .name = "re.Pattern",
    .slots = {.repr = reprPattern,
              .hash = [](Value self) { return hash(self.to<Pattern>()->source); },
              .compare = comparePatterns},
    .members = patternMembers,
    .isFinal = true,
    .isGeneric = true,
}};

Pattern* Pattern::compile(Value source, Value flagsArgument) {
    if (flagsArgument.isPresent() && !hasIndex(flagsArgument))
        raise(TypeError, "unsupported operand type(s) for &: '{}' and 'RegexFlag'", typeName(flagsArgument));
    const int64_t flags = toInt64(flagsArgument.orElse(0));
    if (auto* compiled = source.exactly<Pattern>()) {
        if (flags != 0)
            raise(ValueError, "cannot process flags argument with a compiled pattern");
        return compiled;
    }
    Dict* known = cache();
    // Most texts are used with one set of flags, and can be their own key.
    Value key = source;
    Value found = known->get(key);
    if (found.isPresent() && found.to<Pattern>()->givenFlags != flags)
        found = known->get(key = Tuple::of({source, flags}));
    if (found.isPresent())
        return found.to<Pattern>();
    if (!source.as<Str>() && !hasType(source, BytesType))
        raise(TypeError, "first argument must be string or compiled pattern");
    Pattern* pattern = build(source, flags);
    if (known->size() >= kCacheSize)
        known->removeFirst();
    known->set(key, pattern);
    return pattern;
}

void Pattern::clearCache() {
    cache()->clear();
}

void raisePatternError(const PatternError& error, Value source) {
    using enum PatternError::Kind;
    if (error.kind == Unsupported)
        lacks(error.message);
    if (error.kind == Syntax)
        raiseFrom("re"_s, "error"_s,
                  {Str::make(error.message), error.position ? source : kNone,
                   error.position ? Value(*error.position) : kNone});
    raise(error.kind == Overflow       ? OverflowError
          : error.kind == BadFlags     ? ValueError
          : error.kind == UnknownGroup ? IndexError
                                       : RecursionError,
          "{}", error.message);
}

Subject Subject::of(const Pattern* pattern, Value string, Value start, Value end) {
    const int64_t first = start.isAbsent() ? 0 : toInt64(start);
    const int64_t last = end.isAbsent() ? INT64_MAX : toInt64(end);
    if (!string.as<Str>() && !bytesOf(string))
        raise(TypeError, "expected string or bytes-like object, got '{}'", typeName(string));
    const Text text(string);
    if (!text.accepts(pattern->source))
        raise(TypeError, "cannot use a {} pattern on a {}-like object", text.isStr() ? "bytes" : "string",
              text.isStr() ? "string" : "bytes");
    const auto offsetOf = [&](int64_t index) {
        return index <= 0 ? 0 : static_cast<size_t>(index) >= text.length() ? text.view.size() : text.offsetOf(index);
    };
    return {string, text.str, text.view.substr(0, offsetOf(last)), offsetOf(first)};
}

std::span<const size_t> Scan::next(Anchoring anchoring) {
    const bool narrow = !subject.str || subject.str->isAscii();
    const std::span<const size_t> offsets =
        pattern->matcher->match({subject.bytes, narrow, position, anchoring, mustAdvance});
    position = offsets.empty() ? kUnset : offsets[1];
    mustAdvance = !offsets.empty() && offsets[0] == offsets[1];
    return offsets;
}

Value matchOnce(Scan scan, Anchoring anchoring) {
    return Match::make(scan, scan.next(anchoring));
}

Value findAll(Scan scan) {
    const size_t groups = scan.pattern->groupCount();
    const Value empty = scan.subject.part(0, 0);
    Vector<Value> found;
    for (std::span<const size_t> offsets; !(offsets = scan.next()).empty();) {
        if (groups <= 1) {
            found.push(scan.subject.group(offsets, groups, empty));
            continue;
        }
        Tuple* row = Tuple::makeUnfilled(groups);
        for (size_t i = 0; i < groups; ++i)
            row->at(i) = scan.subject.group(offsets, i + 1, empty);
        found.push(row);
    }
    return List::make(found);
}

Value findEach(const Scan& scan) {
    auto* iterator = make<MatchIterator>();
    iterator->scan = scan;
    return iterator;
}

Value split(Scan scan, Value most) {
    Vector<Value> parts;
    size_t begin = 0;
    std::span<const size_t> offsets;
    for (int64_t left = limitOf(most); left > 0 && !(offsets = scan.next()).empty(); --left) {
        parts.push(scan.subject.part(begin, offsets[0]));
        for (size_t group = 1; group <= scan.pattern->groupCount(); ++group)
            parts.push(scan.subject.group(offsets, group, kNone));
        begin = offsets[1];
    }
    parts.push(scan.subject.part(begin, scan.subject.bytes.size()));
    return List::make(parts);
}

std::pair<Value, int64_t> substitute(Scan scan, Value replacement, Value most) {
    const Subject& subject = scan.subject;
    const std::optional<Template> fixed =
        isCallable(replacement) ? std::nullopt : std::optional(Template(scan.pattern, replacement));
    StrBuilder out;
    size_t copied = 0;
    int64_t count = 0;
    std::span<const size_t> offsets;
    for (const int64_t limit = limitOf(most); count < limit && !(offsets = scan.next()).empty(); ++count) {
        out << subject.bytes.substr(copied, offsets[0] - copied);
        copied = offsets[1];
        if (fixed)
            fixed->expand(out, subject, offsets);
        else
            out << replacementText(subject, call(replacement, {Match::make(scan, offsets)}));
    }
    if (count == 0)
        return {subject.part(0, subject.bytes.size()), 0};
    out << subject.bytes.substr(copied);
    return {subject.str ? out.build() : makeBytes(out.view()), count};
}

} // namespace gatewalk::modules::re
