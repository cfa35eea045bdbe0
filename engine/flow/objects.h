#pragma once

// Which facts last changed each mutable object. Objects are known by identity, so aliases need no care.

#include "flow/origin.h"
#include "runtime/vector.h"

#include <functional>
#include <optional>
#include <unordered_map>

namespace gatewalk::flow {

using runtime::Value;

/// Names one item or attribute of an object.
using Key = uint64_t;

/// Nothing if the key could stand for several items, as a slice or a library's index does.
std::optional<Key> itemKey(Value container, Value key);
std::optional<Key> attributeKey(Value object, std::string_view name);

/// A summary of what an object holds, taken before and after a native call to see whether the call changed it.
/// So no container has to report its changes, and an engine that nobody watches pays nothing.
struct Fingerprint {
    uint64_t digest = 0;
    enum class Coverage : uint8_t {
        Immutable,
        Whole,
        /// Only the size and the ends of a large container.
        Partial,
        /// State that cannot be seen and that any use advances, as in an iterator or a generator of random numbers.
        Hidden,
        /// It lives in the libraries' Python.
        Foreign,
    } coverage = Coverage::Immutable;

    static Fingerprint of(Value value);
};

/// Changes with anything that the value holds, however deep. It takes time in proportion to that, and is never 0.
uint64_t deepDigest(Value value);

class ObjectHistories {
public:
    struct History {
        /// The latest change of any kind, which rests on all before it.
        ValueOrigin latest;
        /// The latest change that may have touched any part. `parts` has the stores to single parts since then.
        ValueOrigin wholesale;
        std::unordered_map<Key, ValueOrigin> parts;
        /// For an object made by a display such as `[a, b]`: the fact of its assignment, if `parts` has each of its
        /// items.
        FactId display = 0;
    };

    /// Null if the object has not changed since it was made.
    const History* find(Value object) const;
    /// Keeps the object alive from now on, so that its address stays its own.
    History& historyOf(Value object);

    /// Visits the latest change of the object and of those inside it, looking at no more than `effort` values.
    void forEachChangeWithin(Value object, size_t effort, const std::function<void(ValueOrigin)>& visit) const;

private:
    std::unordered_map<const runtime::Object*, History> m_histories;
    runtime::Root<runtime::Vector<Value>> m_kept;
};

} // namespace gatewalk::flow
