#include "flow/objects.h"

#include "runtime/containers/dict.h"
#include "runtime/containers/list.h"
#include "runtime/containers/set.h"
#include "runtime/containers/tuple.h"
#include "runtime/errors.h"
#include "runtime/foreign.h"
#include "runtime/module.h"
#include "runtime/preview.h"

#include <algorithm>
#include <unordered_set>

namespace gatewalk::flow {

using namespace runtime;

namespace {

/// A fingerprint covers a container of up to twice this many items whole.
constexpr size_t kItemsAtEachEnd = 32;

uint64_t mixed(uint64_t digest, uint64_t word) {
    digest = (digest ^ word) * 0x9E3779B97F4A7C15;
    return digest ^ digest >> 29U;
}

bool isLibrarys(Value value) {
    const Module* module = value.exactly<Module>();
    return isForeign(value) || (module && module->delegate.isPresent());
}

/// Calls `visit` with each value that the object holds directly, for as long as it returns true.
template <class Visit>
void forEachHeld(Value object, Visit visit) {
    const auto visitAll = [&](Values values) { return std::ranges::all_of(values, std::ref(visit)); };
    const auto visitValues = [&](const Dict* dict) {
        for (const Dict::Entry& entry : *dict) {
            if (!visit(entry.value))
                return;
        }
    };
    if (const List* list = object.as<List>())
        visitAll(list->items.span());
    else if (Tuple* tuple = object.as<Tuple>())
        visitAll(tuple->items());
    else if (const Dict* dict = object.as<Dict>())
        visitValues(dict);
    if (!typeOf(object)->hasAttributes || isForeign(object))
        return;
    const Attributes& attributes = attributesOf(object.asObject());
    if (attributes.isDict)
        visitValues(attributes.dict);
    else
        visitAll({attributes.fields, attributes.used});
}

/// The size of a native container, without running any code of the user's.
size_t sizeOf(Value object) {
    const auto length = typeOf(object)->nativeBase->slots.length;
    return length && typeOf(object)->nativeBase->slots.hash == unhashable ? length(object) : 0;
}

void addContents(Value object, int depth, Fingerprint& print) {
    const size_t size = sizeOf(object);
    print.digest = mixed(print.digest, size);
    const bool showsItems = object.as<List>() || object.as<Dict>() || Set::cast(object);
    if (size > (showsItems ? 2 * kItemsAtEachEnd : 0))
        print.coverage = Fingerprint::Coverage::Partial;
    if (const List* list = object.as<List>(); list && size > 2 * kItemsAtEachEnd) {
        for (size_t i = 0; i < kItemsAtEachEnd; ++i)
            print.digest = mixed(mixed(print.digest, list->items[i].asInt()), list->items[size - 1 - i].asInt());
        return;
    }
    size_t room = 2 * kItemsAtEachEnd;
    forEachHeld(object, [&](Value held) {
        print.digest = mixed(print.digest, held.asInt());
        // A class of the library, such as `Queue`, keeps its state in containers that the user's code never sees.
        if (depth == 0 && !showsItems && held.isObject() && !isForeign(held))
            addContents(held, 1, print);
        return --room > 0;
    });
}

} // namespace

std::optional<Key> itemKey(Value container, Value key) {
    if (container.as<List>() || container.as<Tuple>()) {
        const auto size = static_cast<int64_t>(container.as<List>() ? container.to<List>()->items.size()
                                                                    : container.to<Tuple>()->size());
        return key.isInt() ? std::optional<Key>(key.asInt() < 0 ? key.asInt() + size : key.asInt()) : std::nullopt;
    }
    if (!container.as<Dict>())
        return std::nullopt;
    if (key.isInt() || key.isBool())
        return key.asInt();
    if (const Str* text = key.exactly<Str>())
        return std::hash<std::string_view>()(text->view());
    Tuple* tuple = key.exactly<Tuple>();
    if (!tuple)
        return std::nullopt;
    Key digest = 0;
    for (const Value item : tuple->items()) {
        const std::optional<Key> part = item.exactly<Tuple>() ? std::nullopt : itemKey(container, item);
        if (!part)
            return std::nullopt;
        digest = mixed(digest + 1, *part);
    }
    return digest;
}

std::optional<Key> attributeKey(Value object, std::string_view name) {
    return isLibrarys(object) ? std::nullopt : std::optional(~std::hash<std::string_view>()(name));
}

Fingerprint Fingerprint::of(Value value) {
    if (!value.isObject())
        return {};
    if (isLibrarys(value))
        return {.coverage = Coverage::Foreign};
    const Type* type = value.asObject()->type;
    const Type* native = type->nativeBase;
    const bool isHashedByValue = type->slots.hash != unhashable && type->slots.hash != ObjectType.slots.hash;
    if (isHashedByValue || type->slots.call || value.as<Error>() || value.exactly<Module>())
        return {};
    if (native->slots.next || (native != &ObjectType && native->slots.hash != unhashable && !native->spec.isFinal))
        return {.coverage = Coverage::Hidden};
    Fingerprint print{.coverage = Coverage::Whole};
    addContents(value, 0, print);
    return print;
}

uint64_t deepDigest(Value value) {
    constexpr size_t kLongestPreview = 100'000;
    uint64_t digest = 0;
    std::unordered_set<const Object*> seen;
    // Each of these is held by the value, so the collector need not see them.
    std::vector<Value> waiting;
    const auto add = [&](Value held) {
        if (const Str* text = held.exactly<Str>())
            digest = mixed(digest + 1, std::hash<std::string_view>()(text->view()));
        else if (held.isObject() && seen.insert(held.asObject()).second)
            waiting.push_back(held);
        else
            digest = mixed(mixed(digest + 1, held.isPresent() ? typeOf(held)->name.size() : 0), held.asInt());
        return true;
    };
    for (add(value); !waiting.empty();) {
        const Value next = waiting.back();
        waiting.pop_back();
        if (const Dict* dict = next.as<Dict>()) {
            for (const Dict::Entry& entry : *dict)
                add(entry.key);
        } else if (!next.as<List>() && !next.as<Tuple>()) {
            digest = mixed(digest, std::hash<std::string>()(preview(next, kLongestPreview)));
        }
        digest = mixed(digest + 1, sizeOf(next));
        const std::optional<ForeignPreview> rich = isForeign(next) ? foreign().preview(next) : std::nullopt;
        for (size_t row = 0; rich && row < rich->table.size(); ++row) {
            for (const std::string& cell : rich->table[row])
                digest = mixed(digest, std::hash<std::string>()(cell));
        }
        forEachHeld(next, add);
    }
    return digest | 1U;
}

const ObjectHistories::History* ObjectHistories::find(Value object) const {
    const auto found = object.isObject() ? m_histories.find(object.asObject()) : m_histories.end();
    return found != m_histories.end() ? &found->second : nullptr;
}

ObjectHistories::History& ObjectHistories::historyOf(Value object) {
    const auto [entry, isNew] = m_histories.try_emplace(object.asObject());
    if (isNew)
        m_kept->push(object);
    return entry->second;
}

void ObjectHistories::forEachChangeWithin(Value object, size_t effort,
                                          const std::function<void(ValueOrigin)>& visit) const {
    if (m_histories.empty() || !object.isObject() || object.exactly<Str>())
        return;
    // Nothing here allocates on the heap, so the collector need not see these.
    std::vector<Value> waiting{object};
    for (size_t next = 0; next < waiting.size(); ++next) {
        if (const History* history = find(waiting[next]))
            visit(history->latest);
        forEachHeld(waiting[next], [&](Value held) {
            if (effort == 0)
                return false;
            --effort;
            if (held.isObject() && !held.exactly<Str>())
                waiting.push_back(held);
            return true;
        });
    }
}

} // namespace gatewalk::flow
