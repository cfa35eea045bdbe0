#include "host/mirrors.h"

#include "base/strings.h"
#include "host/bridge.h"
#include "host/scalars.h"
#include "host/wire.h"
#include "modules/time/datetime.h"
#include "runtime/containers/tuple.h"
#include "runtime/foreign.h"
#include "runtime/iteration.h"
#include "runtime/module.h"
#include "runtime/numbers/numbers.h"
#include "runtime/objects/classes.h"
#include "runtime/objects/descriptors.h"
#include "runtime/operations.h"
#include "runtime/runtime.h"
#include "runtime/text/text.h"

#include <algorithm>

namespace gatewalk::host {

using namespace runtime;

namespace {

/// These names are never forwarded, because the engine uses them to make the mirror class or to describe it.
constexpr std::string_view kNotForwarded =
    "__new__ __del__ __class__ __dict__ __slots__ __weakref__ __init_subclass__ __class_getitem__ __set_name__ "
    "__getattr__ __qualname__ __name__ __module__ __doc__ __classcell__ __abstractmethods__ __annotations__";
/// Forwarded even if the class only inherits them from one that has no mirror.
constexpr std::array kAlwaysForwarded = {
    "__getattribute__"_s, "__setattr__"_s, "__delattr__"_s, "__init__"_s,     "__repr__"_s,  "__str__"_s,
    "__format__"_s,       "__dir__"_s,     "__copy__"_s,    "__deepcopy__"_s, "__bytes__"_s, "__iter_by_index__"_s};

struct Forwarder : Object {
    static Type kType;

