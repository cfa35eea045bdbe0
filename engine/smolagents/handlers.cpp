// `try` and `with`, which take a jump for an exception.

#include "runtime/runtime.h"
#include "smolagents/final_answer.h"
#include "smolagents/refusals.h"
#include "smolagents/walker.h"

#include <utility>

namespace gatewalk::smolagents {

Error* Walker::Ending::exception() {
    if (error != nullptr)
        return error;
    if (jump.error == nullptr)
        jump.error = Error::make(*jump.kind, Values(&jump.value, jump.kind == &ReturnException ? 1 : 0));
    return jump.error;
}

/// `work` gives false if it jumped.
template <class Work>
Walker::Ending Walker::attempt(Work work) {
    const WalkPoint start = m_here;
    try {
        if (work())
            return {};
        return m_jump.kind == &BaseException ? Ending{.error = m_jump.error, .origin = m_jump.node} : Ending{m_jump};
    } catch (const Raised& raised) {
        return {.error = raised.error, .origin = std::exchange(m_here, start).node};
    }
}

Value Walker::proceed(const Ending& ending) {
    if (ending.error != nullptr) {
        m_here.node = ending.origin;
        Runtime::current().roots->raised = ending.error;
        throw Raised{ending.error};
    }
    m_jump = ending.jump;
    return ending.isNormal() ? kNone : kAbsent;
}

/// A `break` or `continue` in a function that has no loop arrives as an exception, and the caller's loop takes it.
bool Walker::runTurnWithStrayJumps(ast::Nodes<> body, Value& last) {
    const Ending ending = attempt([&] { return runBlock(body, last); });
    if (ending.error == nullptr || (ending.error->type != &BreakException && ending.error->type != &ContinueException))
        return proceed(ending).isPresent();
    m_jump = {ending.error->type, kNone, ending.origin, ending.error};
    return false;
}

Value Walker::evalTry(const ast::Try& node) {
    Value unused;
    Ending ending = attempt([&] { return runBlock(node.body, unused); });
    if (ending.isNormal())
        ending = attempt([&] { return runBlock(node.orelse, unused); });
    else if (!node.handlers.empty() && isCatchable(*ending.exception()))
        ending = handle(node, ending);
    return runBlock(node.finalbody, unused) ? proceed(ending) : kAbsent;
}

Walker::Ending Walker::handle(const ast::Try& node, Ending failure) {
    Error* const error = failure.exception();
    const ast::ExceptHandler* chosen = nullptr;
    Symbol* name = nullptr;
    Error*& handling = Runtime::current().roots->handling;
    Error* const outer = std::exchange(handling, error);
    const Ending ending = attempt([&] {
        const ast::ExceptHandler* meant = nullptr;
        for (const ast::ExceptHandler* handler : node.handlers) {
            const Value classes = handler->type != nullptr ? eval(*handler->type) : kAbsent;
            if (meant == nullptr && m_watch.wouldCatch(classes, error))
                meant = handler;
            // The final answer gets here only in the releases where it is an Exception.
            if (classes.isAbsent() ||
                (error->type == &FinalAnswer ? isSubclass(&Exception, classes) : isInstance(error, classes))) {
                chosen = handler;
                break;
            }
        }
        m_watch.choseHandler(chosen, meant, error, failure.jump.node);
        if (chosen == nullptr)
            return true;
        if (chosen->name) {
            name = m_symbols.intern(chosen->name.text);
            name->leftByHandler = kAbsent;
            m_here.frame->set(name, error);
        }
        Value unused;
        return runBlock(chosen->body, unused);
    });
    handling = outer;
    if (name != nullptr)
        m_watch.leftHandler(*name, error);
    return chosen == nullptr && ending.isNormal() ? failure : ending;
}

void Walker::enterContext(const ast::WithItem& item, Vector<Value>& contexts) {
    const Value context = eval(*item.contextExpr);
    const Value enter = findAttribute(context, "__enter__"_s);
    if (enter.isAbsent())
        raise(
            m_watch.replaced(attributeError(context, "__enter__"_s), TypeError, QuirkId::WithProtocolReadFromInstance));
    if (typeOf(context)->findMember("__enter__"_s) == nullptr)
        m_watch.report(item, QuirkId::WithProtocolReadFromInstance);
    const Value entered = call(enter, {});
    if (has(Trait::ExitsEnteredValue) && !entered.is(context))
        m_watch.report(item, QuirkId::ExitCalledOnEnteredValue);
    contexts.push(has(Trait::ExitsEnteredValue) ? entered : context);
    if (item.optionalVars == nullptr)
        return;
    if (!item.optionalVars->is<ast::Name>())
        refuseTarget(*item.optionalVars, QuirkId::WithTargetMustBeName);
    m_here.frame->set(facts(*item.optionalVars).symbol, entered);
}

Value Walker::evalWith(const ast::With& node) {
    Vector<Value> contexts;
    Ending ending = attempt([&] {
        for (const ast::WithItem* item : node.items)
            enterContext(*item, contexts);
        return true;
    });
    const bool entered = ending.isNormal();
    Value unused;
    if (entered)
        ending = attempt([&] { return runBlock(node.body, unused); });
    if (ending.isNormal()) {
        while (!contexts.empty())
            callMethod(contexts.pop(), "__exit__"_s, {kNone, kNone, kNone});
    } else if (entered && isCatchable(*ending.exception())) {
        ending = exitContexts(contexts.span(), ending);
    } else {
        m_watch.skippedExits(contexts.span());
    }
    return proceed(ending);
}

Walker::Ending Walker::exitContexts(std::span<Value> contexts, Ending failure) {
    for (auto context = contexts.rbegin(); context != contexts.rend(); ++context) {
        const Value error = failure.isNormal() ? kNone : failure.exception();
        bool suppressed = false;
        const Ending exit = attempt([&] {
            const Value method = getAttribute(*context, "__exit__"_s);
            const Value traceback = error.isNone() ? kNone : Traceback::make(m_here.place(), "<module>", nullptr);
            suppressed = isTrue(call(method, {error.isNone() ? kNone : typeOf(error), error, traceback}));
            if (suppressed && has(Trait::ExitsEnteredValue)) {
                m_watch.reportHere(QuirkId::ExitCannotSuppress);
                suppressed = false;
            }
            if (!failure.isNormal())
                m_watch.exitSaw(failure.exception(), failure.jump.node, method, suppressed);
            return true;
        });
        if (exit.error != nullptr && (!isCatchable(*exit.error) || has(Trait::ExitsEnteredValue)))
            return exit;
        if (suppressed || !exit.isNormal())
            failure = exit;
    }
    return failure;
}

} // namespace gatewalk::smolagents
