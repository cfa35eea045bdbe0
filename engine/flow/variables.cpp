#include "flow/variables.h"

namespace gatewalk::flow {

namespace {

constexpr int64_t kAnyValue = INT64_MIN;

bool isOwn(const syntax::Symbol* symbol) {
    return symbol && (symbol->binding == syntax::Binding::Local || symbol->binding == syntax::Binding::Cell);
}

} // namespace

Variables::TreeNames& Variables::namesOf(const syntax::Tree& tree) {
    auto found = m_trees.find(&tree);
    if (found == m_trees.end())
        found = m_trees.emplace(&tree, TreeNames{analyzeScopes(tree), std::vector<Slot>(tree.nodes().size())}).first;
    return found->second;
}

const syntax::Scopes& Variables::scopesOf(const syntax::Tree& tree) {
    return namesOf(tree).scopes;
}

const Variables::Slot& Variables::slotOf(const syntax::Tree& tree, NameAt name) {
    TreeNames& names = namesOf(tree);
    Slot& slot = names.slots[name.node->id];
    if (slot.global)
        return slot;
    slot.global = &global(name.name);
    const bool isParameter = name.node->is<syntax::Arg>();
    const syntax::Scope* scope =
        isParameter ? &names.scopes.openedBy(*name.node->parent->parent) : names.scopes.enclosing[name.node->id];
    if (!scope)
        return slot;
    const std::string mangled = scope->mangle(name.name);
    const syntax::Symbol* symbol = scope->find(mangled);
    if (symbol && symbol->binding == syntax::Binding::Free) {
        do
            scope = scope->parent;
        while (scope && (scope->kind == syntax::ScopeKind::Class || !isOwn(scope->find(mangled))));
        slot.isIgnored = !scope;
        symbol = scope ? scope->find(mangled) : nullptr;
    }
    if (!isOwn(symbol) || scope->kind == syntax::ScopeKind::Module)
        return slot;
    slot.isIgnored = scope->kind != syntax::ScopeKind::Function && scope->kind != syntax::ScopeKind::Lambda;
    slot.owner = scope;
    slot.index = static_cast<uint32_t>(symbol - scope->symbols.data());
    return slot;
}

ValueOrigin Variables::read(const Slot& slot, const Locals* locals, runtime::Value value) const {
    if (slot.isIgnored)
        return {};
    if (locals && locals->origins[slot.index])
        return locals->origins[slot.index];
    if (slot.owner && !locals) {
        for (const int64_t bits : {value.isPresent() ? value.asInt() : kAnyValue, kAnyValue}) {
            if (const auto found = m_captured.find({slot.owner, slot.index, bits}); found != m_captured.end())
                return found->second;
        }
    }
    return slot.global->origin;
}

void Variables::bind(const Slot& slot, Locals* locals, runtime::Value value, ValueOrigin origin) {
    if (slot.isIgnored)
        return;
    if (!slot.owner)
        *slot.global = {origin};
    if (locals)
        locals->origins[slot.index] = origin;
    if (!slot.owner || !slot.owner->symbols[slot.index].isCaptured)
        return;
    m_captured[{slot.owner, slot.index, kAnyValue}] = origin;
    if (value.isPresent())
        m_captured[{slot.owner, slot.index, value.asInt()}] = origin;
}

} // namespace gatewalk::flow
