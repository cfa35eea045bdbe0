#include "smolagents/base_tools.h"

#include "policy/gates.h"
#include "runtime/builtins/builtins.h"
#include "runtime/containers/dict.h"
#include "runtime/gates.h"
#include "runtime/module.h"
#include "runtime/operations.h"
#include "runtime/runtime.h"
#include "smolagents/refusals.h"

#include <algorithm>

namespace gatewalk::smolagents {

namespace {

Value mutePrint(Args args) {
    if (!args.keywordNames.empty())
        raise(TypeError, "custom_print() got an unexpected keyword argument '{}'",
              args.keywordNames[0].to<Str>()->view());
    nameQuirkHere(QuirkId::PrintAsValueIsMute);
    return imitates(Trait::PrintGivesText) ? Value(printedText(args)) : kNone;
}

Value forgivingGetattr(Args args) {
    Str* name = args[1].as<Str>();
    if (name == nullptr)
        raise(attributeError(args[1], "startswith"_s));
    passDunderGate(name, policy::DunderUse::ReadByName);
    const Value found = findAttribute(args[0], name);
    if (found.isAbsent() && args[2].isAbsent())
        nameQuirkHere(QuirkId::GetattrNeverRaises,
                      fmt::format("`getattr` gave None for the missing `{}`", name->view()));
    return found.orElse(args[2].orElse(kNone));
}

Value plainGetattr(Args args) {
    passDunderGate(attributeName(args[1]), policy::DunderUse::ReadByName);
    const Value found = call(findLibraryBuiltin("getattr"), args.positional().first(args[2].isPresent() ? 3 : 2));
    if (found.isObject())
        passResultGate(found);
    return found;
}

constinit NativeFunction printTool = function("custom_print", "*args, **kwargs", mutePrint);
constinit NativeFunction getattrTool = function("nodunder_getattr", "obj, name, default=None", forgivingGetattr);
constinit NativeFunction plainGetattrTool = function("getattr", "object, name, default=, /", plainGetattr);

Value builtInTool(std::string_view name, Value pythons) {
    if (name == "getattr")
        return imitates(Trait::ForgivingGetattr) ? &getattrTool : &plainGetattrTool;
    return name == "print" ? &printTool : pythons;
}

struct Wrapper : Object {
    static Type kType;
    Value tool;
    Str* name;
};

Str* wrapperName(Value self) {
    const Wrapper* wrapper = self.to<Wrapper>();
    const auto* native = wrapper->tool.exactly<NativeFunction>();
    return native != nullptr ? Str::make(native->name) : wrapper->name;
}

Value compareWrappers(CompareOp op, Value self, Value other) {
    if (isEquality(op) && !self.is(other) && wrappedTool(other).is(self.to<Wrapper>()->tool))
        nameQuirkHere(QuirkId::BuiltinFunctionIdentityLost);
    return kNotImplemented;
}

/// All wrappers of one tool hash alike, so that a lookup in a dict gets as far as comparing them, which names the
/// quirk.
int64_t hashWrapper(Value self) {
    return self.to<Wrapper>()->name->hash();
}

Value callWrapper(Value self, Args args) {
    const Value result = call(self.to<Wrapper>()->tool, args);
    if (result.isObject())
        passResultGate(result);
    return result;
}

constinit NativeFunction wrapperMembers[] = {
    property("__name__", [](Args args) -> Value { return wrapperName(args[0]); })};

Str* reprWrapper(Value self) {
    const bool isType = self.to<Wrapper>()->tool.as<Type>() != nullptr;
    nameQuirkHere(isType ? QuirkId::BuiltinTypeIsAFunction : QuirkId::BuiltinFunctionIdentityLost);
    return reprWithAddress(fmt::format("function {}", wrapperName(self)->view()), self);
}

/// The wrapper of a type, such as `dict`, has that type's members as its attributes, unbound.
Value attributeOfWrapper(Value self, Str* name) {
    Type* type = self.to<Wrapper>()->tool.as<Type>();
    const Value own = findPlainAttribute(self, name);
    return own.isPresent() || type == nullptr ? own : type->members()->get(name);
}

Type Wrapper::kType{{
    .name = "function",
    .slots = {.repr = reprWrapper,
              .hash = hashWrapper,
              .compare = compareWrappers,
              .call = callWrapper,
              .getAttribute = attributeOfWrapper},
    .members = wrapperMembers,
    .isFinal = true,
    .hasAttributes = true,
    .bindsSelf = true,
}};

Str* printedSoFar(Value) {
    return Str::make(Runtime::current().log.output.text());
}

Type PrintContainer{{
    .name = "PrintContainer",
    .slots = {
        .repr = [](Value self) { return Str::make(fmt::format("PrintContainer({})", printedSoFar(self)->view())); },
        .str = printedSoFar,
        .length = [](Value) { return Runtime::current().log.output.length(); }},
    .isFinal = true,
}};

} // namespace

void giveBuiltInMeaning(Symbol& symbol) {
    const std::string_view name = symbol.name->view();
    const policy::Policy& policy = Runtime::current().policy;
    // smolagents' own `hasattr` and `setattr` meet no gate.
    const Value builtIn = findLibraryBuiltin(name);
    const auto offered = policy::smolagentsBuiltins(policy.release);
    const bool isFromMath = (builtIn.isAbsent() || (name == "pow" && imitates(Trait::PowFromMath))) &&
                            std::find(offered.begin(), offered.end(), name) != offered.end();
    if (const Type* type = builtIn.as<Type>(); type != nullptr && type->isSubtypeOf(&BaseException)) {
        symbol.exceptionClass = policy::isBuiltinAllowed(policy, name) ? builtIn : kAbsent;
    } else if (isFromMath && (builtIn.isAbsent() || policy::isBuiltinAllowed(policy, name))) {
        symbol.fixedTool = importFrom("math"_s, symbol.name);
        symbol.isMathName = symbol.isWatched = true;
    } else if (builtIn.isPresent() && policy::isBuiltinAllowed(policy, name)) {
        symbol.fixedTool = builtInTool(name, builtIn);
    }
}

Str* printedText(Args args) {
    StrBuilder line;
    for (size_t i = 0; i < args.count; ++i)
        line << (i > 0 ? " " : "") << toStr(args[i]);
    return line.build();
}

Value wrapTool(const Symbol& symbol) {
    if (!imitates(symbol.fixedTool.as<Type>() != nullptr ? Trait::WrapsBuiltinTypes : Trait::WrapsTools))
        return symbol.fixedTool;
    auto* wrapper = make<Wrapper>();
    wrapper->tool = symbol.fixedTool;
    wrapper->name = symbol.name;
    return wrapper;
}

Value wrappedTool(Value value) {
    const Wrapper* wrapper = value.exactly<Wrapper>();
    return wrapper != nullptr ? wrapper->tool : kAbsent;
}

Value privateVariable(std::string_view name) {
    if (name == kPrivateNames[0])
        return make<Object>(&PrintContainer);
    if (name != kPrivateNames[1])
        return kAbsent;
    if (imitates(Trait::ForgetsInnerOperations))
        return Budget::current().operations();
    Dict* count = Dict::make();
    count->set("counter"_s, Budget::current().operations());
    return count;
}

Str* reprWithAddress(std::string_view what, Value object) {
    return Str::make(fmt::format("<{} at {:#x}>", what, identityOf(object)));
}

} // namespace gatewalk::smolagents
