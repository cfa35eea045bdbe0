#include "modules/csv/csv.h"

namespace gatewalk::modules::csv {
namespace {

char32_t characterOption(Value value, std::string_view name, char32_t fallback) {
    const bool isOptional = name != "delimiter";
    if (value.isAbsent())
        return fallback;
    if (value.isNone() && isOptional)
        return kUnset;
    if (!value.as<Str>())
        raise(TypeError, "\"{}\" must be string{}, not {}", name, isOptional ? " or None" : "", typeName(value));
    const std::optional<char32_t> character = soleCharacter(value);
    if (!character)
        raise(TypeError, "\"{}\" must be a 1-character string", name);
    return *character;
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

} // namespace

Type Dialect::kType{{.name = "_csv.Dialect", .members = dialectMembers, .isFinal = true}};

Dialect* Dialect::from(Args args) {
    Dict* keywords = keywordsOf(args);
    Value base = keywords->remove("dialect"_s).orElse(args[0]);
    // The defaults are those of "excel", which therefore needs no Python code loaded.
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

} // namespace gatewalk::modules::csv
