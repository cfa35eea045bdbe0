// Quirks of when, and how often, something is evaluated.

#include "runtime/builtins/builtins.h"
#include "runtime/containers/dict.h"
#include "runtime/containers/list.h"
#include "runtime/containers/set.h"
#include "runtime/containers/tuple.h"
#include "smolagents/quirks/effects.h"
#include "smolagents/quirks/foreseen.h"
#include "smolagents/quirks/watch.h"

namespace gatewalk::smolagents {

namespace {

/// Whether evaluating it gives the same whatever has been changed, since no expression can rebind a name.
bool isInert(const ast::Node& expression) {
    return expression.is<ast::Name>() || expression.is<ast::Constant>();
}

bool shareAName(const ast::Node& first, const ast::Node& second) {
    bool found = false;
    forEachName(first, [&](const ast::Name& name) {
        const bool isCallee = name.parent->is<ast::Call>() && name.parent->as<ast::Call>().func == &name;
        found = found || (!isCallee && readsName(second, name.name));
    });
    return found;
}

} // namespace

bool QuirkWatch::interferes(Mark start, const ast::Node& changer, const ast::Node& reader) const {
    return m_changes != start.changes && !isInert(reader) && (m_calls != start.calls || shareAName(changer, reader));
}

void QuirkWatch::readKeyFirst(const ast::Subscript& node, Mark atStart, Mark afterKey) {
    const bool bothHadEffects = afterKey.effects != atStart.effects && hadEffects(afterKey);
    if (bothHadEffects || interferes(atStart, *node.value, *node.slice))
        report(node, QuirkId::SubscriptIndexEvaluatedFirst);
}

void QuirkWatch::evaluatedTargetAgain(const ast::AugAssign& node, Mark atStart, Mark afterTarget) {
    bool matters = afterTarget.effects != atStart.effects;
    ast::forEachChild(*node.target,
                      [&](const ast::Node& part) { matters = matters || interferes(afterTarget, *node.value, part); });
    if (matters)
        report(*node.target, QuirkId::AugassignTargetEvaluatedTwice);
}

void QuirkWatch::addInputs(ValueDigest& inputs, const WalkPoint& place, int depth) const {
    forEachName(*place.node, [&](const ast::Name& name) {
        const Value value = peek(name, place);
        inputs.add(value.orElse(kNone));
        if (const Function* function = value.exactly<Function>(); function != nullptr && depth > 0)
            addInputs(inputs, function->definition, depth - 1);
    });
}

uint64_t QuirkWatch::inputsOf(const WalkPoint& expression) const {
    ValueDigest inputs;
    addInputs(inputs, expression, 1);
    if (inputs.isPartial())
        inputs.add(m_changes);
    return inputs.digest();
}

uint64_t QuirkWatch::postponed(const ast::Node& expression, QuirkId quirk) {
    if (expression.is<ast::Constant>())
        return 0;
    bool mayFail = isRisky(expression);
    const bool computes = containsOperator(expression);
    forEachName(expression, [&](const ast::Name& name) {
        if (&m_here.unit->scopes->scopeOf(name) != &m_here.unit->scopes->scopeOf(expression))
            return;
        // Arithmetic is safe on numbers, and on what a function or a module gives.
        const Value value = peek(name).orElse(findBuiltin(name.name));
        const bool isOperand = !name.parent->is<ast::Call>() && !name.parent->is<ast::Attribute>();
        mayFail = mayFail || value.isAbsent() || (computes && isOperand && !value.isInt() && !value.isFloat());
    });
    if (NodeFacts& facts = (*m_here.unit)[expression]; mayFail && m_here.unit == m_stepUnit && !facts.wasPostponed) {
        facts.wasPostponed = true;
        m_postponed.push({&expression, quirk});
    }
    return expression.is<ast::Name>() ? 0 : inputsOf({m_here.unit, m_here.frame, &expression});
}

void QuirkWatch::stepEnded() {
    for (const auto& [expression, quirk] : m_postponed) {
        if (!(*m_here.unit)[*expression].wasEvaluatedLate)
            report(*expression, quirk, "`{}` was never evaluated, and Python evaluates it at once",
                   m_here.unit->textOf(*expression));
    }
}

void QuirkWatch::madeGenerator(Generator& generator) {
    const auto& node = generator.definition.node->as<ast::GeneratorExp>();
    generator.isWatched = consumptionOf(node) == Consumption::Unknown;
    if (!generator.isWatched)
        return;
    const ast::Node& source = *node.generators[0]->iter;
    generator.source = peek(source);
    generator.sourceInputs = postponed(source, QuirkId::GeneratorSourceBoundLate);
    generator.operationsAtBirth = Budget::current().operations();
}

bool QuirkWatch::startsLate(const Generator& generator) {
    const auto& node = generator.definition.node->as<ast::GeneratorExp>();
    if (generator.clause > 0)
        report(node, QuirkId::GeneratorClausesRunSideBySide);
    if (generator.clause > 0 || !generator.isWatched)
        return false;
    const ast::Node& source = *node.generators[0]->iter;
    (*m_here.unit)[source].wasEvaluatedLate = true;
    if (isInert(source) ? !areAlike(generator.source, peek(source))
                        : generator.sourceInputs != inputsOf({m_here.unit, m_here.frame, &source}))
        report(source, QuirkId::GeneratorSourceBoundLate,
               "`{}` was read when the generator was first used, not when it was made", m_here.unit->textOf(source));
    return generator.operationsAtBirth != Budget::current().operations();
}

bool QuirkWatch::madeListForGenerator(const ast::Node& node) {
    const Consumption consumption = consumptionOf(node);
    if (consumption == Consumption::First || consumption == Consumption::Unknown)
        report(node, QuirkId::GeneratorIsAList);
    return consumption != Consumption::AllAtOnce;
}

void QuirkWatch::calledCached(Function& function, Args args, Mark atStart, Value result) {
    constexpr size_t kMostRemembered = 1024;
    if (m_here.node == nullptr)
        return;
    ValueDigest key;
    bool isHashable = true;
    for (const Value argument : Values(args.values, args.count + args.keywordNames.size())) {
        key.add(argument);
        isHashable = isHashable && !argument.exactly<List>() && !argument.exactly<Dict>() && !argument.exactly<Set>();
    }
    if (function.firstResults == nullptr)
        function.firstResults = Dict::make();
    const Value digest = static_cast<int64_t>(key.digest() >> 1U);
    const Value first = key.isPartial() ? kAbsent : function.firstResults->get(digest);
    if (!isHashable || (first.isPresent() && (hadEffects(atStart) || !lookAlike(first, result))))
        report(*m_here.node, QuirkId::FunctionDecoratorIgnored, "`{}` ran again, as its cache was not applied",
               function.name->view());
    else if (first.isAbsent() && function.firstResults->size() < kMostRemembered)
        function.firstResults->set(digest, result);
}

} // namespace gatewalk::smolagents
