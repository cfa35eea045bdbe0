// Which decisions let a statement run, and what follows when one of them is in doubt.

#include "flow/tracer.h"

#include "syntax/parser.h"
#include "syntax/queries.h"

#include <algorithm>
#include <utility>

namespace gatewalk::flow {

using runtime::Place;
using syntax::Node;

namespace {

bool isLoop(const Node& node) {
    return node.is<syntax::For>() || node.is<syntax::While>();
}

/// Whether the node's value decides what its parent evaluates next.
bool isCondition(const Node& node) {
    const Node& parent = *node.parent;
    switch (parent.kind) {
    case syntax::NodeKind::If:
    case syntax::NodeKind::While:
    case syntax::NodeKind::Match:
    case syntax::NodeKind::MatchCase:
    case syntax::NodeKind::Comprehension: return true;
    case syntax::NodeKind::For:
    case syntax::NodeKind::AsyncFor: return &node == parent.as<syntax::For>().iter;
    case syntax::NodeKind::IfExp: return &node == parent.as<syntax::IfExp>().test;
    case syntax::NodeKind::BoolOp: return &node != parent.as<syntax::BoolOp>().values.back();
    default: return false;
    }
}

} // namespace

/// Binds what a block gets from its heading, if `statement` is the first of one.
void Tracer::startBlock(const Node& statement) {
    const Node& heading = *statement.parent;
    const bool isClause = heading.is<syntax::ExceptHandler>() || heading.is<syntax::MatchCase>();
    if (!closeUpTo(isClause ? *heading.parent : heading))
        return;
    Open& open = call().open.back();
    const syntax::Tree& tree = *open.place.script->tree;
    const auto bindAll = [&](const Node& pattern) {
        for (const NameAt& name : effects(pattern).stores)
            bindName(tree, name, runtime::kAbsent, open.control);
    };
    if (const auto* loop = heading.tryAs<syntax::For>(); loop && &statement == loop->body[0]) {
        // A generator that feeds the loop has just yielded, and what its item rests on is among the uses.
        if (!usesFrom(open.firstUse).empty())
            steer(open, usesFrom(open.firstUse));
        bindTarget({open.place.script, loop->target}, runtime::kAbsent, open.control);
        dropUses(open);
    } else if (const auto* handler = heading.tryAs<syntax::ExceptHandler>();
               handler && &statement == handler->body[0]) {
        // In smolagents a handler also catches a `return`, which is no exception.
        const ValueOrigin caught = m_exception ? std::exchange(m_exception, {}) : call().lastStatement;
        open.control =
            derive({open.place.script, handler}, usesFrom(open.firstUse), {open.control, caught}, Fact::Kind::Branch);
        if (handler->name)
            bindName(tree, {handler->name.text, handler}, runtime::kAbsent, open.control);
    } else if (const auto* option = heading.tryAs<syntax::MatchCase>(); option && &statement == option->body[0]) {
        bindAll(*option->pattern);
    } else if (const auto* with = heading.tryAs<syntax::With>(); with && &statement == with->body[0]) {
        open.control = derive(open.place, usesFrom(open.firstUse), {open.control});
        for (const syntax::WithItem* item : with->items) {
            if (item->optionalVars)
                bindTarget({open.place.script, item->optionalVars}, runtime::kAbsent, open.control);
        }
    }
}

void Tracer::decideBy(const Finished& part) {
    if (call().open.empty() || !isCondition(*part.node))
        return;
    Open& open = call().open.back();
    // Testing a container or looping over it reads which items it has, but not what is inside them.
    readContents({open.place.script, part.node}, 0);
    const Node& decider = *open.place.node;
    const bool isOwn = &decider == part.node->parent || &decider == part.node->parent->parent;
    // The value of `a if c else b` rests on `c` anyway. A decision inside an expression needs a fact of its own only if
    // it guards a call, which may have effects.
    if (!isOwn || (!decider.isStatement() && !effects(decider).hasCall))
        return;
    steer(open, usesFrom(decider.isStatement() ? open.firstUse : part.firstUse));
    if (decider.isStatement())
        dropUses(open);
}

void Tracer::steer(Open& open, std::span<const Use> uses) {
    open.control = derive(open.place, uses, {open.control}, Fact::Kind::Branch);
    open.steeringDoubt = graver(open.steeringDoubt, doubtIn(uses));
}

void Tracer::finishSteered(const Open& open) {
    const Node& node = *open.place.node;
    const DoubtId doubt = node.is<syntax::Try>() ? m_tryDoubt : open.steeringDoubt;
    if (doubt != 0) {
        doubtEffects(*open.place.script->tree, effects(node), doubt);
        if (effects(node).hasCall)
            addGap(m_flow.outputSize, m_flow.outputSize, doubt);
    }
    if (!node.isStatement() || (open.control == control() && doubt == 0))
        return;
    // After `if done: break`, the rest of the loop runs only because that test failed.
    const Effects& jumps = effects(node);
    if (!jumps.returns && !jumps.leavesTurn)
        return;
    const ValueOrigin guard{open.control.fact, graver(open.control.doubt, doubt)};
    for (auto outer = call().open.rbegin(); outer != call().open.rend(); ++outer) {
        outer->control = guard;
        outer->steeringDoubt = graver(outer->steeringDoubt, doubt);
        if (!jumps.returns && isLoop(*outer->place.node))
            return;
    }
    call().control = guard;
}

const Effects& Tracer::effects(const Node& node) {
    const auto known = m_effects.find(&node);
    return known != m_effects.end() ? known->second : m_effects[&node] = effectsOf(node);
}

void Tracer::doubtEffects(const syntax::Tree& tree, const Effects& effects, DoubtId doubt) {
    const auto cast = [&](NameAt name) {
        if (!name.node)
            return;
        const Variables::Slot& slot = m_variables.slotOf(tree, name);
        Locals* locals = localsFor(slot);
        ValueOrigin* origin = locals ? &locals->origins[slot.index] : slot.owner ? nullptr : &slot.global->origin;
        if (origin && !slot.isIgnored)
            origin->doubt = graver(doubt, origin->doubt);
    };
    std::ranges::for_each(effects.stores, cast);
    for (const auto& [receiver, argument] : effects.bareCalls) {
        // `rows.sort()` changes its receiver, and `random.shuffle(rows)` its argument.
        const bool isFunction = !receiver.node || m_variables.slotOf(tree, receiver).global->isImported;
        cast(isFunction && argument.node ? argument : receiver);
    }
    if (effects.hasStarImport)
        m_variables.unlisted.doubt = doubt;
}

void Tracer::doubtStatements(const syntax::Source& code, const std::function<bool(const Node&)>& isChosen,
                             Doubt doubt) {
    const DoubtId id = addDoubt(std::move(doubt));
    const std::shared_ptr<const syntax::Tree> tree = syntax::parseModule(code).tree;
    if (!tree) {
        m_variables.unlisted.doubt = id;
        return;
    }
    m_trees.push_back(tree);
    for (const Node* statement : tree->root().as<syntax::Module>().body) {
        if (isChosen(*statement))
            doubtEffects(*tree, effects(*statement), id);
    }
}

DoubtId Tracer::doubtMentionedIn(const syntax::Source& code) {
    const runtime::Script script{syntax::parseModule(code).tree};
    if (!script.tree)
        return 0;
    m_trees.push_back(script.tree);
    for (const Node* node : script.tree->nodes()) {
        if (node->is<syntax::Name>() && node->as<syntax::Name>().ctx == syntax::Context::Load)
            readName({&script, node}, runtime::kAbsent);
    }
    return m_flow.firstDoubt;
}

} // namespace gatewalk::flow
