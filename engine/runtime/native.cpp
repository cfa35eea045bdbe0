// The Python types of native functions. native_arguments.cpp checks their calls.

#include "runtime/native.h"

#include "runtime/errors.h"
#include "runtime/native_arguments.h"
#include "runtime/objects/descriptors.h"

#include <mutex>

namespace gatewalk::runtime {
namespace {

Value callNative(Value self, Args args) {
    return self.to<NativeFunction>()->invoke(args);
}

Str* reprNative(Value self) {
    const auto* function = self.to<NativeFunction>();
    if (!function->owner || function->type == &NativeFunction::kType)
        return Str::make(fmt::format("<built-in function {}>", function->name));
    const char* kind = function->type == &NativeFunction::kPropertyType ? "attribute" : "method";
    return Str::make(fmt::format("<{} '{}' of '{}' objects>", kind, function->name, function->owner->messageName()));
}

Value describeClassMethod(Value self, Value /*instance*/, Type* owner) {
    // `__new__` is given its class explicitly.
    return self.to<NativeFunction>()->name == "__new__" ? self : BoundMethod::make(self, owner);
}

Value readProperty(Value self, Value instance, Type* /*owner*/) {
    return instance.isAbsent() ? self : orRaise(self.to<NativeFunction>()->invoke({&instance, 1}));
}

void writeProperty(Value self, Value instance, Value value) {
    const auto* property = self.to<NativeFunction>();
    const std::array arguments{instance, value};
    checkSelf(*property, Values(arguments));
    if (!property->setter)
        raise(AttributeError, "attribute '{}' of '{}' objects is not writable", property->name,
              property->owner->messageName());
    property->setter(Values(arguments));
}

Value nameOf(Args args) {
    return Str::make(args.self<NativeFunction>()->name);
}

Value qualifiedNameOf(Args args) {
    const auto* function = args.self<NativeFunction>();
    return function->owner ? Str::make(fmt::format("{}.{}", function->owner->name, function->name)) : nameOf(args);
}

Value moduleOf(Args args) {
    const std::string_view module = args.self<NativeFunction>()->module;
    return module.empty() ? kNone : Str::make(module);
}

constinit NativeFunction functionMembers[] = {property("__name__", nameOf), property("__qualname__", qualifiedNameOf),
                                              property("__module__", moduleOf)};
constinit NativeFunction classMethodMembers[] = {property("__name__", nameOf),
                                                 property("__qualname__", qualifiedNameOf)};
constinit NativeFunction methodMembers[] = {property("__name__", nameOf), property("__qualname__", qualifiedNameOf)};

} // namespace

Type NativeFunction::kType{{.name = "builtin_function_or_method",
                            .slots = {.repr = reprNative, .call = callNative},
                            .members = functionMembers,
                            .isFinal = true}};
Type NativeFunction::kMethodType{{.name = "method_descriptor",
                                  .slots = {.repr = reprNative, .call = callNative},
                                  .members = methodMembers,
                                  .isFinal = true,
                                  .bindsSelf = true}};
Type NativeFunction::kClassMethodType{
    {.name = "classmethod_descriptor",
     .slots = {.repr = reprNative, .call = callNative, .describe = describeClassMethod},
     .members = classMethodMembers,
     .isFinal = true}};
Type NativeFunction::kPropertyType{{.name = "getset_descriptor",
                                    .slots = {.repr = reprNative, .describe = readProperty, .assign = writeProperty},
                                    .isFinal = true}};

Value Arguments::keyword(std::string_view name) const {
    for (size_t i = 0; i < keywordNames.size(); ++i) {
        if (keywordNames[i].to<Str>()->view() == name)
            return values[count + i];
    }
    return kAbsent;
}

Value NativeFunction::invoke(Args args) const {
    if (type != &kType && (args.count == 0 || typeOf(args[0]) != owner || type == &kClassMethodType))
        checkSelf(*this, args);
    return args.keywordNames.empty() && acceptsPlainly(args.count) ? code(args) : bindAndRun(*this, args);
}

NativeTable wordedAsDefinitions(NativeTable functions) {
    for (NativeFunction& function : functions) {
        if (function.signature.named > function.signature.positionalOnly && !function.signature.anyPositional)
            function.wording = Wording::Definition;
    }
    return functions;
}

Value findIn(NativeTable table, std::string_view name) {
    for (NativeFunction& function : table) {
        if (function.name == name)
            return &function;
    }
    return kAbsent;
}

NativeTable inModule(std::string_view module, NativeTable functions) {
    // Written only once, because interpreters on other threads may be reading.
    static constinit std::mutex mutex;
    const std::lock_guard lock(mutex);
    for (NativeFunction& function : functions) {
        if (function.module.empty())
            function.module = module;
    }
    return functions;
}

} // namespace gatewalk::runtime
