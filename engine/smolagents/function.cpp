#include "smolagents/function.h"

#include "runtime/errors.h"
#include "runtime/objects/descriptors.h"
#include "smolagents/base_tools.h"
#include "smolagents/walker.h"

#include <algorithm>

namespace gatewalk::smolagents {

namespace {

Str* reprFunction(Value self) {
    nameQuirkHere(QuirkId::UserObjectsShowExecutorNames);
    return reprWithAddress(fmt::format("function {}", self.to<Function>()->wrapperName()), self);
}

Value getName(Args args) {
    const Function* function = args.self<Function>();
    const bool isRenamed = !function->isLambda() &&
                           (*function->definition.unit)[*function->definition.node].symbol->name != function->name;
    const bool isAnonymous = !function->isLambda() && !isRenamed && imitates(Trait::AnonymousFunctions);
    if (isAnonymous || function->isLambda())
        nameQuirkHere(QuirkId::UserObjectsShowExecutorNames);
    return isAnonymous ? "new_func"_s : function->name;
}

Value getQualifiedName(Args args) {
    nameQuirkHere(QuirkId::UserObjectsShowExecutorNames);
    return Str::make(args.self<Function>()->wrapperName());
}

Value setName(Args args) {
    if (args[1].as<Str>() == nullptr)
        raise(TypeError, "__name__ must be set to a string object");
    args.self<Function>()->name = args[1].to<Str>();
    return kNone;
}

Value callFunction(Value self, Args args) {
    return self.to<Function>()->walker->invoke(*self.to<Function>(), args);
}

Value advanceGenerator(Value self) {
    return self.to<Generator>()->walker->resume(*self.to<Generator>());
}

Str* reprGenerator(Value self) {
    nameQuirkHere(QuirkId::UserObjectsShowExecutorNames);
    return reprWithAddress("generator object evaluate_generatorexp.<locals>.generator", self);
}

Value closeGenerator(Args args) {
    args.self<Generator>()->clause = SIZE_MAX;
    return kNone;
}

constinit NativeFunction functionMembers[] = {property("__name__", getName, setName),
                                              property("__qualname__", getQualifiedName)};
constinit NativeFunction generatorMembers[] = {method("close", "", closeGenerator)};

} // namespace

Type Function::kType{{
    .name = "function",
    .slots = {.repr = reprFunction, .call = callFunction},
    .members = functionMembers,
    .isFinal = true,
    .hasAttributes = true,
    .bindsSelf = true,
}};

Type Generator::kType{{
    .name = "generator",
    .slots = {.repr = reprGenerator, .next = advanceGenerator},
    .members = generatorMembers,
    .isFinal = true,
}};

Function* Function::make(Walker& walker, const WalkPoint& definition, const ast::Arguments& parameters, Str* name) {
    auto* function = runtime::make<Function>();
    function->walker = &walker;
    function->definition = {definition.unit, definition.frame->capture(), definition.node};
    function->parameters = &parameters;
    function->scope = &definition.unit->scopes->openedBy(*definition.node);
    function->name = name;
    function->takesSelf = !function->isLambda() && !parameters.args.empty() && parameters.args[0]->arg.text == "self";
    function->isInitializer = name->view() == "__init__" && !imitates(Trait::InitGivesValue);
    const auto& symbols = function->scope->symbols;
    function->localCount = std::count_if(symbols.begin(), symbols.end(), [](const auto& s) { return s.isAssigned; }) +
                           (function->takesSelf ? 1 : 0);
    return function;
}

std::string_view Function::wrapperName() const {
    if (isLambda())
        return "evaluate_lambda.<locals>.lambda_func";
    return imitates(Trait::PositionalFunctions) ? "evaluate_function_def.<locals>.create_function.<locals>.new_func"
                                                : "create_function.<locals>.new_func";
}

Function* Function::behind(Value callable) {
    const BoundMethod* method = callable.exactly<BoundMethod>();
    return (method != nullptr ? method->function : callable).exactly<Function>();
}

} // namespace gatewalk::smolagents
