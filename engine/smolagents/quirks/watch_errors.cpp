// Quirks of raising and catching.

#include "runtime/error_text.h"
#include "runtime/iteration.h"
#include "runtime/runtime.h"
#include "smolagents/quirks/foreseen.h"
#include "smolagents/quirks/watch.h"
#include "smolagents/refusals.h"

#include <algorithm>

namespace gatewalk::smolagents {

namespace {

bool readsItsException(const ast::ExceptHandler& handler) {
    return handler.name && readsName(handler, handler.name.text);
}

/// Whether running the handler comes to the same as the jump that it caught.
bool repeatsJump(const ast::ExceptHandler& handler, const ast::Node& jump, const Unit& unit) {
    if (handler.body.size() != 1)
        return false;
    const ast::Node& only = *handler.body[0];
    if (const auto* again = only.tryAs<ast::Raise>())
        return again->exc != nullptr && again->exc->is<ast::Name>() && finalName(*again->exc) == handler.name.text;
    if (only.is<ast::Pass>() && jump.is<ast::Continue>()) {
        const ast::Node* loop = handler.parent->parent;
        return (loop->is<ast::For>() || loop->is<ast::While>()) && loop->range.end == handler.parent->range.end;
    }
    const ast::Node* value = only.is<ast::Return>() ? only.as<ast::Return>().value : nullptr;
    const bool isSimple = value == nullptr || value->is<ast::Constant>() || value->is<ast::Name>();
    return isSimple && unit.textOf(only) == unit.textOf(jump);
}

std::string_view keywordOf(const ast::Node& jump) {
    return jump.is<ast::Break>() ? "break" : jump.is<ast::Continue>() ? "continue" : "return";
}

} // namespace

Error* QuirkWatch::replaced(Error* error, Type& pythonType, const char* quirk) {
    m_replacement = {error, &pythonType, quirk};
    return error;
}

Error* QuirkWatch::notUnpackable(const ast::Tuple& target, Value value, Error* error) {
    if (!looksIterable(value))
        return replaced(error, TypeError);
    report(target, "string-unpacking-refused");
    return error;
}

Error* QuirkWatch::wrongSize(const ast::Tuple& target, Value value, size_t size, Error* error) {
    const bool hasStar = std::any_of(target.elts.begin(), target.elts.end(),
                                     [](const ast::Node* part) { return part->is<ast::Starred>(); });
    if (hasStar && size + 1 >= target.elts.size()) {
        report(target, "starred-target-refused");
        return error;
    }
    if (typeOf(value)->slots.next != nullptr && size > target.elts.size() + 1)
        report(target, "unpack-drains-iterator");
    return replaced(error, ValueError);
}

Error* QuirkWatch::notAList(Value operand, Error* error) {
    if (!looksIterable(operand))
        return replaced(error, TypeError);
    reportHere("list-iadd-needs-list");
    return error;
}

Error* QuirkWatch::notADict(Value operand, Error* error) {
    if (typeOf(operand)->findMember("keys"_s) == nullptr)
        return replaced(error, TypeError);
    reportHere("double-star-needs-dict");
    return error;
}

Error* QuirkWatch::notDeletable(const ast::Name& node, const Symbol& symbol, Error* error) {
    if (symbol.function.isAbsent())
        return replaced(error, NameError);
    report(node, "del-function-refused");
    return error;
}

bool QuirkWatch::catches(const ast::Node* classes, const Type& type) const {
    if (classes == nullptr)
        return true;
    if (const auto* several = classes->tryAs<ast::Tuple>())
        return std::any_of(several->elts.begin(), several->elts.end(),
                           [&](const ast::Node* one) { return catches(one, type); });
    const Type* named = peek(*classes).as<Type>();
    return named != nullptr && type.isSubtypeOf(named);
}

std::string QuirkWatch::heading(const ast::ExceptHandler& handler) const {
    return handler.type != nullptr ? fmt::format("except {}", m_here.unit->textOf(*handler.type)) : "except";
}

void QuirkWatch::caughtJump(const ast::ExceptHandler& handler, const ast::Node& jump) {
    const char* quirk = keywordOf(jump) == "return" ? "return-caught-by-except" : "break-continue-caught-by-except";
    if (!repeatsJump(handler, jump, *m_here.unit) && isNew(jump, quirk))
        send(jump, quirk,
             fmt::format("`{}` on line {} was caught by `{}`", keywordOf(jump), m_here.unit->lineOf(jump),
                         heading(handler)));
}

void QuirkWatch::choseHandler(const ast::Try& node, const ast::ExceptHandler* chosen, Error* error,
                              const ast::Node* jump) {
    if (jump != nullptr) {
        if (chosen != nullptr)
            caughtJump(*chosen, *jump);
        return;
    }

    const auto handlerFor = [&](const Type& type) -> const ast::ExceptHandler* {
        const auto found =
            std::find_if(node.handlers.begin(), node.handlers.end(),
                         [&](const ast::ExceptHandler* handler) { return catches(handler->type, type); });
        return found != node.handlers.end() ? *found : nullptr;
    };
    if (const policy::Block* refusal = refusalOf(error)) {
        const policy::Block& block = *refusal;
        if (chosen != nullptr)
            report(*chosen, "refusal-swallowed-by-except", "`{}` hid that the {} gate refused `{}`", heading(*chosen),
                   policy::gateId(block.gate), block.subject);
        else if (const auto* meant = handlerFor(ImportError); meant != nullptr && block.gate == policy::Gate::Import)
            report(*meant, "importerror-handler-missed");
        return;
    }
    if (error != m_replacement.error)
        return;
    const Type& type = *m_replacement.pythonType;
    const ast::ExceptHandler* meant = handlerFor(type);
    if (chosen != nullptr && (chosen != meant || readsItsException(*chosen))) {
        report(*chosen, m_replacement.quirk, "`{}` got smolagents' own {} in place of Python's {}", heading(*chosen),
               error->type->name, type.name);
    } else if (chosen == nullptr && meant != nullptr) {
        const char* quirk = error->cause != nullptr && isLookupFailure(*error->cause) ? "keyerror-handler-missed"
                            : &type == &ImportError                                   ? "importerror-handler-missed"
                                                                                      : m_replacement.quirk;
        report(*meant, quirk, "`{}` missed the failure, which is a {} in Python", heading(*meant), type.name);
    }
}

void QuirkWatch::exitSawJump(const ast::Node& jump, Value exit, bool suppressed) {
    const Function* function = Function::behind(exit);
    const auto looksAtException = [](const ast::Symbol& symbol) {
        return symbol.isParameter && symbol.isRead && symbol.name != "self";
    };
    if (suppressed || (function != nullptr && std::ranges::any_of(function->scope->symbols, looksAtException)))
        report(jump, "with-exit-sees-control-flow", "`__exit__` took `{}` for an exception", keywordOf(jump));
}

void QuirkWatch::skippedExits(std::span<Value> contexts) {
    const auto hasOwnExit = [](Value context) {
        const Value* exit = typeOf(context)->findMember("__exit__"_s);
        return exit != nullptr && exit->exactly<Function>() != nullptr;
    };
    if (std::any_of(contexts.begin(), contexts.end(), hasOwnExit))
        reportHere("with-exit-not-called");
}

} // namespace gatewalk::smolagents
