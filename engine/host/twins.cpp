#include "host/twins.h"

#include "host/containers.h"
#include "runtime/containers/set.h"
#include "runtime/module.h"
#include "runtime/operations.h"
#include "runtime/runtime.h"
#include "runtime/text/text.h"

#include <bit>

namespace gatewalk::host {

using namespace runtime;

namespace {

constexpr size_t kLoggedEdits = 1024;
constexpr size_t kWeightOfContainer = 8;
/// In items, which the worker compares at about twenty million a second.
constexpr size_t kAllowancePerStep = 1'000'000;
constexpr size_t kFewItems = 256;
constexpr size_t kThoroughAtFirst = 8;

/// False for a kind that cannot report its changes.
bool setReporting(Value container, bool isOn) {
    if (List* list = container.as<List>())
        list->isShared = isOn;
    else if (Dict* dict = container.as<Dict>())
        dict->isShared = isOn;
    else if (Set* set = Set::cast(container))
        set->isShared = isOn;
    else
        return false;
    return true;
}

bool isReporting(Value container) {
    const Set* set = Set::cast(container);
    return container.as<List>()   ? container.to<List>()->isShared
           : container.as<Dict>() ? container.to<Dict>()->isShared
                                  : set && set->isShared;
}

void addNote(List* notes, int64_t number, Str* action, Vector<Value> values) {
    notes->items.push(tagged({"edit"_s, number, action, List::make(values)}));
}

void change(Value container, std::string_view action, Values values) {
    List* list = container.as<List>();
    Dict* dict = container.as<Dict>();
    Set* set = Set::cast(container);
    if (list && action == "tail" && !values.empty() && values[0].isInt()) {
        const size_t first = std::min<size_t>(values[0].asInt(), list->items.size());
        list->items.replace(first, list->items.size() - first, values.subspan(1));
    } else if (dict && action == "put") {
        for (; values.size() >= 2; values = values.subspan(2))
            dict->set(values[0], values[1]);
    } else if (set && action != "whole") {
        for (const Value item : values)
            action == "put" ? set->add(item) : static_cast<void>(set->remove(item));
    } else {
        fillTwin(container, values);
    }
}

} // namespace

Twins::Roots& Twins::roots() {
    if (!m_roots) {
        Roots* made = allocate(Roots{{&ObjectType}, Dict::make(), Dict::make(), {}});
        made->log.reserve(kLoggedEdits);
        moduleState("twins"_s) = made;
        m_roots = made;
    }
    return *m_roots;
}

int64_t Twins::numberOf(Value container) {
    const auto found = m_facts.find(container.asObject());
    m_hasUsedReleased |= found == m_facts.end() && isReporting(container);
    return found == m_facts.end() ? 0 : found->second.number;
}

Value Twins::find(int64_t number) {
    return m_roots ? m_roots->byNumber->get(number) : kAbsent;
}

void Twins::share(int64_t number, Value container) {
    forget(number);
    if (const auto known = m_facts.find(container.asObject()); known != m_facts.end())
        forget(known->second.number);
    roots().byNumber->set(number, container);
    watch(container, m_facts[container.asObject()] = {number});
}

void Twins::watch(Value container, Facts& facts) {
    facts.tail = SIZE_MAX;
    facts.isWhole = facts.isEdited = false;
    m_weight -= facts.weight;
    m_weight += facts.weight = kWeightOfContainer + typeOf(container)->nativeBase->slots.length(container);
    if (!setReporting(container, true))
        m_roots->copies->set(facts.number, List::make(contentsOfTwin(container)));
}

void Twins::forget(int64_t number) {
    if (const Value container = find(number); container.isPresent()) {
        release(number);
        setReporting(container, false);
    }
}

void Twins::release(int64_t number) {
    const Value container = m_roots ? m_roots->byNumber->remove(number) : kAbsent;
    if (container.isAbsent())
        return;
    m_roots->copies->remove(number);
    m_weight -= m_facts.extract(container.asObject()).mapped().weight;
}

void Twins::disown(std::span<const int64_t> numbers) {
    for (const int64_t number : numbers)
        forget(number);
    m_owesList = true;
}

void Twins::startOver() {
    m_owesList = true;
    for (const Dict::Entry& entry : *roots().byNumber)
        markWhole(entry.value, m_facts.at(entry.value.asObject()));
}

void Twins::markWhole(Value container, Facts& facts) {
    if (!std::exchange(facts.isEdited, true))
        m_edited.push_back(facts.number);
    facts.isWhole = true;
    setReporting(container, false);
}

void Twins::noteEdit(Object* container, const Edit& edit) noexcept {
    const auto found = m_facts.find(container);
    if (found == m_facts.end()) {
        m_hasUsedReleased = true;
        return;
    }
    Facts& facts = found->second;
    Vector<LoggedEdit>& log = m_roots->log;
    if (edit.kind == Edit::Kind::Whole || (edit.kind != Edit::Kind::Tail && log.size() == kLoggedEdits))
        return markWhole(container, facts);
    if (!std::exchange(facts.isEdited, true))
        m_edited.push_back(facts.number);
    if (edit.kind == Edit::Kind::Tail)
        facts.tail = std::min<size_t>(facts.tail, edit.key.asInt());
    else
        log.push({container, edit});
}

void Twins::describe(const LoggedEdit& logged, const Facts& facts, List* notes) {
    const auto [kind, key, entry] = logged.edit;
    if (kind == Edit::Kind::Item) {
        if (static_cast<size_t>(key.asInt()) < facts.tail)
            addNote(notes, facts.number, "put"_s,
                    tagged({key, static_cast<List*>(logged.container)->items[key.asInt()]})->items);
    } else if (!entry) {
        addNote(notes, facts.number, kind == Edit::Kind::Put ? "put"_s : "remove"_s, tagged({key})->items);
    } else if (entry[0].is(key)) {
        addNote(notes, facts.number, "put"_s, tagged({key, entry[1]})->items);
    }
}

void Twins::takeNotes(List* notes) {
    if (std::exchange(m_hasUsedReleased, false))
        Runtime::current().stop(Stop::Reason::Unavailable,
                                "the code uses a container that a library holds, which the recorded run had let go");
    if (std::exchange(m_owesList, false)) {
        List* numbers = List::make();
        for (const Dict::Entry& entry : *roots().byNumber)
            numbers->items.push(entry.key);
        notes->items.push(tagged({"only"_s, numbers}));
    }
    if (!m_roots)
        return;
    for (const Dict::Entry& copy : *m_roots->copies) {
        if (const Value container = find(copy.key.asInt()); !twinHolds(container, copy.value.to<List>()->items.span()))
            markWhole(container, m_facts.at(container.asObject()));
    }
    for (const LoggedEdit& logged : m_roots->log) {
        if (const auto found = m_facts.find(logged.container);
            found != m_facts.end() && !found->second.isWhole && found->second.isEdited)
            describe(logged, found->second, notes);
    }
    m_roots->log.resize(0);
    for (const int64_t number : std::exchange(m_edited, {})) {
        const Value container = find(number);
        if (container.isAbsent())
            continue;
        Facts& facts = m_facts.at(container.asObject());
        if (facts.isWhole) {
            addNote(notes, number, "whole"_s, contentsOfTwin(container));
        } else if (facts.tail != SIZE_MAX) {
            Vector<Value> values = tagged({facts.tail})->items;
            values.append(container.to<List>()->items.span().subspan(facts.tail));
            addNote(notes, number, "tail"_s, values);
        }
        watch(container, facts);
    }
}

void Twins::apply(int64_t number, std::string_view action, Values values) {
    const Value container = find(number);
    if (container.isAbsent())
        return;
    // If the engine has an unsent change too, it sends its whole contents next, which makes the two equal again.
    const bool wasEdited = m_facts.at(container.asObject()).isEdited;
    setReporting(container, false);
    change(container, action, values);
    if (const auto found = m_facts.find(container.asObject()); found != m_facts.end())
        wasEdited ? markWhole(container, found->second) : watch(container, found->second);
}

void Twins::startStep() {
    m_allowance = kAllowancePerStep;
    m_places.clear();
}

bool Twins::decideOnThoroughness() {
    if (std::exchange(m_mustBeThorough, false) || m_weight <= m_allowance) {
        m_allowance -= std::min(m_weight, m_allowance);
        return m_wasThorough = true;
    }
    size_t& count = m_places[Runtime::current().place().node];
    return m_wasThorough = count == SIZE_MAX || ++count <= kThoroughAtFirst || std::has_single_bit(count);
}

void Twins::beThoroughHere() {
    m_places[Runtime::current().place().node] = SIZE_MAX;
}

bool Twins::areUnsettled() const {
    return m_hasUsedReleased || (!m_facts.empty() && (!m_wasThorough || !m_edited.empty()));
}

bool Twins::areMany() const {
    return m_weight > kFewItems;
}

std::vector<int64_t> Twins::findGarbage() {
    std::vector<const void*> cells;
    for (Dict::Entry& entry : *roots().byNumber) {
        // An instance of a subclass is never given up, as it could not be made again from the worker's twin.
        if (isPlainContainer(entry.value) && !m_facts.at(entry.value.asObject()).isEdited)
            cells.push_back(std::exchange(entry.value, kNone).asObject());
    }
    const std::vector<const void*> hidden = cells;
    Heap::current().collectBut(cells);
    const auto objectAt = [](const void* cell) { return static_cast<Object*>(const_cast<void*>(cell)); };
    for (const void* cell : hidden)
        *m_roots->byNumber->find(m_facts.at(objectAt(cell)).number) = objectAt(cell);
    std::vector<int64_t> numbers;
    for (const void* cell : cells)
        numbers.push_back(m_facts.at(objectAt(cell)).number);
    return numbers;
}

} // namespace gatewalk::host
