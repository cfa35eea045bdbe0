#include "interpreter/tools.h"

#include "host/transfer.h"
#include "interpreter/step_report.h"
#include "interpreter/world.h"
#include "runtime/builtins/builtins.h"
#include "runtime/containers/dict.h"
#include "runtime/containers/tuple.h"
#include "runtime/literals.h"
#include "runtime/observer.h"
#include "runtime/operations.h"
#include "runtime/preview.h"
#include "runtime/runtime.h"
#include "vm/evaluator.h"

namespace gatewalk::interpreter {
namespace {

using namespace runtime;

constexpr size_t kLongestArgument = 10'000'000;

struct ToolValue : Object {
    static Type kType;
    const Tool* tool = nullptr;
    World* world = nullptr;
};

ToolCall describeCall(const Tool& tool, Args args) {
    ToolCall call{.tool = tool.name, .location = locationOf(Runtime::current().place())};
    for (const Value argument : args.positional())
        call.arguments.push_back(preview(host::withoutHandles(argument), kLongestArgument));
    for (size_t i = 0; i < args.keywordNames.size(); ++i)
        call.keywords.emplace_back(args.keywordNames[i].to<Str>()->view(),
                                   preview(host::withoutHandles(args.keywordValues()[i]), kLongestArgument));
    return call;
}

/// The class may be one of a library that is not here; then only its name is kept.
Error* errorOf(const ToolResult& result) {
    Type* type = findBuiltin(result.errorType).as<Type>();
    if (!type || !type->isSubtypeOf(&Exception) || type->nativeConstructor != Exception.nativeConstructor)
        type = call(&Type::kType, {Str::make(result.errorType.empty() ? "Exception" : result.errorType),
                                   Tuple::of({&Exception}), Dict::make()})
                   .to<Type>();
    // A KeyError's message is the repr of its argument.
    const Value key = type == &KeyError ? parseLiteral(result.text) : kAbsent;
    return key.isPresent() ? keyError(key) : Error::make(*type, result.text);
}

Value callTool(Value self, Args args) {
    Runtime& runtime = Runtime::current();
    const Tool& tool = *self.to<ToolValue>()->tool;
    const ToolCall call = describeCall(tool, args);
    const ToolResult result = self.to<ToolValue>()->world->callTool(tool, call);
    // The journal keeps the exchange for the rest of the step.
    constexpr size_t kExchangeOverhead = 200;
    const size_t size = kExchangeOverhead + call.text().size() + result.text.size();
    countWork(size / 4);
    runtime.log.journalBytes += size;
    runtime.heap.requireRoom(runtime.log.journalBytes);
    if (result.kind == ToolResult::Kind::Unavailable)
        runtime.stop(Stop::Reason::Unavailable, result.text);

    const bool hasReturned = result.kind == ToolResult::Kind::Returned;
    const Value value = hasReturned ? host::parseValue(result.text) : kAbsent;
    if (hasReturned && value.isAbsent())
        runtime.stop(Stop::Reason::Unavailable, fmt::format("the result of {} is not a Python literal: {}", tool.name,
                                                            truncated(result.text, 200)));
    if (Observer* observer = runtime.budget.observer())
        observer->toolCalled(runtime.place(), call.text(), value);
    if (!hasReturned)
        return failure(errorOf(result));
    if (tool.name == "final_answer")
        return failure(Error::make(FinalAnswer, std::span(&value, 1)));
    return tool.isAsync ? vm::readyAwaitable(value) : value;
}

Value nameOf(Args args) {
    return Str::make(args.self<ToolValue>()->tool->name);
}

constinit NativeFunction toolMembers[] = {property("name", nameOf), property("__name__", nameOf)};

Type ToolValue::kType{{
    .name = "tool",
    .slots = {.repr = [](Value self) { return Str::make(fmt::format("<tool {}>", self.to<ToolValue>()->tool->name)); },
              .call = callTool},
    .members = toolMembers,
    .isFinal = true,
}};

constinit NativeFunction finalAnswer =
    function("final_answer", "answer", [](Args args) { return failure(Error::make(FinalAnswer, args.positional())); });

} // namespace

std::string ToolCall::text() const {
    std::string inside;
    for (const std::string& argument : arguments)
        inside += (inside.empty() ? "" : ", ") + argument;
    for (const auto& [name, argument] : keywords)
        inside += fmt::format("{}{}={}", inside.empty() ? "" : ", ", name, argument);
    return fmt::format("{}({})", tool, inside);
}

Value makeToolValue(const Tool& tool, World& world) {
    return allocate(ToolValue{{&ToolValue::kType}, &tool, &world});
}

Value finalAnswerTool() {
    return &finalAnswer;
}

} // namespace gatewalk::interpreter
