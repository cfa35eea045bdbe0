// What a debugger asks about the present moment.

#include "flow/tracer.h"

#include "syntax/tree.h"

namespace gatewalk::flow {

namespace {

constexpr size_t kEffortOfAsking = 1'000'000;

} // namespace

std::vector<FactId> Tracer::factsOfVariable(size_t frame, std::string_view name, Value value) {
    ValueOrigin origin = m_variables.global(name).origin;
    for (size_t depth = m_stack.size() - std::min(frame, m_stack.size()); depth-- > 1;) {
        const Locals& locals = m_stack[depth]->locals;
        const syntax::Symbol* symbol = locals.scope ? locals.scope->find(name) : nullptr;
        if (!symbol)
            break;
        const size_t index = symbol - locals.scope->symbols.data();
        const syntax::Binding binding = symbol->binding;
        if (binding == syntax::Binding::Local || binding == syntax::Binding::Cell)
            origin = locals.origins[index] ? locals.origins[index] : origin;
        // A free variable belongs to an outer call.
        if (binding != syntax::Binding::Free)
            break;
    }
    std::vector<FactId> facts{origin.fact};
    m_objects.forEachChangeWithin(value, kEffortOfAsking, [&](ValueOrigin change) { facts.push_back(change.fact); });
    std::erase(facts, 0);
    return facts;
}

std::pair<Value, std::vector<FactId>> Tracer::factsOfPart(size_t frame, std::string_view code) const {
    for (size_t i = frame == 0 && !call().open.empty() ? finished().size() : 0; i-- > 0;) {
        const Finished& part = finished()[i];
        if (i < call().open.back().firstFinished && call().open.back().place.node->isStatement())
            break;
        if (call().open.back().place.script->tree->source().slice(part.node->range) != code)
            continue;
        std::vector<FactId> facts;
        for (const Use& each : usesOf(part))
            facts.push_back(each.isOnlyNeeded ? 0 : each.fact);
        m_objects.forEachChangeWithin(part.value, kEffortOfAsking,
                                      [&](ValueOrigin change) { facts.push_back(change.fact); });
        std::erase(facts, 0);
        return {part.value, facts};
    }
    return {};
}

} // namespace gatewalk::flow
