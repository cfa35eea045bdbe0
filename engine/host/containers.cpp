#include "host/containers.h"

#include "base/strings.h"
#include "host/encoder.h"
#include "host/shared_names.h"
#include "runtime/containers/dict.h"
#include "runtime/containers/list.h"
#include "runtime/containers/set.h"
#include "runtime/containers/tuple.h"
#include "runtime/errors.h"
#include "runtime/foreign.h"
#include "runtime/iteration.h"
#include "runtime/objects/descriptors.h"
#include "runtime/operations.h"
#include "runtime/text/text.h"

#include <algorithm>

namespace gatewalk::host {

using namespace runtime;

namespace {

constexpr std::string_view kBuiltIn = "list dict set bytearray";
constexpr std::string_view kInCollections = "deque Counter OrderedDict defaultdict";

Value callNativeMethod(Value container, Str* name, Args args = {}) {
    return callMember(*typeOf(container)->nativeBase->findMember(name), container, args);
}

/// Tries to make the set iterate in the order of `items`. An item that is out of place has collided and wrapped round
/// the end of the table, so the next try adds it last.
void fillInOrder(Set* set, Values items, size_t slots) {
    constexpr size_t kMostTries = 8;
    const bool isFixed =
        std::ranges::none_of(items, [](Value item) { return hasVaryingHash(item) || isForeign(item); });
    const Vector<Value> order(items);
    for (size_t tries = 1;; ++tries) {
        set->clear();
        if (slots > items.size())
            set->resize(slots - 1);
        std::ranges::for_each(order, [set](Value item) { set->add(item); });
        size_t position = 0;
        const auto misplaced = std::ranges::find_if(items, [&](Value item) {
            const auto entry = set->next(position);
            return entry && !entry->key.is(item);
        });
        if (misplaced == items.end() || !isFixed || tries == kMostTries)
            return;
        Value* moved = std::ranges::find_if(order, [&](Value item) { return item.is(*misplaced); });
        std::rotate(moved, moved + 1, order.end());
    }
}

} // namespace

Str* containerTag(Value value) {
    if (value.exactly<List>())
        return "list"_s;
    if (value.exactly<Dict>())
        return "dict"_s;
    Type* type = typeOf(value);
    if (strings::isAmong(type->name, kInCollections) && !sharedNameOf(type).empty())
        return Str::make(type->name);
    if (value.as<List>() || value.as<Dict>())
        return value.as<List>() ? "list"_s : "dict"_s;
    return type == &Set::kType ? "set"_s : type == &ByteArrayType ? "bytearray"_s : nullptr;
}

Value makeContainer(std::string_view tag, Value option) {
    if (tag == "list" || tag == "dict")
        return tag == "list" ? Value(List::make()) : Dict::make();
    if (strings::isAmong(tag, kBuiltIn))
        return call(findShared(fmt::format("builtins.{}", tag)), {});
    if (!strings::isAmong(tag, kInCollections))
        return kAbsent;
    const Value type = findShared(fmt::format("collections.{}", tag));
    return tag == "deque"         ? call(type, {Tuple::of({}), option})
           : tag == "defaultdict" ? call(type, {option})
                                  : call(type, {});
}

Value optionOf(Value container) {
    const std::string_view tag = containerTag(container)->view();
    return tag == "deque"         ? getAttribute(container, "maxlen"_s)
           : tag == "defaultdict" ? getAttribute(container, "default_factory"_s)
                                  : kNone;
}

Vector<Value> contentsOf(Value container) {
    if (const List* list = container.as<List>())
        return Vector<Value>(list->items.span());
    const Dict* dict = container.as<Dict>();
    if (!dict)
        return collect(container);
    Vector<Value> contents;
    for (const Dict::Entry& entry : *dict) {
        contents.push(entry.key);
        contents.push(entry.value);
    }
    return contents;
}

void fill(Value container, Values contents) {
    if (List* list = container.as<List>()) {
        list->edit() = Vector<Value>(contents);
    } else if (Dict* dict = container.as<Dict>()) {
        dict->clear();
        for (size_t at = 0; at + 1 < contents.size(); at += 2)
            dict->set(contents[at], contents[at + 1]);
    } else {
        callMethod(container, "clear"_s);
        callMethod(container, Set::cast(container) ? "update"_s : "extend"_s, {List::copyOf(contents)});
    }
}

bool isContainerClass(const Type* type) {
    return strings::isAmong(type->name, kBuiltIn) || strings::isAmong(type->name, kInCollections);
}

bool isPlainContainer(Value value) {
    return typeOf(value)->isNative() || (typeOf(value)->name == "Counter" && !sharedNameOf(typeOf(value)).empty());
}

Vector<Value> contentsOfTwin(Value container) {
    if (container.as<List>() || container.as<Dict>())
        return contentsOf(container);
    const std::optional<std::string_view> bytes = bytesOf(container);
    return bytes ? tagged({makeBytes(*bytes)})->items : collect(callNativeMethod(container, "__iter__"_s));
}

Value optionOfTwin(Value container, Type* base) {
    const Value* member = base->findMember(base->name == "deque" ? "maxlen"_s : "default_factory"_s);
    return member ? bind(*member, container, base) : kNone;
}

bool twinHolds(Value container, Values contents) {
    if (const std::optional<std::string_view> bytes = bytesOf(container))
        return bytes == bytesOf(contents[0]);
    return std::ranges::equal(contentsOfTwin(container), contents, &Value::is);
}

void fillTwin(Value container, Values contents, size_t slots) {
    if (container.as<List>() || container.as<Dict>())
        return fill(container, contents);
    if (Set* set = Set::cast(container))
        return fillInOrder(set, contents, slots);
    const Value items = bytesOf(container) && contents.size() == 1 ? contents[0] : List::copyOf(contents);
    callNativeMethod(container, "clear"_s);
    callNativeMethod(container, "extend"_s, Arguments(&items, 1));
}

} // namespace gatewalk::host
