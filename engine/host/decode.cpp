// The worker's values on their way into the engine.

#include "base/strings.h"
#include "host/containers.h"
#include "host/forecasts.h"
#include "host/scalars.h"
#include "host/shared_names.h"
#include "host/talk/loss.h"
#include "host/wire.h"
#include "modules/registry.h"
#include "runtime/containers/tuple.h"
#include "runtime/foreign.h"
#include "runtime/module.h"
#include "runtime/operations.h"
#include "runtime/runtime.h"

#include <cmath>

namespace gatewalk::host {

using namespace runtime;

namespace {

Value present(Value value) {
    if (value.isAbsent())
        malformed();
    return value;
}

} // namespace

void malformed() {
    throw Loss{Loss::Cause::Crashed, "sent a message that makes no sense"};
}

void refuseLostObject() {
    Runtime::current().stop(Stop::Reason::HostFailed,
                            "this object was lost when the Python that runs the libraries was stopped; make it anew");
}

Values expectList(Value value, size_t count) {
    const List* list = value.exactly<List>();
    if (!list || (count != SIZE_MAX && list->items.size() != count))
        malformed();
    return list->items.span();
}

Str* expectText(Value value) {
    if (!value.exactly<Str>())
        malformed();
    return value.to<Str>();
}

int64_t expectInteger(Value value) {
    if (!value.isInt())
        malformed();
    return value.asInt();
}

uint32_t expectNumber(Value value) {
    if (expectInteger(value) <= 0 || value.asInt() >= kForeignSerial)
        malformed();
    return value.asInt();
}

Vector<Value> Incoming::decodeAll(Value items) {
    const RecursionGuard guard(" while taking a value from a library");
    Vector<Value> values(expectList(items));
    for (Value& value : values)
        value = decode(value);
    return values;
}

Value Incoming::decode(Value item) {
    if (!item.exactly<List>())
        return item;
    const Values parts = expectList(item);
    if (parts.size() < 2)
        malformed();
    const std::string_view tag = expectText(parts[0])->view();
    const Value first = parts[1];
    if (tag == "handle" || tag == "function")
        return decodeHandle(expectList(item, 4), tag == "function");
    if (tag == "scalar")
        return present(makeScalar(first));
    if (tag == "engine") {
        const Value guest = m_objects.guest(expectInteger(first));
        if (guest.isAbsent())
            refuseLostObject();
        return guest;
    }
    if (tag == "tuple")
        return Tuple::make(decodeAll(first).span());
    if (tag == "column")
        return iterateByPeeking(decodeHandle(expectList(first, 4), false));
    if (tag == "twin")
        return findTwin(expectInteger(first));
    if (tag == "made")
        return decodeMade(expectList(item, 3));
    if (tag == "folded") {
        const Value fold = 1;
        const Value keyword = "fold"_s;
        return call(getAttribute(decodeMade(expectList(first, 3)), "replace"_s), Arguments(&fold, 0, {&keyword, 1}));
    }
    if (tag == "nan") {
        const Value nan(Value::Tag::Float, expectInteger(first));
        return present(std::isnan(nan.asFloat()) ? nan : kAbsent);
    }
    if (tag == "class")
        return present(m_objects.mirror(first) ? m_objects.mirror(first) : kAbsent);
    if (tag == "named" || tag == "module")
        return decodeNamed(expectText(first), tag == "module");
    return decodeContainer(tag, expectList(item, 4));
}

Value Incoming::decodeNamed(Str* name, bool isModule) {
    const bool isOurs = modules::findModule(name->view()) && !modules::isInternal(name->view()) &&
                        takesOwnModule(Runtime::current().policy, name->view());
    gated.push(!isModule ? present(findShared(name->view())) : isOurs ? importModule(name) : m_objects.module(name));
    return gated.back();
}

Value Incoming::decodeContainer(std::string_view tag, Values parts) {
    const RecursionGuard guard(" while taking a value from a library");
    const Value container = present(makeContainer(tag, decode(parts[2])));
    containers.push({expectNumber(parts[3]), container});
    const Vector<Value> contents = decodeAll(parts[1]);
    // A set is given the size of the worker's table, unless that is far more than its items need, as after many
    // removals.
    const size_t slots = tag == "set" ? expectInteger(parts[2]) : 0;
    if (List* list = container.exactly<List>())
        list->items = contents;
    else
        fillTwin(container, contents.span(), slots / 64 <= contents.size() ? slots : 0);
    return container;
}

Value Incoming::findTwin(int64_t number) {
    const NumberedContainer* found = std::ranges::lower_bound(containers, number, {}, &NumberedContainer::number);
    const Value twin = found != containers.end() && found->number == number ? found->container : m_twins.find(number);
    if (twin.isAbsent())
        refuseLostObject();
    return twin;
}

Value Incoming::decodeHandle(Values parts, bool isFunction) {
    Type* mirror = m_objects.mirror(parts[1]);
    if (!mirror)
        malformed();
    const uint32_t number = expectNumber(parts[2]);
    if (isFunction) {
        gated.push(m_objects.handle(number, mirror, {}, expectText(parts[3])));
        return gated.back();
    }
    handles.push_back(number);
    return m_objects.handle(number, mirror, decodeAll(parts[3]).span(), nullptr);
}

/// Only classes of plain data are called: the worker must not make the engine run what it likes.
Value Incoming::decodeMade(Values parts) {
    const std::string_view name = expectText(parts[1])->view();
    const Value shared = findShared(name);
    const Type* type = shared.as<Type>();
    const bool isData = strings::isAmong(strings::before(name, "."), "datetime decimal fractions uuid zoneinfo") ||
                        strings::isAmong(name, "builtins.complex builtins.range builtins.slice builtins.frozenset");
    if (!type || !(isData || type->isSubtypeOf(&BaseException)))
        malformed();
    return call(shared, Values(decodeAll(parts[2]).span()));
}

} // namespace gatewalk::host
