#include "runtime/objects/type_linker.h"

#include "policy/gates.h"
#include "runtime/containers/dict.h"
#include "runtime/containers/tuple.h"
#include "runtime/objects/descriptors.h"
#include "runtime/objects/slot_names.h"
#include "runtime/runtime.h"

#include <algorithm>

namespace gatewalk::runtime {
namespace {

constexpr size_t kMaxNativeTypes = 512;
constexpr size_t kMaxNativeDepth = 8;

// Filled during static initialisation, so it must need none itself.
constinit std::array<Type*, kMaxNativeTypes> nativeTypes{};
constinit size_t nativeTypeCount = 0;
constinit std::array<Type*, kMaxNativeTypes * kMaxNativeDepth> nativeOrders{};
constinit size_t nativeOrdersUsed = 0;

Value bindFunction(Value self, Value instance, Type* /*owner*/) {
    return instance.isAbsent() ? self : BoundMethod::make(self, instance);
}

Value iterateSelf(Value self) {
    return self;
}

template <auto... Slot>
void inherit(Slots& slots, const Slots& inherited) {
    ((slots.*Slot = slots.*Slot ? slots.*Slot : inherited.*Slot), ...);
}

/// C3 linearisation: repeatedly take the first head that is in no other list's tail.
Vector<Type*> linearize(Type* type) {
    Vector<Type*> direct;
    Vector<std::span<Type* const>> lists;
    for (const Value base : type->bases->items()) {
        direct.push(base.to<Type>());
        lists.push(base.to<Type>()->mro());
    }
    Vector<Type*> order;
    order.push(type);
    if (lists.size() == 1) {
        order.append(lists[0]);
        return order;
    }
    lists.push(direct.span());
    for (;;) {
        Vector<Type*> heads;
        for (const auto list : lists) {
            countWork(heads.size());
            if (!list.empty() && std::ranges::find(heads, list[0]) == heads.end())
                heads.push(list[0]);
        }
        if (heads.empty())
            return order;
        Type** next = std::ranges::find_if(heads, [&](Type* head) {
            return std::ranges::none_of(lists, [head](auto list) {
                countWork(list.size());
                return !list.empty() && std::find(list.begin() + 1, list.end(), head) != list.end();
            });
        });
        if (next == heads.end()) {
            std::string names;
            for (const Type* head : heads)
                names += fmt::format("{}{}", names.empty() ? "" : ", ", head->name);
            raise(TypeError, "Cannot create a consistent method resolution\norder (MRO) for bases {}", names);
        }
        order.push(*next);
        for (auto& list : lists)
            list = !list.empty() && list[0] == *next ? list.subspan(1) : list;
    }
}

} // namespace

void TypeLinker::addNative(Type& type) {
    nativeTypes.at(nativeTypeCount++) = &type;
}

uint32_t TypeLinker::linkNativeTypes() {
    static const uint32_t count = [] {
        for (size_t i = 0; i < nativeTypeCount; ++i) {
            linkNative(*nativeTypes[i]);
            nativeTypes[i]->version = i + 1;
        }
        return nativeTypeCount;
    }();
    return count;
}

void TypeLinker::linkNative(Type& type) {
    if (!type.m_mro.empty())
        return;
    TypeSpec& spec = type.spec;
    type.name = type.qualifiedName = spec.name.substr(spec.name.rfind('.') + 1);
    if (spec.slots.next && !spec.slots.iter)
        spec.slots.iter = iterateSelf;
    if (spec.bindsSelf && !spec.slots.describe)
        spec.slots.describe = bindFunction;
    type.slots = spec.slots;
    type.slots.reflected = spec.slots.binary;
    type.hasAttributes = spec.hasAttributes;
    type.bindsSelf = spec.bindsSelf;

    std::span<Type* const> ancestors;
    if (&type != &ObjectType) {
        Type& base = *(type.base = spec.base ? spec.base : &ObjectType);
        linkNative(base);
        ancestors = base.m_mro;
        inherit<&Slots::repr, &Slots::str, &Slots::hash, &Slots::truth, &Slots::compare, &Slots::binary,
                &Slots::inPlace, &Slots::unary, &Slots::length, &Slots::getItem, &Slots::setItem, &Slots::contains,
                &Slots::iter, &Slots::next, &Slots::call, &Slots::getAttribute, &Slots::setAttribute, &Slots::describe,
                &Slots::assign, &Slots::reflected>(type.slots, base.slots);
        type.hasAttributes |= base.hasAttributes;
        type.nativeInitializer = base.nativeInitializer;
        // `object.__new__` cannot make a type that has fields of its own.
        type.nativeConstructor = &base == &ObjectType ? nullptr : base.nativeConstructor;
    }
    for (NativeFunction& member : spec.members) {
        member.owner = &type;
        if (member.name == "__new__")
            type.nativeConstructor = &member;
        else if (member.name == "__init__")
            type.nativeInitializer = &member;
    }
    type.m_mro = {&nativeOrders.at(nativeOrdersUsed), ancestors.size() + 1};
    nativeOrders.at(nativeOrdersUsed++) = &type;
    for (Type* ancestor : ancestors)
        nativeOrders.at(nativeOrdersUsed++) = ancestor;
}

void TypeLinker::linkClass(Type* type, Dict* members) {
    type->m_members = members;
    type->m_mro = linearize(type).span();
    type->nativeBase = type->base->nativeBase;
    type->nativeConstructor = type->base->nativeConstructor;
    type->nativeInitializer = type->base->nativeInitializer;
    refresh(type, true);
    for (const Value base : type->bases->items()) {
        if (!base.to<Type>()->isNative())
            base.to<Type>()->subclasses.push(type);
    }
}

void TypeLinker::setMember(Type* type, Str* name, Value value) {
    const bool isSpecial = policy::isDunder(name->view());
    const auto isPlain = [](Value member) { return !typeOf(member)->slots.describe && !typeOf(member)->slots.assign; };
    // Caches point at the member, so a counter in a class can change without disturbing them.
    if (Value* member = type->m_members->find(name);
        member && value.isPresent() && !isSpecial && isPlain(*member) && isPlain(value)) {
        *member = value;
        return;
    }
    if (value.isPresent())
        type->m_members->set(name, value);
    else
        type->m_members->remove(name);
    refresh(type, isSpecial);
}

void TypeLinker::refresh(Type* type, bool slotsToo) {
    const RecursionGuard guard;
    countWork(type->m_mro.size());
    type->version = Runtime::current().newTypeVersion();
    if (slotsToo)
        chooseSlots(type);
    for (Type* subclass : type->subclasses)
        refresh(subclass, slotsToo);
}

} // namespace gatewalk::runtime
