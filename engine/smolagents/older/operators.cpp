// `and`, `or` and comparisons, in the releases before the newest changed them.

#include "runtime/written_operators.h"
#include "smolagents/older/libraries.h"
#include "smolagents/quirks/shapes.h"
#include "smolagents/walker.h"

namespace gatewalk::smolagents {

Value Walker::evalBooleanAsBool(const ast::BoolOp& node) {
    const bool decisive = node.op == ast::BoolOperator::Or;
    const Vector<Value> evaluated = has(Trait::BoolOpEvaluatesAll) ? evalEveryOperand(node) : Vector<Value>();
    Value decider;
    bool isDecided = false;
    for (size_t i = 0; i < node.values.size() && !isDecided; ++i) {
        decider = evaluated.empty() ? eval(*node.values[i]) : evaluated[i];
        const auto test = [&] { return Value(isTrue(decider)); };
        const bool pythonTestsIt = i + 1 < node.values.size() || !decider.isObject() || isOnlyTested(node);
        isDecided =
            (pythonTestsIt ? test() : m_watch.untimely(node, QuirkId::BoolopTruthTestsLastOperand, test)).is(decisive);
    }
    const bool result = isDecided == decisive;
    if (!decider.isBool() && !isOnlyTested(node))
        m_watch.report(node, QuirkId::BoolopGivesBool, "this gave {} instead of its operand",
                       result ? "True" : "False");
    return result;
}

/// Evaluates all operands of `and` or `or` before any is tested, so nothing is short-circuited.
Vector<Value> Walker::evalEveryOperand(const ast::BoolOp& node) {
    Vector<Value> operands;
    bool mayBeDecided = false;
    const QuirkWatch::Mark start = m_watch.mark();
    for (const ast::Node* operand : node.values) {
        const auto work = [&] { return eval(*operand); };
        operands.push(mayBeDecided ? m_watch.untimely(*operand, QuirkId::BoolopEvaluatesAll, work) : work());
        mayBeDecided = mayBeDecided || !typeOf(operands.back())->isNative() ||
                       isTrue(operands.back()) == (node.op == ast::BoolOperator::Or);
    }
    if (m_watch.hadEffects(start) && changesInPlace(operands[0]))
        m_watch.report(node, QuirkId::BoolopEvaluatesAll);
    return operands;
}

Value Walker::evalCompareEagerly(const ast::Compare& node) {
    Vector<Value> operands;
    operands.push(eval(*node.left));
    operands.push(eval(*node.comparators[0]));
    const QuirkWatch::Mark afterFirstPair = m_watch.mark();
    for (const ast::Node* operand : node.comparators.subspan(1))
        operands.push(
            m_watch.unlessItRaises(*operand, QuirkId::ComparisonEvaluatesAll, [&] { return eval(*operand); }));
    const bool laterOnesHadEffects = m_watch.hadEffects(afterFirstPair);

    Value result = true;
    for (size_t i = 0; i < node.ops.size(); ++i) {
        if (i > 0 && has(Trait::ComparisonFoldsLeft)) {
            m_watch.report(node, QuirkId::ComparisonFoldsLeft);
            operands[i] = result;
        } else if (i > 0 && (has(Trait::ComparisonIsReduced) ? result.is(false) : !isTrue(result))) {
            if (laterOnesHadEffects)
                m_watch.report(node, QuirkId::ComparisonEvaluatesAll);
            break;
        }
        const Value outcome = compareAsWritten(node.ops[i], operands[i], operands[i + 1]);
        if (!has(Trait::ComparisonIsReduced) || (result.is(true) && outcome.isBool())) {
            result = outcome;
            continue;
        }
        if (!isLibraryObject(outcome, "bool bool_ Series") || i > 0)
            m_watch.report(node, QuirkId::ComparisonReduced);
        result = binary(BinaryOp::And, result, outcome);
    }
    if (has(Trait::ComparisonIsTested) && result.isObject())
        m_watch.untimely(node, QuirkId::ComparisonTruthTested, [&] { return Value(isTrue(result)); });
    const bool isKept = !has(Trait::ComparisonIsReduced) || result.isBool() || isLibraryObject(result, "Series");
    return isKept ? result : callMethod(result, "all"_s);
}

} // namespace gatewalk::smolagents
