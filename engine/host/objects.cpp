#include "host/objects.h"

#include "host/guests.h"
#include "host/rows.h"
#include "runtime/foreign.h"
#include "runtime/module.h"
#include "runtime/objects/descriptors.h"
#include "runtime/runtime.h"

#include <utility>

namespace gatewalk::host {

using namespace runtime;

namespace {

/// An instance of `mirror` with the layout of its native base, without running any of its methods.
Object* instantiate(Type* mirror, Values payload) {
    const NativeFunction* constructor = mirror->nativeConstructor;
    if (!constructor)
        raise(TypeError, "cannot create '{}' instances", mirror->name);
    if (constructor->owner == &ObjectType)
        return make<Object>(mirror);
    const Value made = orRaise(constructor->invoke(WithSelf(mirror, payload).arguments));
    if (typeOf(made) != mirror)
        raise(TypeError, "cannot create '{}' instances", mirror->name);
    return made.asObject();
}

} // namespace

/// An anchor and its handle point to each other, so they are collected together. The anchor's finalizer notes that the
/// handle is gone.
struct ObjectTable::Anchor {
    ObjectTable* objects;
    Object* handle;
    Str* functionName;
    uint32_t number;
};

ObjectTable::Roots& ObjectTable::roots() {
    if (!m_roots) {
        Roots* made = allocate(Roots{{&ObjectType}, Dict::make(), Dict::make(), Dict::make()});
        moduleState("host"_s) = made;
        m_roots = made;
    }
    return *m_roots;
}

Value ObjectTable::handle(uint32_t number, Type* mirror, Values payload, Str* functionName) {
    // A new instance is made even if the old handle is still there. That depends on the collector, and the count of
    // work must not.
    Object* handle = instantiate(mirror, payload);
    if (const auto known = m_anchors.find(number); known != m_anchors.end())
        return known->second->handle;
    Anchor* anchor = allocate(Anchor{this, handle, functionName, number});
    Attributes& attributes = attributesOf(handle);
    attributes = {.serial = number | kForeignSerial};
    attributes.fields = reinterpret_cast<Value*>(anchor);
    m_anchors[number] = anchor;
    Heap::current().finalize(anchor, [](void* cell) {
        const auto* ended = static_cast<Anchor*>(cell);
        ended->objects->m_anchors.erase(ended->number);
        ended->objects->m_dropped.push_back(ended->number);
    });
    return handle;
}

void ObjectTable::substitute(Value handle, Object* substitute) {
    m_anchors.at(numberOf(handle))->handle = substitute;
}

uint32_t ObjectTable::numberOf(Value value) const {
    if (const Row* row = asRow(value); row && row->handle.isPresent())
        value = row->handle;
    if (isForeign(value))
        return attributesOf(value.asObject()).serial & ~kForeignSerial;
    const auto found = value.as<Type>() ? m_mirrorNumbers.find(value.asObject()) : m_mirrorNumbers.end();
    return found == m_mirrorNumbers.end() ? 0 : found->second;
}

std::string_view ObjectTable::functionName(Value handle) const {
    const auto found = m_anchors.find(numberOf(handle));
    return found != m_anchors.end() && found->second->functionName ? found->second->functionName->view() : "";
}

std::vector<uint32_t> ObjectTable::newestHandles(size_t most) const {
    std::vector<uint32_t> numbers;
    for (auto entry = m_anchors.rbegin(); entry != m_anchors.rend() && numbers.size() < most; ++entry) {
        if (!entry->second->functionName)
            numbers.push_back(entry->first);
    }
    return numbers;
}

std::vector<uint32_t> ObjectTable::takeDropped() {
    std::erase_if(m_dropped, [this](uint32_t number) { return m_anchors.contains(number); });
    return std::exchange(m_dropped, {});
}

void ObjectTable::addMirror(uint32_t number, Type* mirror) {
    if (roots().mirrors->find(number))
        return;
    roots().mirrors->set(number, mirror);
    m_mirrorNumbers[mirror] = number;
}

Type* ObjectTable::mirror(Value number) {
    return number.isInt() ? roots().mirrors->get(number).as<Type>() : nullptr;
}

Module* ObjectTable::module(Str* hostName) {
    if (const Value known = roots().modules->get(hostName); known.isPresent())
        return known.to<Module>();
    // Code knows it as os.path, and only smolagents asks for its real name.
    const bool isOsPath =
        hostName->view() == "posixpath" && Runtime::current().policy.profile == policy::Profile::Standard;
    Module* made = Module::make(isOsPath ? "os.path"_s : hostName);
    made->delegate = hostName;
    roots().modules->set(hostName, made);
    return made;
}

int64_t ObjectTable::guestNumber(Value object) {
    if (const auto known = m_guestNumbers.find(object.asObject()); known != m_guestNumbers.end())
        return known->second;
    roots().guests->set(newNumber(), object);
    return m_guestNumbers[object.asObject()] = m_lastNumber;
}

void ObjectTable::forgetGuest(int64_t number) {
    if (const Value object = roots().guests->remove(number); object.isPresent())
        m_guestNumbers.erase(object.asObject());
}

Type* ObjectTable::sharedBaseOf(Type* type) {
    constexpr size_t kMostRemembered = 1024;
    if (m_sharedBases.size() == kMostRemembered)
        m_sharedBases.clear();
    Type*& base = m_sharedBases[type->version];
    return base = base ? base : host::sharedBaseOf(type);
}

} // namespace gatewalk::host
