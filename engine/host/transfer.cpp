#include "host/transfer.h"

#include "base/strings.h"
#include "host/bridge.h"
#include "host/containers.h"
#include "host/encoder.h"
#include "host/guests.h"
#include "host/lending.h"
#include "modules/json/json.h"
#include "policy/gates.h"
#include "runtime/containers/dict.h"
#include "runtime/containers/set.h"
#include "runtime/containers/tuple.h"
#include "runtime/iteration.h"
#include "runtime/literals.h"
#include "runtime/module.h"
#include "runtime/objects/classes.h"
#include "runtime/operations.h"
#include "runtime/runtime.h"
#include "syntax/source_file.h"

#include <unordered_set>

namespace gatewalk::host {

using namespace runtime;

namespace {

struct TypedScalar : Object {
    static Type kType;

    Str* typeName = nullptr;
    Value plain;
};

Type TypedScalar::kType{{.name = "scalar", .isFinal = true}};

struct WithLeases : Object {
    static Type kType;

    Value value;
    List* leases = nullptr;
};

Type WithLeases::kType{{.name = "message", .isFinal = true}};

/// Of numpy and pandas.
constexpr std::string_view kScalarTypes =
    "bool bool_ int8 int16 int32 int64 uint8 uint16 uint32 uint64 float16 float32 "
    "float64 complex64 complex128 str_ bytes_ Timestamp Timedelta";

Value exportHandle(Value handle, bool keepsTypes) {
    const Value plain = Bridge::current().ask("export"_s, Arguments(&handle, 1));
    const std::string type = fullName(typeOf(handle));
    const std::string_view name = strings::lastPart(type, ".");
    const std::string_view library = strings::before(type, ".");
    // What is exported of a formula is a dict, which could not be a key, as `x` is in `{x: 2}`.
    const bool isScalar =
        library == "sympy" || (strings::isAmong(library, "numpy pandas") && strings::isAmong(name, kScalarTypes));
    if (!keepsTypes || !isScalar)
        return plain;
    return allocate(TypedScalar{{&TypedScalar::kType}, Str::make(name), plain});
}

/// A copy of its fields would lack them.
bool hasMethods(Type* dataclass) {
    Dict* fields = dataclass->findMember("__dataclass_fields__"_s)->as<Dict>();
    for (Type* ancestor : dataclass->mro()) {
        for (const Dict::Entry& entry : *ancestor->members()) {
            const Str* name = entry.key.exactly<Str>();
            if (!name || !fields || fields->find(entry.key))
                continue;
            const bool isOperator = ancestor != &ObjectType && policy::isDunder(name->view()) && isForwarded(name) &&
                                    !strings::isAmong(name->view(), "__repr__ __eq__ __hash__");
            if (isOperator || !name->view().starts_with('_'))
                return true;
        }
    }
    return false;
}

/// Takes a value apart as a client gets it.
class ClientWalk : public Encoder {
public:
    Value encode(Value value) override {
        if (const auto* scalar = value.exactly<TypedScalar>())
            return tagged({"scalar"_s, scalar->typeName, encode(scalar->plain)});
        if (typeOf(value)->findMember("_client_key"_s))
            return encodeFields("object"_s, getAttribute(value, "_client_key"_s), value,
                                collect(getAttribute(value, "_client_fields"_s)));
        if (const Value data = encodeData(value); data.isPresent())
            return data;
        const std::string name = fullName(typeOf(value));
        if (strings::isAmong(name, "uuid.UUID zoneinfo.ZoneInfo pathlib.PosixPath pathlib.PurePosixPath")) {
            const Aside aside(kOperationsAside);
            return tagged({"made"_s, Str::make(name), tagged({toStr(value)})});
        }
        if (!typeOf(value)->hasAttributes &&
            strings::isAmong(typeOf(value)->name,
                             "dict_keys dict_values dict_items odict_keys odict_values odict_items"))
            return tagged({"view"_s, Str::make(strings::lastPart(name, "_")), encodeAll(collect(value).span())});
        if (!typeOf(value)->findMember("__dataclass_fields__"_s))
            return encodeObject(value, kAbsent);
        const Value copy = encodeFields("dataclass"_s, Str::make(typeOf(value)->name), value, fieldsOfDataclass(value));
        return hasMethods(typeOf(value)) ? encodeObject(value, copy) : copy;
    }

protected:
    /// For what is not data, or more than that. A dataclass has a `copy`.
    virtual Value encodeObject(Value object, Value copy) = 0;

private:
    static constexpr uint64_t kOperationsAside = 100'000;

    /// Class variables are listed among the fields too.
    static Vector<Value> fieldsOfDataclass(Value value) {
        const Aside aside(kOperationsAside);
        Vector<Value> names;
        for (const Value field : collect(call(importFrom("dataclasses"_s, "fields"_s), {value})))
            names.push(getAttribute(field, "name"_s));
        return names;
    }

