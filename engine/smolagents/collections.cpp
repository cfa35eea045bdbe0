// Displays, comprehensions and generator expressions.

#include "runtime/containers/dict.h"
#include "runtime/containers/list.h"
#include "runtime/containers/set.h"
#include "runtime/containers/tuple.h"
#include "runtime/iteration.h"
#include "smolagents/refusals.h"
#include "smolagents/walker.h"

namespace gatewalk::smolagents {

using ast::NodeKind;

namespace {

Error* leakedStopIteration(Error* cause) {
    Error* error = Error::make(RuntimeError, "generator raised StopIteration");
    error->cause = cause;
    return error;
}

} // namespace

Value Walker::evalList(const ast::List& node) {
    Vector<Value> items(node.elts.size());
    for (size_t i = 0; i < items.size(); ++i)
        items[i] = eval(*node.elts[i]);
    return List::make(items);
}

/// smolagents builds all of these from generators of its own, through which a StopIteration cannot pass.
Value Walker::evalDisplay(const ast::Node& node) {
    try {
        return buildDisplay(node);
    } catch (const Raised& raised) {
        if (!raised.error->is(StopIteration))
            throw;
        raise(m_watch.replaced(leakedStopIteration(raised.error), StopIteration, "stopiteration-becomes-runtimeerror"));
    }
}

Value Walker::buildDisplay(const ast::Node& node) {
    if (const auto* display = node.tryAs<ast::Tuple>()) {
        Tuple* tuple = Tuple::makeUnfilled(display->elts.size());
        for (size_t i = 0; i < tuple->size(); ++i)
            tuple->at(i) = eval(*display->elts[i]);
        return tuple;
    }
    if (const auto* display = node.tryAs<ast::Set>()) {
        Set* set = Set::make();
        for (const ast::Node* element : display->elts)
            set->add(eval(*element));
        return set;
    }
    if (const auto* display = node.tryAs<ast::Dict>()) {
        Dict* dict = Dict::make();
        for (size_t i = 0; i < display->keys.size(); ++i) {
            if (display->keys[i] == nullptr)
                refuseSyntax(node, "dict-unpacking-unsupported", "NoneType is not supported.");
            const Value key = eval(*display->keys[i]);
            dict->set(key, eval(*display->values[i]));
        }
        return dict;
    }
    const Value collection = node.kind == NodeKind::ListComp  ? Value(List::make())
                             : node.kind == NodeKind::SetComp ? Value(Set::make())
                                                              : Value(Dict::make());
    runClauses(node.as<ast::AnyComp>(), 0, collection);
    return collection;
}

bool Walker::startTurn(const ast::Comprehension& clause, Frame*& turn, Frame* parent, Value item) {
    turn = Frame::nextTurn(turn, parent);
    m_here.frame = turn;
    assign(*clause.target, item);
    for (const ast::Node* condition : clause.ifs) {
        if (!isTrue(eval(*condition)))
            return false;
    }
    return true;
}

void Walker::runClauses(const ast::AnyComp& node, size_t clause, Value collection) {
    if (clause == node.generators.size()) {
        const Value element = eval(*node.elt);
        if (node.kind == NodeKind::ListComp)
            collection.to<List>()->items.push(element);
        else if (node.kind == NodeKind::SetComp)
            collection.to<Set>()->add(element);
        else
            collection.to<Dict>()->set(element, eval(*node.value));
        return;
    }
    Frame* const parent = m_here.frame;
    Frame* turn = nullptr;
    for (const Value item : Each(eval(*node.generators[clause]->iter))) {
        if (startTurn(*node.generators[clause], turn, parent, item))
            runClauses(node, clause + 1, collection);
        m_here.frame = parent;
    }
}

Value Walker::evalGenerator(const ast::GeneratorExp& node) {
    auto* generator = make<Generator>();
    generator->walker = this;
    generator->definition = {m_here.unit, m_here.frame->capture(), &node};
    m_watch.madeGenerator(*generator);
    return generator;
}

Value Walker::resume(Generator& generator) {
    if (generator.isRunning)
        raise(ValueError, "generator already executing");
    const RecursionGuard guard;
    Activation activation(*this, generator.definition, "<genexpr>");
    generator.isRunning = true;
    try {
        const Value item = advance(generator);
        generator.isRunning = false;
        return activation.finish(item);
    } catch (const Raised& raised) {
        generator.isRunning = false;
        generator.clause = SIZE_MAX;
        if (raised.error->is(StopIteration))
            raise(leakedStopIteration(raised.error));
        throw;
    }
}

/// Unlike in a list comprehension, the clauses run one after another, each among the variables outside.
Value Walker::advance(Generator& generator) {
    const auto& node = generator.definition.node->as<ast::GeneratorExp>();
    Frame* const parent = generator.definition.frame;
    for (; generator.clause < node.generators.size(); ++generator.clause) {
        const ast::Comprehension& clause = *node.generators[generator.clause];
        if (generator.iterator.isAbsent()) {
            m_watch.startedClause(generator);
            generator.iterator = getIterator(eval(*clause.iter));
        }
        for (Value item = nextItem(generator.iterator); item.isPresent(); item = nextItem(generator.iterator)) {
            if (startTurn(clause, generator.turn, parent, item)) {
                const Value element = eval(*node.elt);
                if (node.generators.size() > 1)
                    m_watch.report(node, "generator-clauses-run-side-by-side");
                return element;
            }
        }
        m_here.frame = parent;
        generator.iterator = kAbsent;
        generator.turn = nullptr;
    }
    return kAbsent;
}

} // namespace gatewalk::smolagents
