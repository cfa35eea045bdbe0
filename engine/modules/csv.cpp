#include "base/utf8.h"
#include "modules/native_modules.h"
#include "modules/support.h"
#include "runtime/numbers/real.h"

#include <algorithm>

namespace gatewalk::modules {
namespace {

enum class Quoting { Minimal, All, NonNumeric, None, Strings, NotNull };

/// Stands for a character that a dialect leaves unset.
constexpr char32_t kUnset = 0x110000;
/// Fed to the parser after the text of each line.
constexpr char32_t kEndOfLine = 0x110001;
constexpr int64_t kDefaultFieldLimit = 131072;

[[noreturn]] void fail(std::string_view message) {
    raiseFrom("csv"_s, "Error"_s, {Str::make(message)});
}

struct Dialect : Object {
    static Type kType;
    /// From the arguments that follow the file: a dialect or its name, and keywords that override it.
    static Dialect* from(Args args);

    char32_t delimiter = ',';
    char32_t quote = '"';
    char32_t escape = kUnset;
    Str* terminator = nullptr;
    Quoting quoting = Quoting::Minimal;
    bool doublesQuote = true;
    bool skipsInitialSpace = false;
    bool isStrict = false;
};

char32_t characterOption(Value value, std::string_view name, char32_t fallback) {
    const bool isOptional = name != "delimiter";
    if (value.isAbsent() || (value.isNone() && isOptional))
        return value.isAbsent() ? fallback : kUnset;
    const Str* text = value.as<Str>();
    if (!text)
        raise(TypeError, "\"{}\" must be string{}, not {}", name, isOptional ? " or None" : "", typeName(value));
    if (text->length() != 1)
        raise(TypeError, "\"{}\" must be a 1-character string", name);
    size_t offset = 0;
    return utf8::decode(text->view(), offset);
}

Dialect* Dialect::from(Args args) {
    Dict* keywords = keywordsOf(args);
    Value base = keywords->remove("dialect"_s).orElse(args[0]);
    if (base.as<Str>())
        base = base.to<Str>()->view() == "excel" ? kAbsent : call(importFrom("csv"_s, "get_dialect"_s), {base});
    const auto option = [&](Str* name) {
        const Value given = keywords->remove(name);
        return given.isPresent() || base.isAbsent() ? given : findAttribute(base, name);
    };
    auto* dialect = make<Dialect>();
    dialect->delimiter = characterOption(option("delimiter"_s), "delimiter", ',');
    dialect->quote = characterOption(option("quotechar"_s), "quotechar", '"');
    dialect->escape = characterOption(option("escapechar"_s), "escapechar", kUnset);
    dialect->doublesQuote = isSet(option("doublequote"_s), true);
    dialect->skipsInitialSpace = isSet(option("skipinitialspace"_s));
    dialect->isStrict = isSet(option("strict"_s));
    if (!(dialect->terminator = option("lineterminator"_s).orElse("\r\n"_s).as<Str>()))
        raise(TypeError, "\"lineterminator\" must be a string");
    const Value quoting =
        option("quoting"_s).orElse(static_cast<int>(dialect->quote == kUnset ? Quoting::None : Quoting::Minimal));
    if (!quoting.isInt())
        raise(TypeError, "\"quoting\" must be an integer");
    if (quoting.asInt() < 0 || quoting.asInt() > static_cast<int>(Quoting::NotNull))
        raise(TypeError, "bad \"quoting\" value");
    dialect->quoting = static_cast<Quoting>(quoting.asInt());
    if (dialect->quote == kUnset && dialect->quoting != Quoting::None)
        raise(TypeError, "quotechar must be set if quoting enabled");
    for (const Dict::Entry& unknown : *keywords)
        raise(TypeError, "'{}' is an invalid keyword argument for this function", toStr(unknown.key)->view());
    return dialect;
}

template <char32_t Dialect::* Field>
Value readCharacter(Args args) {
    const char32_t c = args.self<Dialect>()->*Field;
    return c == kUnset ? kNone : Str::fromCodePoint(c);
}

constinit NativeFunction dialectMembers[] = {
    property("delimiter", readCharacter<&Dialect::delimiter>),
    property("quotechar", readCharacter<&Dialect::quote>),
    property("escapechar", readCharacter<&Dialect::escape>),
    property("lineterminator", readField<&Dialect::terminator>),
    property("quoting", [](Args args) -> Value { return static_cast<int>(args.self<Dialect>()->quoting); }),
    property("doublequote", readField<&Dialect::doublesQuote>),
    property("skipinitialspace", readField<&Dialect::skipsInitialSpace>),
    property("strict", readField<&Dialect::isStrict>),
};

Type Dialect::kType{{.name = "_csv.Dialect", .members = dialectMembers, .isFinal = true}};

Value fieldSizeLimit(Args args) {
    const Value old = moduleState("csv.limit"_s).orElse(kDefaultFieldLimit);
    if (args[0].isPresent() && !args[0].isInt())
        raise(TypeError, "limit must be an integer");
    if (args[0].isPresent())
        moduleState("csv.limit"_s) = args[0];
    return old;
}

/// Reads one record, a character at a time. A quoted field may span lines.
class RecordParser {
public:
    explicit RecordParser(const Dialect& dialect) : m_dialect(dialect), m_limit(fieldSizeLimit({}).asInt()) {}

