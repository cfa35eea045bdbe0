// `types.MappingProxyType`, the read-only view of a mapping.

#include "runtime/containers/dict.h"
#include "runtime/containers/list.h"
#include "runtime/containers/tuple.h"
#include "runtime/errors.h"
#include "runtime/iteration.h"
#include "runtime/operations.h"

namespace gatewalk::runtime {
namespace {

struct Proxy : Object {
    static Type kType;
    Value mapping;
};

Value mappingOf(Value proxy) {
    return proxy.to<Proxy>()->mapping;
}

/// A proxy goes to an operator as a copy, so that the other operand's methods cannot get hold of the mapping.
Value operandFor(Value value) {
    return isMappingProxy(value) ? call(&Dict::kType, {value}) : value;
}

Value merge(BinaryOp op, Value left, Value right) {
    return op == BinaryOp::Or ? binary(op, operandFor(left), operandFor(right)) : kNotImplemented;
}

template <StrLiteral Name>
constexpr NativeFunction forwarded(std::string_view signature = "") {
    return method(Name.view(), signature,
                  [](Args args) { return call(getAttribute(mappingOf(args[0]), &staticStr<Name>), args.after(1)); });
}

Value newProxy(Args args) {
    if (args[1].as<Proxy>())
        return args[1];
    if (!typeOf(args[1])->slots.getItem || args[1].as<List>() || args[1].as<Tuple>())
        raise(TypeError, "mappingproxy() argument must be a mapping, not {}", typeName(args[1]));
    return mappingProxy(args[1]);
}

constinit NativeFunction proxyMembers[] = {
    constructor("mapping", newProxy),
    forwarded<"get">("key, default=None, /"),
    forwarded<"keys">(),
    forwarded<"values">(),
    forwarded<"items">(),
    forwarded<"copy">(),
    forwarded<"__reversed__">(),
};

Type Proxy::kType{{
    .name = "mappingproxy",
    .slots = {
        .repr = [](Value self) { return Str::make(fmt::format("mappingproxy({})", repr(mappingOf(self))->view())); },
        .str = [](Value self) { return toStr(mappingOf(self)); },
        .hash = [](Value self) { return hash(mappingOf(self)); },
        .compare = [](CompareOp op, Value self, Value other) { return compare(op, operandFor(self), other); },
        .binary = merge,
        .length = [](Value self) { return length(mappingOf(self)); },
        .getItem = [](Value self, Value key) { return getItemOrFail(mappingOf(self), key); },
        .contains = [](Value self, Value key) { return contains(mappingOf(self), key); },
        .iter = [](Value self) { return getIterator(mappingOf(self)); }},
    .operators = operatorSet({BinaryOp::Or}),
    .members = proxyMembers,
    .populate = [](Dict* members) { members->set("_match_kind_"_s, "mapping"_s); },
    .isFinal = true,
    .isGeneric = true,
}};

} // namespace

Value mappingProxy(Value mapping) {
    return allocate(Proxy{{&Proxy::kType}, mapping});
}

bool isMappingProxy(Value value) {
    return value.exactly<Proxy>() != nullptr;
}

} // namespace gatewalk::runtime
