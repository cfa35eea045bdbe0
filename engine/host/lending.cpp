#include "host/lending.h"

#include "base/strings.h"
#include "host/callbacks.h"
#include "host/wire.h"
#include "runtime/containers/dict.h"
#include "runtime/containers/tuple.h"
#include "runtime/errors.h"
#include "runtime/iteration.h"
#include "runtime/module.h"
#include "runtime/runtime.h"

#include <utility>

namespace gatewalk::host {

using namespace runtime;

namespace {

struct Lease : Object {
    static Type kType;

    Value object;
    int64_t key = 0;
    /// The client may let go while another message with the object is on its way, so both sides count them.
    int64_t messages = 0;
};

struct Leases : Object {
    static Type kType;

    Dict* byKey = nullptr;
    Dict* byAddress = nullptr;
    int64_t nextKey = 0;
    bool isOpen = false;

    void add(Lease* lease) const {
        byKey->set(lease->key, lease);
        byAddress->set(addressOf(lease->object), lease);
    }

    static Value addressOf(Value object) { return reinterpret_cast<intptr_t>(object.asObject()); }
};

Type Lease::kType{{.name = "lease", .isFinal = true}};
Type Leases::kType{{.name = "leases", .isFinal = true}};

/// Null unless a client has asked for leases.
Leases* clientLeases() {
    Dict* states = Runtime::current().roots->moduleStates;
    return states && states->find("client leases"_s) ? moduleState("client leases"_s).as<Leases>() : nullptr;
}

Lease* leaseUnder(Value key) {
    Leases* leases = clientLeases();
    return leases ? leases->byKey->get(key).as<Lease>() : nullptr;
}

constinit NativeFunction findLent = function("find", "key, /", [](Args args) {
    const Lease* lease = leaseUnder(args[0]);
    return lease ? lease->object : failure(ReferenceError, "the object is no longer lent to the client");
});

constinit NativeFunction releaseLent = function("release", "key, count, /", [](Args args) {
    Lease* lease = leaseUnder(args[0]);
    if (lease && args[1].isInt() && args[1].asInt() > 0 && (lease->messages -= args[1].asInt()) <= 0) {
        clientLeases()->byKey->remove(lease->key);
        clientLeases()->byAddress->remove(Leases::addressOf(lease->object));
    }
    return kNone;
});

constinit NativeFunction serveClient = function("serve", "operation, values, keyword_names, /", [](Args args) {
    const std::string_view operation = expectText(args[0])->view();
    if (!strings::isAmong(operation, "call special getattr setattr copy deepcopy"))
        raise(ValueError, "a client cannot ask for '{}'", operation);
    return serveCallback(operation, expectList(args[1]), args[2]);
});

} // namespace

void startLending(int64_t serial, Value kept) {
    constexpr int64_t kKeysInStep = int64_t{1} << 32;
    Leases* leases = clientLeases();
    if (!leases)
        moduleState("client leases"_s) = leases = allocate(Leases{{&Leases::kType}, Dict::make(), Dict::make()});
    if (!kept.isNone()) {
        Dict* earlier = std::exchange(leases->byKey, Dict::make());
        leases->byAddress = Dict::make();
        for (const Value key : Each(kept)) {
            if (auto* lease = earlier->get(key).as<Lease>())
                leases->add(lease);
        }
    }
    leases->nextKey = serial % INT32_MAX * kKeysInStep;
    leases->isOpen = true;
}

void stopLending() {
    if (Leases* leases = clientLeases())
        leases->isOpen = false;
}

bool isLending() {
    const Leases* leases = clientLeases();
    return leases && leases->isOpen && !Runtime::current().isAside;
}

void lend(Value object) {
    Leases* leases = clientLeases();
    // A key is used up either way, so that later ones do not depend on what earlier runs of an agent have lent.
    const int64_t key = leases->nextKey++;
    auto* lease = leases->byAddress->get(Leases::addressOf(object)).as<Lease>();
    if (!lease)
        leases->add(lease = allocate(Lease{{&Lease::kType}, object, key}));
    ++lease->messages;
}

Value keyOfLent(Value object) {
    const Leases* leases = clientLeases();
    const auto* lease = leases ? leases->byAddress->get(Leases::addressOf(object)).as<Lease>() : nullptr;
    return lease ? Value(lease->key) : kAbsent;
}

Value leaseFunctions() {
    return Tuple::of({&findLent, &releaseLent, &serveClient});
}

} // namespace gatewalk::host