    void feed(char32_t c);
    /// Within a field, takes the ordinary ASCII at the start of `text` in one go, and returns how much that was.
    size_t takePlainRun(std::string_view text);
    bool isComplete() const { return m_place == Place::BeforeRecord; }
    /// At the end of the input: the unfinished record, or absent.
    Value finish();
    Value record() const { return List::make(m_fields); }

private:
    enum class Place { BeforeRecord, BeforeField, Bare, Quoted, AfterQuote, AfterRecord };

    void startField(char32_t c);
    void continueBare(char32_t c);
    void add(char32_t c);
    void endField();
    bool isQuote(char32_t c) const { return c == m_dialect.quote && m_dialect.quoting != Quoting::None; }
    static bool endsLine(char32_t c) { return c == '\n' || c == '\r' || c == kEndOfLine; }

    const Dialect& m_dialect;
    int64_t m_limit;
    Place m_place = Place::BeforeRecord;
    bool m_isEscaped = false;
    bool m_escapedLineBreak = false;
    bool m_wasQuoted = false;
    int64_t m_length = 0;
    StrBuilder m_field;
    Vector<Value> m_fields;
};

void RecordParser::add(char32_t c) {
    if (++m_length > m_limit)
        fail(fmt::format("field larger than field limit ({})", m_limit));
    c < 0x80 ? void(m_field << static_cast<char>(c)) : m_field.appendCodePoint(c);
}

size_t RecordParser::takePlainRun(std::string_view text) {
    if (m_isEscaped || (m_place != Place::Bare && m_place != Place::Quoted))
        return 0;
    const auto isPlain = [&dialect = m_dialect](uint8_t c) {
        return c >= ' ' && c < 0x80 && c != dialect.delimiter && c != dialect.quote && c != dialect.escape;
    };
    const int64_t size = std::min(std::find_if_not(text.begin(), text.end(), isPlain) - text.begin(),
                                  std::max<int64_t>(m_limit - m_length, 0));
    m_field << text.substr(0, size);
    m_length += size;
    return size;
}

void RecordParser::endField() {
    Str* text = Str::make(m_field.view(), m_length);
    const bool isNumber = m_dialect.quoting == Quoting::NonNumeric && !m_wasQuoted && m_length > 0;
    m_fields.push(isNumber ? call(&FloatType, {text}) : text);
    m_field.truncate(0);
    m_length = 0;
    m_wasQuoted = m_escapedLineBreak = false;
}

void RecordParser::continueBare(char32_t c) {
    m_place = Place::Bare;
    if (c == kEndOfLine && m_escapedLineBreak) {
        m_escapedLineBreak = false;
    } else if (endsLine(c) || c == m_dialect.delimiter) {
        endField();
        m_place = c == kEndOfLine ? Place::BeforeRecord : endsLine(c) ? Place::AfterRecord : Place::BeforeField;
    } else if (c == m_dialect.escape) {
        m_isEscaped = true;
    } else {
        add(c);
    }
}

void RecordParser::startField(char32_t c) {
    m_place = Place::BeforeField;
    if (isQuote(c)) {
        m_place = Place::Quoted;
        m_wasQuoted = true;
    } else if (c != ' ' || !m_dialect.skipsInitialSpace) {
        continueBare(c);
    }
}

void RecordParser::feed(char32_t c) {
    if (m_isEscaped) {
        m_isEscaped = false;
        m_escapedLineBreak = c == '\n' || c == '\r';
        return add(c == kEndOfLine ? '\n' : c);
    }
    switch (m_place) {
    case Place::BeforeRecord:
    case Place::AfterRecord:
        if (endsLine(c))
            m_place = c == kEndOfLine ? Place::BeforeRecord : Place::AfterRecord;
        else if (m_place == Place::BeforeRecord)
            startField(c);
        else
            fail("new-line character seen in unquoted field - do you need to open the file with newline=''?");
        return;
    case Place::BeforeField: return startField(c);
    case Place::Bare: return continueBare(c);
    case Place::Quoted:
        if (c == m_dialect.escape)
            m_isEscaped = true;
        else if (isQuote(c))
            m_place = m_dialect.doublesQuote ? Place::AfterQuote : Place::Bare;
        else if (c != kEndOfLine)
            add(c);
        return;
    case Place::AfterQuote:
        if (endsLine(c) || c == m_dialect.delimiter)
            return continueBare(c);
        if (!isQuote(c) && m_dialect.isStrict)
            fail(fmt::format("'{}' expected after '{}'", Str::fromCodePoint(m_dialect.delimiter)->view(),
                             Str::fromCodePoint(m_dialect.quote)->view()));
        m_place = isQuote(c) ? Place::Quoted : Place::Bare;
        return add(c);
    }
}

Value RecordParser::finish() {
    if (m_length == 0 && m_place != Place::Quoted)
        return kAbsent;
    if (m_dialect.isStrict)
        fail("unexpected end of data");
    endField();
    return record();
}

/// A reader, whose `stream` is an iterator over lines, or a writer, whose `stream` is a `write` method.
struct Endpoint : Object {
    Value next();

