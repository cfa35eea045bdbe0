#pragma once

// The objects that each side knows of the other, by number.

#include "runtime/containers/dict.h"
#include "runtime/module.h"

#include <map>
#include <unordered_map>
#include <vector>

namespace gatewalk::host {

using runtime::Value;

class ObjectTable {
public:
    /// The handle of the worker's object `number`: the one that the engine has, or else a new instance of `mirror`,
    /// whose native base is made from the arguments in `payload`.
    Value handle(uint32_t number, runtime::Type* mirror, runtime::Values payload, runtime::Str* functionName);
    /// From now on, the worker's object behind `handle` arrives as `substitute`, which must keep `handle` alive.
    void substitute(Value handle, runtime::Object* substitute);
    /// Of a handle or a mirror class; 0 for anything else.
    uint32_t numberOf(Value value) const;
    std::string_view functionName(Value handle) const;
    /// The handles that are not known to be garbage and are not functions, the newest first.
    std::vector<uint32_t> newestHandles(size_t most) const;
    /// The numbers of the handles that became garbage since the last call.
    std::vector<uint32_t> takeDropped();

    void addMirror(uint32_t number, runtime::Type* mirror);
    bool hasMirrors() const { return !m_mirrorNumbers.empty(); }
    /// Null if there is none.
    runtime::Type* mirror(Value number);
    /// The module that the worker calls `hostName`.
    runtime::Module* module(runtime::Str* hostName);
    runtime::Dict* modules() { return roots().modules; }

    /// A number for a guest or a twin that the engine sends.
    int64_t newNumber() { return --m_lastNumber; }
    /// Numbers an object of the engine's, and keeps it until the worker has dropped it.
    int64_t guestNumber(Value object);
    /// Absent if there is none.
    Value guest(int64_t number) { return roots().guests->get(number); }
    void forgetGuest(int64_t number);
    /// As in guests.h, but remembered.
    runtime::Type* sharedBaseOf(runtime::Type* type);

private:
    struct Anchor;
    struct Roots : runtime::Object {
        runtime::Dict* mirrors;
        runtime::Dict* modules;
        runtime::Dict* guests;
    };

    Roots& roots();

    /// Kept alive by the runtime's module states.
    Roots* m_roots = nullptr;
    /// Not seen by the collector: an entry goes when its handle does.
    std::map<uint32_t, Anchor*> m_anchors;
    std::vector<uint32_t> m_dropped;
    std::unordered_map<const runtime::Object*, uint32_t> m_mirrorNumbers;
    std::unordered_map<const runtime::Object*, int64_t> m_guestNumbers;
    int64_t m_lastNumber = 0;
    /// By the version of the class.
    std::unordered_map<uint32_t, runtime::Type*> m_sharedBases;
};

} // namespace gatewalk::host
