// `types.MappingProxyType`, the read-only view of a mapping.

#include "runtime/containers/dict.h"
#include "runtime/containers/list.h"
#include "runtime/containers/tuple.h"
#include "runtime/errors.h"
#include "runtime/iteration.h"
#include "runtime/objects/descriptors.h"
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

template <StrLiteral Name>
constexpr NativeFunction forwarded(std::string_view signature = "") {
    return method(std::string_view(Name.bytes, sizeof Name.bytes - 1), signature,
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
        // A copy, so that the other operand's methods cannot get hold of the mapping.
        .compare = [](CompareOp op, Value self, Value other) { return compare(op, call(&Dict::kType, {self}), other); },
        .length = [](Value self) { return length(mappingOf(self)); },
        .getItem = [](Value self, Value key) { return getItemOrFail(mappingOf(self), key); },
        .contains = [](Value self, Value key) { return contains(mappingOf(self), key); },
        .iter = [](Value self) { return getIterator(mappingOf(self)); }},
    .members = proxyMembers,
    .populate = [](Dict* members) { members->set("_match_kind_"_s, "mapping"_s); },
    .isFinal = true,
    .isGeneric = true,
}};

} // namespace

Value mappingProxy(Value mapping) {
    return allocate(Proxy{{&Proxy::kType}, mapping});
}

} // namespace gatewalk::runtime
