#include "vm/finalization.h"

#include "runtime/containers/dict.h"
#include "runtime/operations.h"
#include "syntax/queries.h"
#include "vm/machine.h"

#include <algorithm>
#include <bit>
#include <set>
#include <utility>

namespace gatewalk::vm {
namespace {

bool mayCatchGeneratorExit(const syntax::Node* type) {
    if (const auto* options = type ? type->tryAs<syntax::Tuple>() : nullptr)
        return std::ranges::any_of(options->elts, mayCatchGeneratorExit);
    if (const auto* attribute = type ? type->tryAs<syntax::Attribute>() : nullptr)
        return !attribute->attr.text.ends_with("Error");
    const auto* name = type ? type->tryAs<syntax::Name>() : nullptr;
    return !name || !(name->name.ends_with("Error") || name->name == "Exception" || name->name == "StopIteration");
}

} // namespace

bool isInsideCleanUp(const syntax::Node& node) {
    for (const syntax::Node* inner = &node; inner->parent; inner = inner->parent) {
        const syntax::Node& outer = *inner->parent;
        if (outer.is<syntax::FunctionDef>() || outer.is<syntax::Lambda>() || outer.is<syntax::GeneratorExp>())
            break;
        if (outer.is<syntax::With>() && inner != outer.as<syntax::With>().items.front())
            return true;
        const auto* attempt = outer.tryAs<syntax::Try>();
        if (attempt && !attempt->finalbody.empty() && !syntax::isAmong(*inner, attempt->finalbody))
            return true;
        if (attempt && syntax::isAmong(*inner, attempt->body) &&
            std::ranges::any_of(attempt->handlers, mayCatchGeneratorExit, &syntax::ExceptHandler::type))
            return true;
    }
    return false;
}

void watchUntilFinished(Generator* generator) {
    Vector<Generator*>& watched = generator->function->code->machine->watchedGenerators();
    // Sweeping at each power of two keeps a loop that makes many generators linear, and its memory flat.
    if (std::has_single_bit(watched.size())) {
        Vector<Generator*> unfinished;
        for (Generator* other : watched) {
            if (other->state != Generator::State::Finished)
                unfinished.push(other);
        }
        if (unfinished.size() <= watched.size() / 2)
            watched = unfinished;
    }
    watched.push(generator);
}

void finalize(Generator* generator) {
    if (!generator->isSuspended())
        return;
    const Resumed resumed = generator->resume(kNone, Error::make(GeneratorExit));
    generator->state = Generator::State::Finished;
    if (Error* error = Runtime::current().roots->raised; resumed.value.isAbsent() && error->type == &FinalAnswer)
        raise(error);
}

void closeDropped(Machine& machine, Module* globals, Value kept) {
    for (bool hasClosedAny = true; std::exchange(hasClosedAny, false);) {
        std::set<const void*> named;
        for (const Dict::Entry& entry : *(machine.watchedGenerators().empty() ? Dict::make() : globals->cells)) {
            if (const Value value = entry.value.to<Cell>()->value; Generator::isAnyKind(value))
                named.insert(value.asObject());
        }
        std::vector<void*> dropped;
        for (Generator* generator : machine.watchedGenerators()) {
            if (generator->isSuspended() && !named.contains(generator))
                dropped.push_back(generator);
        }
        if (dropped.empty())
            return;
        Runtime& runtime = Runtime::current();
        // The states hold what is lent to a client, among other things.
        const std::array<const void*, 4> starts{globals, runtime.roots->modules, runtime.roots->moduleStates,
                                                kept.isObject() ? kept.asObject() : nullptr};
        runtime.heap.eraseReachable(starts, dropped);
        // One that another holds is closed after it, and has started after it too.
        for (void* generator : dropped)
            finalize(static_cast<Generator*>(generator));
        hasClosedAny = !dropped.empty();
    }
}

} // namespace gatewalk::vm
