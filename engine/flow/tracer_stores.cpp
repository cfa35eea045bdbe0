// Reads and stores of variables, items and attributes.

#include "flow/tracer.h"

#include "policy/policy.h"
#include "runtime/budget.h"
#include "runtime/containers/dict.h"
#include "runtime/containers/list.h"
#include "runtime/foreign.h"
#include "syntax/queries.h"

#include <algorithm>

namespace gatewalk::flow {

using runtime::operator""_s;
using runtime::Place;
using syntax::Node;

namespace {

/// `a` for `a.b` and `a[b]`.
const Node* objectOf(const Node& node) {
    return node.is<syntax::Attribute>()   ? node.as<syntax::Attribute>().value
           : node.is<syntax::Subscript>() ? node.as<syntax::Subscript>().value
                                          : nullptr;
}

} // namespace

Locals* Tracer::localsFor(const Variables::Slot& slot) const {
    if (!slot.owner || slot.isIgnored)
        return nullptr;
    const auto owner = std::find_if(m_stack.rbegin(), m_stack.rend(),
                                    [&](const Call* each) { return each->locals.scope == slot.owner; });
    return owner != m_stack.rend() ? &(*owner)->locals : nullptr;
}

void Tracer::readName(Place place, Value value) {
    const std::string_view name = place.node->as<syntax::Name>().name;
    const Variables::Slot& slot = m_variables.slotOf(*place.script->tree, {name, place.node});
    ValueOrigin origin = m_variables.read(slot, localsFor(slot), value);
    if (!origin && m_variables.unlisted && !slot.owner && !policy::isPythonBuiltin(name) && name != "final_answer")
        origin = {m_variables.unlisted.fact};
    use(origin, place);
    if (!m_suspicions.aboutName)
        return;
    const syntax::Node* binder = origin.fact != 0 ? m_graph[origin.fact].place.node : nullptr;
    if (const auto* from = binder ? binder->tryAs<syntax::ImportFrom>() : nullptr) {
        const auto alias = std::ranges::find(from->names, name, [](auto* each) { return boundName(*each).text; });
        readOfModule(from->module.text, alias != from->names.end() ? (*alias)->name.text : name, *place.node);
    } else if (!origin && name.starts_with("__")) {
        readOfModule("", name, *place.node);
    }
}

void Tracer::readOfModule(std::string_view module, std::string_view name, const Node& reader) {
    if (!m_suspicions.aboutName)
        return;
    const auto [known, isNew] = m_doubtsOfNames.try_emplace(&reader);
    if (isNew)
        known->second = suspect(m_suspicions.aboutName(module, name, reader));
    else if (known->second != 0 && doubt(known->second).mayPrint)
        addGap(m_flow.outputSize, m_flow.outputSize, known->second);
    use({.doubt = known->second});
}

void Tracer::bindName(const syntax::Tree& tree, NameAt name, Value value, ValueOrigin origin) {
    const Variables::Slot& slot = m_variables.slotOf(tree, name);
    m_variables.bind(slot, localsFor(slot), value, origin);
}

void Tracer::bindImports(Place statement, ValueOrigin origin) {
    const syntax::Tree& tree = *statement.script->tree;
    for (const NameAt& name : effects(*statement.node).stores) {
        bindName(tree, name, runtime::kAbsent, origin);
        const Variables::Slot& slot = m_variables.slotOf(tree, name);
        slot.global->isImported |= !slot.owner;
    }
    if (effects(*statement.node).hasStarImport)
        m_variables.unlisted = derive(statement, {}, {origin, m_variables.unlisted});
}

void Tracer::bindTarget(Place target, Value value, ValueOrigin origin) {
    const Node& node = *target.node;
    if (const auto* name = node.tryAs<syntax::Name>())
        return bindName(*target.script->tree, {name->name, name}, value, origin);
    if (const auto [object, key] = partNamedBy(node); object) {
        // Deleting from a list moves the items after it.
        // With a doubtful index, any item may be the one that changed.
        const Finished* index = node.is<syntax::Subscript>() ? find(node.as<syntax::Subscript>().slice) : nullptr;
        const bool isWholesale = node.parent->is<syntax::Delete>() || (index && isGrave(doubtIn(usesOf(*index))));
        return change({target.script, object}, valueOf(object), isWholesale ? std::nullopt : key, origin);
    }
    syntax::forEachChild(node, [&](const Node& part) { bindTarget({target.script, &part}, runtime::kAbsent, origin); });
}

/// In `a, b = x, y`, each target gets only its own source.
void Tracer::assign(const Open& open, const Node& target, const Node& source) {
    const auto* targets = target.tryAs<syntax::AnySequence>();
    const auto* sources = source.tryAs<syntax::AnySequence>();
    const auto isPlain = [&](const Node* part) { return part->is<syntax::Name>(); };
    const auto wasEvaluated = [&](const Node* part) { return !part->is<syntax::Starred>() && find(part); };
    const syntax::Tree& tree = *open.place.script->tree;
    if (targets && sources && targets->elts.size() == sources->elts.size() &&
        std::ranges::all_of(targets->elts, isPlain) && std::ranges::all_of(sources->elts, wasEvaluated)) {
        const ValueOrigin whole = call().lastStatement = derive(open.place, usesFrom(open.firstUse), {open.control});
        for (size_t i = 0; i < targets->elts.size(); ++i) {
            const Finished& part = *find(sources->elts[i]);
            std::vector<Use> uses(usesOf(part).begin(), usesOf(part).end());
            uses.push_back({whole, true});
            bindName(tree, {nameBoundBy(*targets->elts[i]), targets->elts[i]}, part.value,
                     derive(open.place, uses, {open.control}));
        }
        return;
    }
    if (targets)
        readContents({open.place.script, &source}, 0);
    call().lastStatement = derive(open.place, usesFrom(open.firstUse), {open.control});
    bindTarget({open.place.script, &target}, valueOf(&source), call().lastStatement);
    if (const Finished* display = target.is<syntax::Name>() ? find(&source) : nullptr)
        noteItems(open, *display);
}

/// After `point = {"x": a, "y": b}`, reading `point["x"]` owes nothing to `b`.
void Tracer::noteItems(const Open& open, const Finished& display) {
    constexpr size_t kMostItems = 64;
    const auto* dict = display.node->tryAs<syntax::Dict>();
    const auto* sequence = display.node->tryAs<syntax::AnySequence>();
    const syntax::Nodes<> items = dict ? dict->values : sequence ? sequence->elts : syntax::Nodes<>();
    if (items.size() < 2 || items.size() > kMostItems || display.firstUse == display.endOfUses)
        return;
    std::vector<std::pair<Key, const Finished*>> parts;
    for (const Node* item : items) {
        const std::optional<Key> key = dict ? itemKey(display.value, valueOf(dict->keys[parts.size()])) : parts.size();
        if (!key || item->is<syntax::Starred>() || !find(item) ||
            (dict && !dict->keys[parts.size()]->is<syntax::Constant>()))
            return;
        parts.emplace_back(*key, find(item));
    }
    ObjectHistories::History& history = m_objects.historyOf(display.value);
    history.display = call().lastStatement.fact;
    for (const auto& [key, part] : parts)
        history.parts[key] = derive(open.place, usesOf(*part), {open.control});
}

std::pair<const Node*, std::optional<Key>> Tracer::partNamedBy(const Node& node) const {
    const Node* object = objectOf(node);
    if (const auto* attribute = node.tryAs<syntax::Attribute>())
        return {object, attributeKey(valueOf(object), attribute->attr.text)};
    if (const auto* item = node.tryAs<syntax::Subscript>())
        return {object, itemKey(valueOf(object), valueOf(item->slice))};
    return {};
}

void Tracer::readPart(Place place) {
    const auto [object, key] = partNamedBy(*place.node);
    const Value holder = valueOf(object);
    if (holder.isAbsent())
        return;
    const auto readIn = [&, key = key, object = object](Value searched) {
        const ObjectHistories::History* history = m_objects.find(searched);
        if (!history)
            return;
        const auto part = key ? history->parts.find(*key) : history->parts.end();
        if (part != history->parts.end()) {
            for (Use& each : usesOf(*find(object)))
                each.isOnlyNeeded |= each.fact != 0 && each.fact == history->display && !isGrave(each.doubt);
            // An item's place in a list is the work of all that was added before it.
            if (searched.as<runtime::List>() && history->latest)
                call().uses.push_back({history->latest, true});
        }
        use(!key                           ? history->latest
            : part != history->parts.end() ? part->second
                                           : history->wholesale,
            {place.script, object});
    };
    readIn(holder);
    if (place.node->is<syntax::Attribute>())
        readIn(runtime::typeOf(holder));
    // Reading a `defaultdict` can add the key, and no store is reported for that, so the read counts as one.
    const ObjectHistories::History* history = m_objects.find(holder);
    if (key && place.node->is<syntax::Subscript>() && holder.as<runtime::Dict>() && !holder.exactly<runtime::Dict>() &&
        runtime::typeOf(holder)->findMember("default_factory"_s) && !(history && history->parts.contains(*key))) {
        const Open& open = call().open.back();
        change({place.script, object}, holder, key, derive(place, usesFrom(open.firstUse), {open.control}));
    }
}

void Tracer::readContents(Place operand, size_t effort) {
    m_objects.forEachChangeWithin(valueOf(operand.node), effort, [&](ValueOrigin origin) { use(origin, operand); });
}

size_t Tracer::effortSince(const Open& open) {
    constexpr size_t kLeast = 256;
    constexpr size_t kValuesPerUnitOfWork = 8;
    const uint64_t work = runtime::Budget::current().progress().work - open.work;
    return work == 0 ? 0 : kLeast + kValuesPerUnitOfWork * work;
}

void Tracer::change(Place operand, Value object, std::optional<Key> key, ValueOrigin origin) {
    if (!object.isObject())
        return;
    ObjectHistories::History& history = m_objects.historyOf(object);
    history.latest = history.latest ? derive(operand, {}, {origin, history.latest}) : origin;
    if (key) {
        history.parts[*key] = origin;
    } else {
        history.wholesale = history.latest;
        history.parts.clear();
    }
    // A library's object may be a view of another: `table.loc[row] = 0` changes `table`.
    if (const Node* outer = objectOf(*operand.node);
        outer && runtime::isForeign(object) && runtime::isForeign(valueOf(outer)))
        change({operand.script, outer}, valueOf(outer), std::nullopt, origin);
}

} // namespace gatewalk::flow
