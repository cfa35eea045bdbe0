// Calls, in the releases before the newest changed them.

#include "base/strings.h"
#include "runtime/iteration.h"
#include "smolagents/refusals.h"
#include "smolagents/walker.h"

namespace gatewalk::smolagents {

Value Walker::fallbackAmongTools(const Symbol& symbol) const {
    Function* function = symbol.function.exactly<Function>();
    if (function == nullptr)
        return symbol.fallback();
    while (function != nullptr && function->definition.unit != m_here.unit && !Runtime::current().isAside)
        function = function->earlier;
    return function != nullptr ? function : symbol.fixedTool.orElse(symbol.exceptionClass);
}

Value Walker::evalListItemCallee(const ast::Subscript& callee) {
    if (facts(callee).isDenied)
        return eval(callee);
    const Value container = eval(*callee.value);
    const Value index = eval(*callee.slice);
    if (container.as<List>() == nullptr && container.as<Tuple>() == nullptr)
        refuseSyntax(callee, QuirkId::CallOfExpressionRefused,
                     fmt::format("Cannot subscript object of type {}", typeOf(container)->name));
    const Value item = getItem(container, index);
    if (needsGate(item))
        checkResult(item);
    return item;
}

/// Evaluates the positional arguments twice, as these releases do, and keeps the second values.
void Walker::addPositionalTwice(const ast::Call& node, ArgumentList& arguments) {
    ArgumentList first;
    for (const ast::Node* argument : node.args) {
        const QuirkWatch::Mark start = m_watch.mark();
        addPositional(*argument, first);
        // Merely naming an iterator does not advance it.
        if (m_watch.hadEffects(start) && !argument->is<ast::Name>())
            m_watch.report(node, QuirkId::ArgumentsEvaluatedTwice);
    }
    for (const ast::Node* argument : node.args) {
        const auto* starred = argument->tryAs<ast::Starred>();
        const Value value = eval(starred != nullptr ? *starred->value : *argument);
        if (starred == nullptr) {
            arguments.add(value);
            continue;
        }
        if (!isUnpackable(value)) {
            Error* error = executorError(fmt::format("Cannot unpack non-iterable value {}", formatted(value)));
            raise(m_watch.notUnpackable(*starred, value, error));
        }
        for (const Value item : Each(value))
            arguments.add(item);
    }
    if (!std::ranges::equal(first.arguments().positional(), arguments.arguments().positional(), lookAlike))
        m_watch.report(node, QuirkId::ArgumentsEvaluatedTwice);
}

bool Walker::isMadeInTwoSteps(Value callee) const {
    if (!has(Trait::NewGetsNoArguments) || callee.as<Type>() == nullptr)
        return false;
    // A class that a function such as `namedtuple` makes belongs to its caller, which there is the executor.
    const std::string_view module = toStr(getAttribute(callee, "__module__"_s))->view();
    return strings::contains(module, ".") || module == "__main__";
}

Value Walker::makeInTwoSteps(Value type, Args args) {
    const ast::Node& node = *m_here.node;
    const bool hasArguments = args.count + args.keywordNames.size() > 0;
    const Value construct = getAttribute(type, "__new__"_s);
    const Value object =
        m_watch.unlessItRaises(node, QuirkId::ConstructorGetsNoArguments, [&] { return call(construct, {type}); });
    const Value initialize = getAttribute(object, "__init__"_s);
    m_watch.ignoresResult();
    if (!call(initialize, args).isNone() && m_jump.kind == &ReturnException)
        m_watch.report(node, QuirkId::InitReturnValueDropped);
    // An exception's `__new__` only keeps the arguments, and so does the `__init__` of its base.
    const Error* error = object.as<Error>();
    const bool isImmutable = typeOf(object)->nativeBase != &ObjectType && !changesInPlace(object);
    const bool needsThem =
        error != nullptr ? error->arguments->size() == 0 : Function::behind(construct) != nullptr || isImmutable;
    if (hasArguments && needsThem)
        m_watch.report(node, QuirkId::ConstructorGetsNoArguments);
    return object;
}

} // namespace gatewalk::smolagents
