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

struct ClientLoan : Object {
    static Type kType;

    Value object;
    int64_t key = 0;
    /// The client may let go while another message with the object is on its way, so both sides count them.
    int64_t messages = 0;
};

struct ClientLoans : Object {
    static Type kType;

    Dict* byKey = nullptr;
    Dict* byAddress = nullptr;
    int64_t nextKey = 0;
    bool isOpen = false;

    void add(ClientLoan* loan) const {
        byKey->set(loan->key, loan);
        byAddress->set(addressOf(loan->object), loan);
    }

    static Value addressOf(Value object) { return reinterpret_cast<intptr_t>(object.asObject()); }
};

Type ClientLoan::kType{{.name = "loan", .isFinal = true}};
Type ClientLoans::kType{{.name = "loans", .isFinal = true}};

/// Null unless a client has asked for loans.
ClientLoans* clientLoans() {
    Dict* states = Runtime::current().roots->moduleStates;
    return states && states->find("client loans"_s) ? moduleState("client loans"_s).as<ClientLoans>() : nullptr;
}

ClientLoan* loanUnder(Value key) {
    ClientLoans* loans = clientLoans();
    return loans ? loans->byKey->get(key).as<ClientLoan>() : nullptr;
}

constinit NativeFunction findLent = function("find", "key, /", [](Args args) {
    const ClientLoan* loan = loanUnder(args[0]);
    return loan ? loan->object : failure(ReferenceError, "the object is no longer lent to the client");
});

constinit NativeFunction releaseLent = function("release", "key, count, /", [](Args args) {
    ClientLoan* loan = loanUnder(args[0]);
    if (loan && args[1].isInt() && args[1].asInt() > 0 && (loan->messages -= args[1].asInt()) <= 0) {
        clientLoans()->byKey->remove(loan->key);
        clientLoans()->byAddress->remove(ClientLoans::addressOf(loan->object));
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
    ClientLoans* loans = clientLoans();
    if (!loans)
        moduleState("client loans"_s) = loans =
            allocate(ClientLoans{{&ClientLoans::kType}, Dict::make(), Dict::make()});
    if (!kept.isNone()) {
        Dict* earlier = std::exchange(loans->byKey, Dict::make());
        loans->byAddress = Dict::make();
        for (const Value key : Each(kept)) {
            if (auto* loan = earlier->get(key).as<ClientLoan>())
                loans->add(loan);
        }
    }
    loans->nextKey = serial % INT32_MAX * kKeysInStep;
    loans->isOpen = true;
}

void stopLending() {
    if (ClientLoans* loans = clientLoans())
        loans->isOpen = false;
}

bool isLending() {
    const ClientLoans* loans = clientLoans();
    return loans && loans->isOpen && !Runtime::current().isAside;
}

void lend(Value object) {
    ClientLoans* loans = clientLoans();
    // A key is used up either way, so that later ones do not depend on what earlier runs of an agent have lent.
    const int64_t key = loans->nextKey++;
    auto* loan = loans->byAddress->get(ClientLoans::addressOf(object)).as<ClientLoan>();
    if (!loan)
        loans->add(loan = allocate(ClientLoan{{&ClientLoan::kType}, object, key}));
    ++loan->messages;
}

Value keyOfLent(Value object) {
    const ClientLoans* loans = clientLoans();
    const auto* loan = loans ? loans->byAddress->get(ClientLoans::addressOf(object)).as<ClientLoan>() : nullptr;
    return loan ? Value(loan->key) : kAbsent;
}

Value loanFunctions() {
    return Tuple::of({&findLent, &releaseLent, &serveClient});
}

} // namespace gatewalk::host