    Value stream;
    Dialect* dialect = nullptr;
    int64_t lineCount = 0;
};

Value Endpoint::next() {
    RecordParser parser(*dialect);
    do {
        const Value line = nextItem(stream);
        if (line.isAbsent())
            return parser.finish();
        if (!line.as<Str>())
            fail(fmt::format("iterator should return strings, not {} (the file should be opened in text mode)",
                             typeName(line)));
        ++lineCount;
        const std::string_view text = line.to<Str>()->view();
        countWork(text.size() / 2);
        for (size_t offset = 0; offset < text.size(); offset += parser.takePlainRun(text.substr(offset)))
            parser.feed(utf8::decode(text, offset));
        parser.feed(kEndOfLine);
    } while (!parser.isComplete());
    return parser.record();
}

bool isAlwaysQuoted(const Dialect& dialect, Value field) {
    switch (dialect.quoting) {
    case Quoting::All: return true;
    case Quoting::NonNumeric:
        return !hasIndex(field) && !field.as<Complex>() && !typeOf(field)->findMember("__float__"_s);
    case Quoting::Strings: return field.as<Str>() != nullptr;
    case Quoting::NotNull: return !field.isNone();
    default: return false;
    }
}

void writeField(StrBuilder& out, const Dialect& dialect, Value field) {
    const std::string_view text = field.isNone()    ? ""
                                  : field.as<Str>() ? field.to<Str>()->view()
                                                    : toStr(field)->view();
    bool isQuoted = isAlwaysQuoted(dialect, field);
    StrBuilder body;
    for (size_t offset = 0; offset < text.size(); countWork()) {
        const size_t start = offset;
        const char32_t c = utf8::decode(text, offset);
        const std::string_view character = text.substr(start, offset - start);
        if (c == dialect.delimiter || c == dialect.quote || c == dialect.escape || c == '\n' || c == '\r' ||
            dialect.terminator->view().find(character) != std::string_view::npos) {
            const bool isEscaped =
                dialect.quoting == Quoting::None || (c == dialect.quote ? !dialect.doublesQuote : c == dialect.escape);
            if (isEscaped && dialect.escape == kUnset)
                fail("need to escape, but no escapechar set");
            if (isEscaped || c == dialect.quote)
                body.appendCodePoint(isEscaped ? dialect.escape : c);
            isQuoted |= !isEscaped;
        }
        body << character;
    }
    const std::string_view quote = isQuoted ? Str::fromCodePoint(dialect.quote)->view() : "";
    out << quote << body.view() << quote;
}

Value writeRow(Value self, Value row) {
    const Dialect& dialect = *self.to<Endpoint>()->dialect;
    const Value fields = findIterator(row);
    if (fields.isAbsent())
        fail(fmt::format("iterable expected, not {}", typeName(row)));
    StrBuilder out;
    size_t count = 0;
    for (const Value field : Each(fields)) {
        if (count++ > 0)
            out.appendCodePoint(dialect.delimiter);
        writeField(out, dialect, field);
    }
    // An empty line would read back as a row without fields.
    if (count == 1 && out.size() == 0) {
        if (dialect.quoting == Quoting::None)
            fail("single empty field record must be quoted");
        out.appendRepeated(Str::fromCodePoint(dialect.quote)->view(), 2);
    }
    return call(self.to<Endpoint>()->stream, {(out << dialect.terminator).build()});
}

Value writeRows(Args args) {
    for (const Value row : Each(args[1]))
        writeRow(args[0], row);
    return kNone;
}

constinit NativeFunction readerMembers[] = {
    property("dialect", readField<&Endpoint::dialect>),
    property("line_num", readField<&Endpoint::lineCount>),
};

constinit NativeFunction writerMembers[] = {
    property("dialect", readField<&Endpoint::dialect>),
    method("writerow", "row, /", [](Args args) { return writeRow(args[0], args[1]); }),
    method("writerows", "rows, /", writeRows),
};

Type ReaderType{
    {.name = "_csv.reader", .slots = {.next = nextOf<Endpoint>}, .members = readerMembers, .isFinal = true}};
Type WriterType{{.name = "_csv.writer", .members = writerMembers, .isFinal = true}};

template <Type& Kind>
Value open(Args args) {
    if (args.count < 1 || args.count > 2)
        raise(TypeError, "{} expected at {}, got {}", Kind.name,
              args.count < 1 ? "least 1 argument" : "most 2 arguments", args.count);
    auto* endpoint = make<Endpoint>(&Kind);
    endpoint->stream = &Kind == &ReaderType ? getIterator(args[0]) : findAttribute(args[0], "write"_s);
    if (endpoint->stream.isAbsent())
        raise(TypeError, "argument 1 must have a \"write\" method");
    endpoint->dialect = Dialect::from(args.after(1));
    return endpoint;
}

constinit NativeFunction functions[] = {
    function("reader", "*iterable_and_dialect, **fmtparams", open<ReaderType>),
    function("writer", "*file_and_dialect, **fmtparams", open<WriterType>),
    function("field_size_limit", "new_limit=None", fieldSizeLimit),
};

void populate(Module* module) {
    int quoting = 0;
    for (Str* name :
         {"QUOTE_MINIMAL"_s, "QUOTE_ALL"_s, "QUOTE_NONNUMERIC"_s, "QUOTE_NONE"_s, "QUOTE_STRINGS"_s, "QUOTE_NOTNULL"_s})
        module->set(name, quoting++);
}

} // namespace

ModuleDefinition csvModule() {
    return {"csv", inModule("_csv", functions), populate};
}

} // namespace gatewalk::modules