    Value encodeFields(Str* tag, Value kind, Value value, const Vector<Value>& names) {
        Vector<Value> parts;
        parts.push(kind);
        for (const Value name : names) {
            parts.push(toStr(name));
            parts.push(getAttribute(value, toStr(name)));
        }
        return tagged({tag, encodeAll(parts.span())});
    }
};

class LeaseFinder final : public ClientWalk {
public:
    Value encode(Value value) override {
        return !value.isObject() || isForeign(value) || hasType(value, BytesType) ? kNone : ClientWalk::encode(value);
    }

    /// Each class comes before its instances.
    Vector<Value> found;

private:
    Value encodeObject(Value object, Value /*copy*/) override {
        if (!object.as<Type>())
            note(typeOf(object));
        note(object);
        return kNone;
    }

    void note(Value object) {
        if (m_seen.insert(object.asObject()).second)
            found.push(object);
    }

    std::unordered_set<const Object*> m_seen;
};

class ClientEncoder final : public ClientWalk {
public:
    explicit ClientEncoder(Str* (*describe)(Value)) : m_describe(describe) {}

    Value encodeMessage(Value value) {
        const auto* message = value.exactly<WithLeases>();
        if (!message)
            return encode(value);
        for (const Value object : message->leases->items.span())
            m_lent.insert(object.asObject());
        const Value encoded = encode(message->value);
        List* leases = List::make();
        for (const Value object : message->leases->items.span()) {
            // A class that is there only for its instances needs no text.
            const Value text = m_shown.contains(object.asObject()) ? Value(m_describe(object)) : kNone;
            leases->items.push(tagged({keyOfLent(object), text, classOf(object)}));
        }
        return tagged({"leases"_s, leases, encoded});
    }

private:
    Value encodeObject(Value object, Value copy) override {
        if (!m_lent.contains(object.asObject()))
            return copy.isPresent() ? copy : tagged({"opaque"_s, Str::make(typeOf(object)->name), m_describe(object)});
        m_shown.insert(object.asObject());
        return tagged({"lent"_s, keyOfLent(object), copy.orElse(kNone)});
    }

    /// The key of an instance's class. Of a class: its names, its methods, those of its own class, and if it can hash.
    static Value classOf(Value object) {
        if (!object.as<Type>())
            return keyOfLent(typeOf(object));
        const Values parts = describeClass(object.to<Type>()).to<Tuple>()->items();
        return tagged({parts[0], parts[4], parts[6], parts[8]});
    }

    Str* (*m_describe)(Value);
    std::unordered_set<const Object*> m_lent;
    std::unordered_set<const Object*> m_shown;
};

/// For a string that is too long for the parser of code. In double quotes it reads the same as JSON.
Value parseLongString(std::string_view text) try {
    return modules::json::decode(Str::make(text), {});
} catch (const Raised&) {
    return kAbsent;
}

} // namespace

std::string encodeForClient(Value value, Str* (*describe)(Value)) {
    return std::string(modules::json::encode(ClientEncoder(describe).encodeMessage(value), {})->view());
}

Value lendObjectsIn(Value value) try {
    if (!isLending())
        return kAbsent;
    LeaseFinder finder;
    finder.encode(value);
    for (const Value object : finder.found.span())
        lend(object);
    return finder.found.empty() ? kAbsent : Value(List::copyOf(finder.found.span()));
} catch (const Raised&) {
    // Encoding it will fail in the same way, and say so.
    return kAbsent;
}

Value withLeases(Value value, Value leases) {
    return leases.isAbsent() ? value : allocate(WithLeases{{&WithLeases::kType}, value, leases.to<List>()});
}

Value parseValue(std::string_view text) {
    if (text.size() > syntax::kMaxSourceBytes && text.starts_with('"'))
        return parseLongString(text);
    if (!strings::consume(text, kPicklePrefix))
        return parseLiteral(text);
    const Value pickle = Str::make(text);
    return Bridge::current().ask("unpickle"_s, Arguments(&pickle, 1));
}

Value withoutHandles(Value value, bool keepsTypes) {
    if (!Bridge::current().hasHandles() || Runtime::current().isAside)
        return value;
    if (isForeign(value))
        return exportHandle(value, keepsTypes);
    if (const auto* scalar = value.exactly<TypedScalar>())
        return scalar->plain;
    Tuple* tuple = value.exactly<Tuple>();
    const ReprGuard cycle(value);
    if (cycle.isCycle() || !(tuple || value.exactly<List>() || value.exactly<Dict>() || value.exactly<Set>()))
        return value;
    const RecursionGuard guard;
    const Vector<Value> items = contentsOf(value);
    countWork(items.size());
    for (size_t i = 0; i < items.size(); ++i) {
        const Value plain = withoutHandles(items[i], keepsTypes);
        const bool isKey = value.exactly<Set>() || (value.exactly<Dict>() && i % 2 == 0);
        if (isKey && plain.exactly<Dict>())
            items[i] = items[i].exactly<TypedScalar>() ? getItem(plain, "str"_s) : toStr(items[i]);
        else
            items[i] = plain;
    }
    if (tuple)
        return Tuple::make(items.span());
    const Value copy = makeContainer(containerTag(value)->view(), kNone);
    fill(copy, items.span());
    return copy;
}

} // namespace gatewalk::host
