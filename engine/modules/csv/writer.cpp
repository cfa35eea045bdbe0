#include "base/utf8.h"
#include "modules/csv/csv.h"

namespace gatewalk::modules::csv {
namespace {

struct Writer : Object {
    /// The file's bound method.
    Value write;
    Dialect* dialect = nullptr;
};

bool isAlwaysQuoted(const Dialect& dialect, Value field) {
    switch (dialect.quoting) {
    case Quoting::All: return true;
    case Quoting::NonNumeric: return !isNumber(field);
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
    if (text.empty() && dialect.delimiter == ' ' && dialect.skipsInitialSpace) {
        // Bare, it would read back as part of the next field's leading space.
        const bool mustStayBare =
            field.isNone() && (dialect.quoting == Quoting::Strings || dialect.quoting == Quoting::NotNull);
        if (mustStayBare || dialect.quoting == Quoting::None)
            fail("empty field must be quoted if delimiter is a space and skipinitialspace is true");
        isQuoted = true;
    }
    const size_t workPerCharacter = 1 + dialect.terminator->size() / 32;
    StrBuilder body;
    for (size_t offset = 0; offset < text.size(); countWork(workPerCharacter)) {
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
    const Dialect& dialect = *self.to<Writer>()->dialect;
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
    return call(self.to<Writer>()->write, {(out << dialect.terminator).build()});
}

Value writeRows(Args args) {
    for (const Value row : Each(args[1]))
        writeRow(args[0], row);
    return kNone;
}

constinit NativeFunction writerMembers[] = {
    property("dialect", readField<&Writer::dialect>),
    method("writerow", "row, /", [](Args args) { return writeRow(args[0], args[1]); }),
    method("writerows", "rows, /", writeRows),
};

Type WriterType{{.name = "_csv.writer", .members = writerMembers, .isFinal = true}};

} // namespace

Value newWriter(Args args) {
    auto* writer = make<Writer>(&WriterType);
    writer->write = findAttribute(args[0], "write"_s);
    if (writer->write.isAbsent())
        raise(TypeError, "argument 1 must have a \"write\" method");
    writer->dialect = Dialect::from(args.after(1));
    return writer;
}

} // namespace gatewalk::modules::csv
