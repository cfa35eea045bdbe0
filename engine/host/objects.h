#pragma once

// The objects that each side knows of the other, by number.

#include "runtime/containers/dict.h"
#include "runtime/containers/list.h"
#include "runtime/module.h"

#include <map>
#include <unordered_map>
#include <vector>

namespace gatewalk::host {

using runtime::Value;

/// A list, dict or set that was read out of a library's object. It is a copy, so changes to it are sent back.
struct Loan {
    int64_t number;
    Value container;
    runtime::Vector<Value> contents;
};

class Objects {
public:
    /// The handle of the worker's object `number`: the one that the engine has, or else a new instance of `mirror`,
    /// whose native base is made from the arguments in `payload`.
    Value handle(uint32_t number, runtime::Type* mirror, runtime::Values payload, runtime::Str* functionName);
    /// Of a handle or a mirror class; 0 for anything else.
    uint32_t numberOf(Value value) const;
    std::string_view functionName(Value handle) const;
    /// The handles that are not known to be garbage and are not functions, the newest first.
    std::vector<uint32_t> newestHandles(size_t most) const;
    /// Those that became garbage since the last call.
    std::vector<uint32_t> takeDropped();

    void addMirror(uint32_t number, runtime::Type* mirror);
    bool hasMirrors() const { return !m_mirrorNumbers.empty(); }
    /// Null if there is none.
    runtime::Type* mirror(Value number);
    /// The module that the worker calls `hostName`.
    runtime::Module* module(runtime::Str* hostName);
    runtime::Dict* modules() { return roots().modules; }

    /// Numbers an object of the engine's, and keeps it for good: the library may.
    size_t proxyNumber(Value object);
    /// Absent if there is none.
    Value proxied(Value number);

    void lend(int64_t number, Value container);
    std::span<Loan> loans() { return roots().loans.span(); }

private:
    struct Anchor;
    struct Roots : runtime::Object {
        runtime::Dict* mirrors;
        runtime::Dict* modules;
        runtime::Vector<Value> proxied;
        runtime::Vector<Loan> loans;
        size_t loanSize;
    };

    Roots& roots();

    /// Kept alive by the runtime's module states.
    Roots* m_roots = nullptr;
    /// Not seen by the collector: an entry goes when its handle does.
    std::map<uint32_t, Anchor*> m_anchors;
    std::vector<uint32_t> m_dropped;
    std::unordered_map<const runtime::Object*, uint32_t> m_mirrorNumbers;
    std::unordered_map<const runtime::Object*, size_t> m_proxyNumbers;
};

} // namespace gatewalk::host
