#include "host/containers.h"

#include "base/strings.h"
#include "host/shared_names.h"
#include "runtime/containers/dict.h"
#include "runtime/containers/list.h"
#include "runtime/containers/set.h"
#include "runtime/containers/tuple.h"
#include "runtime/errors.h"
#include "runtime/iteration.h"
#include "runtime/operations.h"
#include "runtime/text/text.h"

#include <algorithm>

namespace gatewalk::host {

using namespace runtime;

namespace {

constexpr std::string_view kBuiltIn = "list dict set bytearray";
constexpr std::string_view kInCollections = "deque Counter OrderedDict defaultdict";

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

bool holds(Value container, Values contents) {
    if (const Dict* dict = container.as<Dict>()) {
        if (dict->size() * 2 != contents.size())
            return false;
        for (const Dict::Entry& entry : *dict) {
            if (!entry.key.is(contents[0]) || !entry.value.is(contents[1]))
                return false;
            contents = contents.subspan(2);
        }
        return true;
    }
    const Vector<Value> now = container.as<List>() ? container.to<List>()->items : collect(container);
    return std::ranges::equal(now, contents, [](Value left, Value right) { return left.is(right); });
}

void fill(Value container, Values contents) {
    if (List* list = container.as<List>()) {
        list->items = Vector<Value>(contents);
    } else if (Dict* dict = container.as<Dict>()) {
        dict->clear();
        for (size_t at = 0; at + 1 < contents.size(); at += 2)
            dict->set(contents[at], contents[at + 1]);
    } else {
        callMethod(container, "clear"_s);
        callMethod(container, Set::cast(container) ? "update"_s : "extend"_s, {List::copyOf(contents)});
    }
}

} // namespace gatewalk::host
