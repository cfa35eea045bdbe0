// Expressions whose only use is to decide a jump, and which therefore produce no value.

#include "vm/compiler/compiler.h"

namespace gatewalk::vm {
namespace {

using syntax::CompareOperator;

/// The jumps that compare are in the order of the operators.
constexpr Op jumpFor(CompareOperator op, Op first) {
    return static_cast<Op>(static_cast<int>(first) + static_cast<int>(op));
}
static_assert(jumpFor(CompareOperator::NotIn, Op::JumpIfEqual) == Op::JumpIfNotIn);
static_assert(jumpFor(CompareOperator::GtE, Op::JumpIfEqualInt) == Op::JumpIfGreaterEqualInt);

} // namespace

void Compiler::jumpIf(const Node& condition, bool when, Label label) {
    const Temporaries temporaries(m_out);
    const auto* negation = condition.tryAs<syntax::UnaryOp>();
    if (negation && negation->op == syntax::UnaryOperator::Not) {
        enter(condition);
        jumpIf(*negation->operand, !when, label);
        m_out.leave(Result::Negated);
    } else if (const auto* junction = condition.tryAs<syntax::BoolOp>()) {
        enter(condition);
        jumpOnBoolOp(*junction, when, label);
        m_out.leave(Result::Tested);
    } else if (const auto* comparison = condition.tryAs<syntax::Compare>(); comparison && !ownedSourceOf(condition)) {
        enter(condition);
        jumpOnCompare(*comparison, when, label);
        m_out.leave(Result::Tested);
    } else {
        m_out.jump(label, Op::JumpIfTrue, evaluate(condition), 0, when);
    }
}

void Compiler::jumpOnBoolOp(const syntax::BoolOp& node, bool when, Label label) {
    const bool decisive = node.op == syntax::BoolOperator::Or;
    const Label skip = m_out.newLabel();
    for (const Node* operand : node.values.first(node.values.size() - 1))
        jumpIf(*operand, decisive, decisive == when ? label : skip);
    jumpIf(*node.values.back(), when, label);
    m_out.bind(skip);
}

void Compiler::jumpOnCompare(const syntax::Compare& node, bool when, Label label) {
    const Label skip = m_out.newLabel();
    Register left = evaluate(*node.left);
    for (size_t i = 0; i + 1 < node.ops.size(); ++i) {
        const Register right = evaluate(*node.comparators[i]);
        m_out.jump(when ? skip : label, jumpFor(node.ops[i], Op::JumpIfEqual), left, right, false);
        left = right;
    }
    const CompareOperator op = node.ops.back();
    if (const auto number = op <= CompareOperator::GtE ? immediateOf(*node.comparators.back()) : std::nullopt)
        m_out.jump(label, jumpFor(op, Op::JumpIfEqualInt), left, *number, when);
    else
        m_out.jump(label, jumpFor(op, Op::JumpIfEqual), left, evaluate(*node.comparators.back()), when);
    m_out.bind(skip);
}

} // namespace gatewalk::vm
