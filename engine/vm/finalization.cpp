#include "vm/finalization.h"

#include "runtime/containers/dict.h"
#include "runtime/containers/list.h"
#include "runtime/containers/set.h"
#include "runtime/containers/tuple.h"
#include "runtime/iteration.h"
#include "runtime/objects/attributes.h"
#include "runtime/objects/descriptors.h"
#include "runtime/operations.h"
#include "syntax/queries.h"
#include "syntax/tree.h"
#include "vm/machine.h"

#include <algorithm>
#include <bit>
#include <unordered_set>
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

/// What certainly can be reached from a value. Unlike the collector it follows no stale word, so its answer is the
/// same in each run; but it does not see into native iterators.
class Reach {
public:
    explicit Reach(Module* globals) { add(globals->variables()); }

    bool leadsTo(const Object* sought) {
        while (!m_seen.contains(sought) && m_next < m_found.size())
            visit(m_found[m_next++]);
        return m_seen.contains(sought);
    }

private:
    void add(Value value) {
        countWork();
        if (value.isObject() && !value.exactly<Str>() && m_seen.insert(value.asObject()).second)
            m_found.push(value);
    }

    void addAll(Values values) {
        for (const Value value : values)
            add(value);
    }

    void visit(Value value) {
        if (Type* type = typeOf(value); !type->isNative())
            add(type);
        if (Type* type = value.as<Type>()) {
            if (!type->isNative())
                add(type->members());
            return;
        }
        if (typeOf(value)->hasAttributes)
            add(ownAttributes(value));
        if (const List* list = value.as<List>()) {
            addAll(list->items.span());
        } else if (Tuple* tuple = value.as<Tuple>()) {
            addAll(tuple->items());
        } else if (const Dict* dict = value.as<Dict>()) {
            for (const Dict::Entry& entry : *dict)
                addAll(std::array{entry.key, entry.value});
        } else if (value.exactly<Set>() || typeOf(value)->spec.iteratesItsContents) {
            addAll(collect(value).span());
        } else if (const Cell* cell = value.exactly<Cell>()) {
            add(cell->value);
        } else if (const auto* method = value.exactly<BoundMethod>()) {
            add(method->self);
        } else if (auto* function = value.exactly<Function>()) {
            visitFunction(*function);
        } else if (Generator::isAnyKind(value)) {
            visitGenerator(*value.to<Generator>());
        }
    }

    void visitFunction(Function& function) {
        for (size_t i = 0; i < function.code->capturedNames.size(); ++i)
            add(function.captured()[i]);
        if (function.defaults)
            add(function.defaults);
    }

    void visitGenerator(const Generator& generator) {
        if (generator.state == Generator::State::Finished)
            return;
        add(generator.function);
        Frame* frame = generator.frame;
        const size_t registersInUse = generator.isSuspended() ? frame->pc->c : frame->code()->localCount;
        addAll({frame->registers(), registersInUse});
    }

    std::unordered_set<const Object*> m_seen;
    Vector<Value> m_found;
    size_t m_next = 0;
};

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

Generator* takeDroppedGenerators(Machine& machine, Module* globals) {
    const Vector<Generator*> watched = std::exchange(machine.watchedGenerators(), {});
    if (std::ranges::none_of(watched, &Generator::isSuspended))
        return nullptr;
    Reach reach(globals);
    Generator* dropped = nullptr;
    for (Generator* generator : watched) {
        if (!generator->isSuspended())
            continue;
        if (reach.leadsTo(generator))
            machine.watchedGenerators().push(generator);
        else if (!dropped && isInsideCleanUp(*machine.placeOf(generator->frame).node))
            dropped = generator;
    }
    return dropped;
}

void refuseDropped(const Generator& generator) {
    Runtime& runtime = Runtime::current();
    const Place place = generator.function->code->machine->placeOf(generator.frame);
    runtime.log.stop = {
        Stop::Reason::Unsupported,
        fmt::format("a way to finalise {}(): it was left unfinished on line {} and no variable holds it, so its "
                    "`finally` or `with` block did not end. Close it yourself with {}(), or let it run to its end",
                    generator.function->code->name->view(),
                    place.script->tree->source().lineOf(place.node->range.begin),
                    generator.type == &Generator::kAsyncType ? "aclose" : "close"),
        place, runtime.budget.progress()};
    throw Stopped{};
}

} // namespace gatewalk::vm
