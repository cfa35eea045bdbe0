// Turns instructions back into the nodes that an observer hears of. The same code runs with and without one.
//
// Each instruction lists the nodes that are entered before it, and names the node that it belongs to. Nothing lists
// where nodes end: between two instructions, a node has ended if the earlier one lay inside it and the later one does
// not. That covers jumps, loops and exceptions alike, and lets an observer start listening at any moment.

#include "runtime/containers/tuple.h"
#include "runtime/objects/descriptors.h"
#include "runtime/observer.h"
#include "runtime/outside.h"
#include "syntax/node.h"
#include "vm/machine.h"

#include <utility>

namespace gatewalk::vm {
namespace {

bool encloses(const Code* code, int32_t outer, int32_t inner) {
    while (inner != kNoIndex && code->nodes[inner].depth > code->nodes[outer].depth)
        inner = code->nodes[inner].parent;
    return inner == outer;
}

/// The values of the nodes that end between two instructions.
class Results {
public:
    Results(Frame* frame, const Instruction* previous, const Instruction* next) : m_frame(frame) {
        if (!testsCondition(previous->op))
            return;
        const bool hasJumped = next != previous + 1;
        m_isTrue = hasJumped == (previous->small != 0);
        m_tested = previous->op == Op::JumpIfTrue ? frame->at(previous->a) : m_isTrue;
    }

    Value of(const TracedNode& node) {
        switch (node.result) {
        case TracedNode::Result::None: return kAbsent;
        case TracedNode::Result::Constant: return node.constant;
        case TracedNode::Result::Register: return m_frame->at(node.reg);
        case TracedNode::Result::Method: {
            const Value* loaded = &m_frame->at(node.reg);
            return loaded[1].isPresent() ? BoundMethod::make(loaded[0], loaded[1]) : loaded[0];
        }
        case TracedNode::Result::Registers:
            return Tuple::make({&m_frame->at(node.reg), static_cast<size_t>(node.count)});
        case TracedNode::Result::Negated: m_tested = m_isTrue = !m_isTrue; break;
        case TracedNode::Result::Tested: break;
        }
        return m_tested;
    }

private:
    Frame* m_frame;
    Value m_tested;
    bool m_isTrue = false;
};

} // namespace

/// Sets the node that `placeOf` gives for a frame, for as long as it lives.
class Machine::Focus {
public:
    Focus(Machine& machine, const Frame* frame)
        : m_machine(machine), m_script(frame->code()->script), m_outerFrame(std::exchange(machine.m_focusFrame, frame)),
          m_outerNode(std::exchange(machine.m_focusNode, frame->code()->definition)) {}
    ~Focus() {
        m_machine.m_focusFrame = m_outerFrame;
        m_machine.m_focusNode = m_outerNode;
    }
    Focus(const Focus&) = delete;
    Focus& operator=(const Focus&) = delete;

    Place on(const syntax::Node* node) { return {m_script, m_machine.m_focusNode = node}; }

private:
    Machine& m_machine;
    const Script* m_script;
    const Frame* m_outerFrame;
    const syntax::Node* m_outerNode;
};

void Machine::checkpoint(Frame* frame, Instruction* pc) {
    const Code* code = frame->code();
    Instruction* previous = std::exchange(frame->pc, pc);
    GATEWALK_ASSERT(frame == m_state->frame);
    if (code->script->isLibrary)
        return;
    Budget& budget = m_runtime.budget;
    const InstructionInfo& info = code->infoAt(pc);
    const bool isCall = code->kind != CodeKind::Module;
    Focus focus(*this, frame);
    Results results(frame, previous, pc);

    int32_t open = pc == code->instructions ? kNoIndex : code->infoAt(previous).owner;
    const auto closeUpTo = [&](int32_t kept) {
        for (; budget.observer() && open != kNoIndex && !encloses(code, open, kept); open = code->nodes[open].parent)
            budget.observer()->left(focus.on(code->nodes[open].node), results.of(code->nodes[open]));
    };

    const bool hasResumed = previous->op == Op::Yield && pc == previous + 1;
    if (budget.observer() && isCall && (pc == code->instructions || hasResumed))
        budget.observer()->called(focus.on(code->definition));
    Observer* trapper = pc->cost >= Instruction::kTrap ? m_runtime.outside.observer() : nullptr;
    for (int32_t entered = info.firstEntered; entered < info.firstEntered + pc->cost % Instruction::kTrap; ++entered) {
        closeUpTo(code->nodes[entered].parent);
        const Place place = focus.on(code->nodes[entered].node);
        if (trapper && !budget.observer() && place.node->isStatement())
            trapper->trapped();
        if (budget.countOperation())
            budget.observer()->entered(place);
        open = entered;
    }
    closeUpTo(pc->op == Op::Return ? kNoIndex : info.owner);
    if (budget.observer() && isCall && (pc->op == Op::Return || pc->op == Op::Yield))
        budget.observer()->returned(focus.on(code->definition), frame->at(pc->op == Op::Return ? pc->a : pc->b));
}

void Machine::abandonNodes(Frame* frame, int32_t kept) {
    const Code* code = frame->code();
    Focus focus(*this, frame);
    int32_t open = code->infoAt(frame->pc).owner;
    for (; m_runtime.budget.observer() && open != kNoIndex && !encloses(code, open, kept);
         open = code->nodes[open].parent)
        m_runtime.budget.observer()->abandoned(focus.on(code->nodes[open].node));
}

} // namespace gatewalk::vm
