// Running a function of the user's.

#include "runtime/containers/dict.h"
#include "runtime/containers/tuple.h"
#include "runtime/observer.h"
#include "smolagents/refusals.h"
#include "smolagents/walker.h"

namespace gatewalk::smolagents {

namespace {

/// Counts a call against the limit on depth, and tells the observer of its start and end.
class ObservedCall {
public:
    ObservedCall(Budget& budget, Place definition) : m_budget(budget), m_definition(definition) { budget.enterCall(); }
    ~ObservedCall() { m_budget.leaveCall(); }
    ObservedCall(const ObservedCall&) = delete;
    ObservedCall& operator=(const ObservedCall&) = delete;

    template <class Body>
    Value run(Body body) {
        if (m_budget.observer() == nullptr)
            return end(body());
        m_budget.observer()->called(m_definition);
        try {
            return end(body());
        } catch (const Raised&) {
            end(kAbsent);
            throw;
        }
    }

private:
    Value end(Value result) {
        if (Observer* observer = m_budget.observer())
            observer->returned(m_definition, result);
        return result;
    }

    Budget& m_budget;
    Place m_definition;
};

} // namespace

Value Walker::invoke(Function& function, Args args) {
    const RecursionGuard guard;
    const OperationLimit::Inner inner(m_operationLimit);
    ObservedCall observed(m_budget, function.definition.place());
    const WalkPoint entry{function.definition.unit, Frame::make(function.definition.frame, function.localCount),
                          function.definition.node};
    const bool isResultUsed = m_watch.called(function, args, entry.frame);
    bindArguments(function, args, entry.frame);
    const QuirkWatch::Mark atStart = m_watch.mark();
    Value result;
    {
        Activation activation(*this, entry, function.isLambda() ? "<lambda>" : function.name->view());
        result = observed.run([&] { return runBody(function); });
        if (result.isAbsent())
            return result;
        activation.finish(result);
    }
    if (isResultUsed && !function.isLambda() && !result.isNone() && m_jump.kind == nullptr)
        m_watch.fellOffTheEnd(function, args, result);
    if (function.decoration == Function::Decoration::Cached) [[unlikely]]
        m_watch.calledCached(function, args, atStart, result);
    return result;
}

/// Leaves `m_jump` without a kind if no `return` ended the function.
Value Walker::runBody(Function& function) {
    if (function.isLambda())
        return eval(*function.definition.node->as<ast::Lambda>().body);
    Value last = kNone;
    for (const ast::Node* statement : function.definition.node->as<ast::FunctionDef>().body) {
        last = eval(*statement);
        if (last.isPresent())
            continue;
        if (m_jump.kind != &ReturnException)
            return failure(escapedJump());
        if (function.isInitializer && !m_jump.value.isNone())
            m_watch.report(*m_jump.node, QuirkId::InitReturnValueDropped);
        return function.isInitializer ? kNone : m_jump.value;
    }
    m_jump.kind = nullptr;
    return function.isInitializer ? kNone : last;
}

void Walker::bindArguments(Function& function, Args args, Frame* frame) {
    const Unit& unit = *function.definition.unit;
    const ast::Arguments& parameters = *function.parameters;
    for (size_t i = 0; i < std::min(args.count, parameters.args.size()); ++i)
        frame->set(unit[*parameters.args[i]].symbol, args[i]);
    if (function.isLambda() || has(Trait::PositionalFunctions)) {
        if (!args.keywordNames.empty())
            raise(TypeError, "{}() got an unexpected keyword argument '{}'", function.wrapperName(),
                  args.keywordNames[0].to<Str>()->view());
        return;
    }
    for (size_t i = 0; i < args.keywordNames.size(); ++i)
        frame->set(m_symbols.intern(args.keywordNames[i].to<Str>()->view()), args.keywordValues()[i]);
    if (parameters.vararg != nullptr)
        frame->set(unit[*parameters.vararg].symbol, Tuple::make(args.positional()));
    if (parameters.kwarg != nullptr)
        frame->set(unit[*parameters.kwarg].symbol, keywordsOf(args));
    if (!parameters.defaults.empty())
        bindDefaults(function, frame);
    if (function.takesSelf && args.count > 0) {
        frame->set(unit[*parameters.args[0]].symbol, args[0]);
        frame->set(m_class, typeOf(args[0]));
    }
}

/// Every default is evaluated for every call, and then yields to any variable of the parameter's name.
void Walker::bindDefaults(Function& function, Frame* frame) {
    const ast::Arguments& parameters = *function.parameters;
    const auto defaulted = parameters.args.last(std::min(parameters.args.size(), parameters.defaults.size()));
    for (size_t i = 0; i < parameters.defaults.size(); ++i) {
        Value value;
        {
            Activation activation(*this, function.definition, function.name->view());
            const ast::Node& expression = *parameters.defaults[i];
            facts(expression).wasEvaluatedLate = true;
            value = activation.finish(
                m_watch.untimely(expression, QuirkId::DefaultEvaluatedPerCall, [&] { return eval(expression); }));
        }
        Symbol* symbol = i < defaulted.size() ? (*function.definition.unit)[*defaulted[i]].symbol : nullptr;
        if (symbol == nullptr || frame->binds(symbol))
            continue;
        const Value outer = frame->find(symbol).value;
        m_watch.defaulted(function, i, *symbol, value, outer);
        frame->set(symbol, outer.orElse(value));
    }
}

} // namespace gatewalk::smolagents