    Type* owner = nullptr;
    Str* name = nullptr;
    /// It stands for a plain method, not a property or data.
    bool isMethod = false;
    /// For `__getattribute__`: the instances have no attributes of their own, which could hide a method.
    bool isSealed = false;
    /// It is a method of `numpy.ndarray`.
    bool isOfArray = false;
    ScalarMethod forScalars = nullptr;
    /// For a field of a named tuple, its position.
    size_t field = SIZE_MAX;
};

Value readAttribute(const Forwarder& reader, Value handle, Value name) {
    const Value* member = reader.isSealed && name.as<Str>() ? typeOf(handle)->findMember(name.to<Str>()) : nullptr;
    const Forwarder* found = member ? member->exactly<Forwarder>() : nullptr;
    if (found && found->isMethod && reader.owner == typeOf(handle))
        return allocate(DeferredMethod{{&DeferredMethod::kType}, handle, name.to<Str>()});
    if (Tuple* items = handle.as<Tuple>(); found && items && found->field < items->size())
        return items->at(found->field);
    return Bridge::current().getAttribute(handle, name);
}

Type ArrayIteratorType{cursorType("iterator")};

/// Iterates by indexing, as numpy itself does, so that a loan can serve the items.
Value nextInArray(Value array, size_t& position) {
    if (const Value length = Bridge::current().loans().length(array);
        length.isPresent() && position >= static_cast<size_t>(length.asInt()))
        return kAbsent;
    return absentIfRaises([&] { return getItem(array, position++); }, IndexError);
}

/// Absent unless a loan can serve it.
Value callOnLoan(Loans& loans, std::string_view name, Args args) {
    if (name == "__getitem__" && args.count == 2)
        return loans.read(args[0], args[1]);
    if (name == "__setitem__" && args.count == 3)
        return loans.write(args[0], args[1], args[2]) ? kNone : kAbsent;
    return args.count == 1 && (name == "__len__" || name == "__iter__") ? loans.length(args[0]) : kAbsent;
}

Value forwardToArray(const Forwarder& forwarder, Args args) {
    Bridge& bridge = Bridge::current();
    const std::string_view name = forwarder.name->view();
    Value result = Runtime::current().isAside ? kAbsent : callOnLoan(bridge.loans(), name, args);
    if (result.isAbsent()) {
        const WithSelf named(forwarder.name, args);
        const WithSelf whole(forwarder.owner, named.arguments);
        result = name == "__getitem__" || name == "__setitem__" ? bridge.indexArray(whole.arguments)
                                                                : bridge.ask("method"_s, whole.arguments);
    }
    return name == "__iter__" ? Cursor::make(ArrayIteratorType, args[0], nextInArray) : result;
}

Value forward(Value self, Args args) {
    const auto* forwarder = self.to<Forwarder>();
    const std::string_view name = forwarder->name->view();
    if (!isForeign(args[0]))
        raise(TypeError, "{}() needs a '{}' that its library has made", name, forwarder->owner->name);
    if (forwarder->forScalars && args.count <= 2 && numberInScalar(args[0]).isPresent()) {
        if (const Value result = forwarder->forScalars(args[0], args[1]); result.isPresent())
            return result;
    }
    Bridge& bridge = Bridge::current();
    if (Runtime::current().isAside) {
        if (const Value known = bridge.recall(args[0], name); known.isPresent())
            return known;
    }
    if (args.count == 2 && args.keywordNames.empty() && forwarder->owner == typeOf(args[0]) &&
        !Runtime::current().isAside) {
        if (const Value result = bridge.foreseen(args[0], forwarder->name, args[1]); result.isPresent())
            return result;
    }
    if (name == "__getattribute__")
        return readAttribute(*forwarder, args[0], args[1]);
    if (forwarder->isOfArray && typeOf(args[0]) == forwarder->owner && areScalarsDefined())
        return forwardToArray(*forwarder, args);
    const Value result =
        bridge.ask("method"_s, WithSelf(forwarder->owner, WithSelf(forwarder->name, args).arguments).arguments);
    // Texts and dates have other hashes here, so the worker may give an equal value to hash.
    return name == "__hash__" && result.exactly<Tuple>() && result.to<Tuple>()->size() == 1
               ? Value(hash(result.to<Tuple>()->at(0)))
               : result;
}

Type Forwarder::kType{{.name = "method_descriptor", .slots = {.call = forward}, .isFinal = true, .bindsSelf = true}};

Value ask(Str* operation, std::initializer_list<Value> arguments) {
    return Bridge::current().ask(operation, Arguments(arguments.begin(), arguments.size()));
}

Value getClassAttribute(Value self, Str* name) {
    if (Runtime::current().isAside || strings::isAmong(name->view(), "__name__ __qualname__ __module__"))
        return Type::kType.slots.getAttribute(self, name);
    return Bridge::current().getAttribute(self, name);
}

void setClassAttribute(Value self, Str* name, Value value) {
    if (value.isPresent())
        ask("setattr"_s, {self, name, value});
    else
        ask("delattr"_s, {self, name});
}

Str* reprClass(Value self) {
    return Runtime::current().isAside ? Type::kType.slots.repr(self) : toStr(ask("repr"_s, {self}));
}

/// A class that the program derives from a library's is made in the worker, with the program's functions as members.
Value makeSubclass(Args args) {
    if (args.count != 4 || !args[3].as<Dict>())
        raise(TypeError, "type() takes 1 or 3 arguments");
    for (const Value base : Each(args[2])) {
        if (base.as<Type>() && !Bridge::current().isKnownToHost(base))
            lacks(fmt::format("classes that derive both from a library's class and from {}", base.to<Type>()->name));
    }
    Dict* members = args[3].to<Dict>()->copy();
    Cell* cell = members->remove("__classcell__"_s).as<Cell>();
    members->remove("__orig_bases__"_s);
    ArgumentList arguments;
    for (const Value argument : {args[1], args[2], Value(members)})
        arguments.add(argument);
    arguments.addKeywords(keywordsOf(args));
    const Value made = Bridge::current().ask("subclass"_s, arguments.arguments());
    if (cell)
        cell->value = made;
    return made;
}

constinit NativeFunction classMembers[] = {
    constructor("*args, **kwargs", makeSubclass),
    method("__instancecheck__", "instance, /",
           [](Args args) -> Value {
               return hasType(args[1], *args.self<Type>()) || isTrue(ask("isinstance"_s, {args[1], args[0]}));
           }),
    method("__subclasscheck__", "subclass, /",
           [](Args args) -> Value {
               const Type* type = args[1].as<Type>();
               if (type && type->isSubtypeOf(args.self<Type>()))
                   return true;
               return (!type || Bridge::current().isKnownToHost(args[1])) &&
                      isTrue(ask("issubclass"_s, {args[1], args[0]}));
           }),
};

Type MirrorClass{{
    .name = "type",
    .base = &Type::kType,
    .slots = {
        .repr = reprClass,
        .truth = [](Value) { return true; },
        .length = [](Value self) -> size_t { return toInt64(ask("len"_s, {self})); },
        .getItem = [](Value self, Value key) { return ask("getitem"_s, {self, key}); },
        .iter = [](Value self) { return getIterator(ask("iter"_s, {self})); },
        .call = [](Value self, Args args) { return Bridge::current().ask("call"_s, WithSelf(self, args).arguments); },
        .getAttribute = getClassAttribute,
        .setAttribute = setClassAttribute},
    .members = classMembers,
    .isFinal = true,
}};

/// The one of `bases` whose hash is the engine's own, and so differs from the worker's; null if there is none.
Type* baseWithOwnHash(Tuple* bases) {
    for (Type* native : {&Str::kType, &BytesType, &Tuple::kType, &modules::time::DateTimeType, &modules::time::DateType,
                         &modules::time::Delta::kType}) {
        for (const Value base : bases->items()) {
            if (base.as<Type>() && base.to<Type>()->isSubtypeOf(native))
                return native;
        }
    }
    return nullptr;
}

} // namespace

Type DeferredMethod::kType{{
    .name = "method",
    .slots = {
        .repr =
            [](Value self) {
                const auto* method = self.to<DeferredMethod>();
                return Runtime::current().isAside
                           ? Str::make(
                                 fmt::format("<method {}.{}>", typeOf(method->handle)->name, method->name->view()))
                           : toStr(ask("repr"_s, {self}));
            },
        .call = [](Value self, Args args) { return Bridge::current().ask("call"_s, WithSelf(self, args).arguments); },
        .getAttribute = [](Value self, Str* name) { return Bridge::current().getAttribute(self, name); }},
    .isFinal = true,
}};

void defineMirror(ObjectTable& objects, Twins& twins, Value definition) {
    enum Part : uint8_t {
        kTag,
        kNumber,
        kName,
        kQualifiedName,
        kModule,
        kNameInMessages,
        kBases,
        kMembers,
        kIsHashable,
        kMethods,
        kIsSealed,
        kPartCount
    };
    const Values parts = expectList(definition, kPartCount);
    if (objects.mirror(parts[kNumber]))
        return;
    for (const Value base : expectList(parts[kBases])) {
        if (!strings::isAmong(expectText(expectList(base, 2)[0])->view(), "class named"))
            malformed();
    }
    Tuple* bases = Tuple::make(Incoming(objects, twins).decodeAll(parts[kBases]).span());
    Dict* members = Dict::make();
    Vector<Forwarder*> forwarders;
    const auto addForwarder = [&](Str* name) {
        forwarders.push(allocate(Forwarder{{&Forwarder::kType}, &ObjectType, name}));
        members->set(name, forwarders.back());
    };
    std::ranges::for_each(kAlwaysForwarded, addForwarder);
    for (const Value name : expectList(parts[kMembers])) {
        if (!strings::isAmong(expectText(name)->view(), kNotForwarded))
            addForwarder(name.to<Str>());
    }
    for (const Value name : expectList(parts[kMethods])) {
        if (auto* method = members->get(expectText(name)).exactly<Forwarder>())
            method->isMethod = true;
    }
    members->get("__getattribute__"_s).to<Forwarder>()->isSealed = isTrue(parts[kIsSealed]);
    if (!isTrue(parts[kIsHashable]))
        members->set("__hash__"_s, kNone);
    else if (Type* native = baseWithOwnHash(bases))
        members->set("__hash__"_s, *native->findMember("__hash__"_s));
    else if (members->find("__eq__"_s))
        addForwarder("__hash__"_s);
    members->set("__qualname__"_s, expectText(parts[kQualifiedName]));
    members->set("__module__"_s, expectText(parts[kModule]));

    const Value arguments[] = {&MirrorClass, expectText(parts[kName]), bases, members};
    Type* mirror = makeClass(Values(arguments)).as<Type>();
    if (!mirror)
        malformed();
    mirror->spec.name = expectText(parts[kNameInMessages])->view();
    for (Forwarder* forwarder : forwarders) {
        forwarder->owner = mirror;
        forwarder->isOfArray = mirror->spec.name == "numpy.ndarray";
        forwarder->forScalars = findScalarMethod(forwarder->name->view());
    }
    objects.addMirror(expectNumber(parts[kNumber]), mirror);
}

void defineFields(ObjectTable& objects, Value note) {
    Type* mirror = objects.mirror(expectList(note, 3)[1]);
    if (!mirror)
        malformed();
    const Values names = expectList(expectList(note)[2]);
    for (size_t position = 0; position < names.size(); ++position) {
        if (auto* forwarder = mirror->members()->get(expectText(names[position])).exactly<Forwarder>())
            forwarder->field = position;
    }
}

} // namespace gatewalk::host
