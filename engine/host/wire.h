#pragma once

// How the engine uses libraries such as numpy, which run in a jailed CPython: the *worker*, in resources/worker.
//
// The two sides take turns. One sends a request and waits, and answers the other's requests meanwhile, so a library can
// call back into the program. What a value becomes on the other side depends on its kind:
//
//  - Immutable data, such as a number or a string, is copied.
//  - A list, dict or other mutable container gets a *twin*: a copy that is kept equal to it (twins.h).
//  - Any other object of the worker's stays there, and the engine gets a numbered *handle*. A handle is an instance of
//    a *mirror*, a class whose methods send requests (mirrors.h).
//  - Any other object of the engine's stays here, and the worker gets a *guest*, which does the same (guests.h).
//
// Take `a = np.array(xs)` and then `a[0]`, with `xs = [1, 2]`. Leaving out the empty parts and the flags:
//
//     engine:  ["getattr", [["module", "numpy"], "array"]]
//     worker:  "ok", ["function", 7, 8, "numpy.array"]    object 8, of class 7, which a note describes
//     engine:  ["call", [["handle", 8], ["list", [1, 2], None, -1, None]]]    the list has twin -1
//     worker:  "ok", ["handle", 9, 10, []]    and it drops the twin, which numpy has not kept
//     engine:  ["method", [["handle", 9], "__getitem__", ["handle", 10], 0]]
//     worker:  "ok", ["scalar", 1]
//
// A round trip costs more than most calls, so the engine avoids it in loops. It *pins* a module's attribute that it
// reads again and again (pins.h), takes an array's contents on *loan* (loans.h), and gets *forecasts* of the answers
// that it will want next (forecasts.h). All of this rests on three invariants:
//
//  1. Only one side runs at a time. So a side may keep a copy of the other's state, as long as both are brought up to
//     date with the next message.
//  2. Every message is journaled (talk/conversation.h), so that a step can be repeated without a worker. A repeat must
//     therefore send the same bytes, and whatever depends on the collector or the clock is journaled too.
//  3. The worker runs code that nobody has checked, so nothing that it sends is taken on trust. A message of the wrong
//     shape ends the worker, and the modules and functions in a message pass the gates.
//
// Messages are in the format of marshal.h:
//
//     from the engine:  [kind, values, keyword names, notes, flags]
//     from the worker:  [its count of objects, kind, values, keyword names, notes]
//
// A request's kind is an operation, such as "call". A reply's is "ok" or "error". The worker may also reply "lost", for
// an object of an earlier worker, or "stopped" after an interruption, and the engine "abort" when the step ends inside
// a callback. Notes need no answer: they tell of new classes (mirrors.h), of changes to twins, of forecasts, of shared
// settings (surroundings.h) and of refused connections (talk/switchboard.h).
//
// Values are in the tagged encoding of encoder.h, except that bytes, and the worker's long integers, need no tag. A
// container also has its number, and from the engine its class if that is a subclass. The engine's numbers are
// negative, and the worker's positive. There are further tags:
//
//   from either:      ["module", name]   ["named", "datetime.date"]   ["twin", number]   ["nan", bits]
//                     ["scalar", plain number]
//   from the engine:  ["handle", number]   ["method", handle, name]   ["view", "keys", dict]
//                     ["function", number, name, parameters]   ["class", number]   ["lookalike", number, made]
//                     ["object", number, class, the arguments that make its base]
//   from the worker:  ["handle", class, number, payload]   ["function", class, number, name]   ["class", number]
//                     ["engine", number]   ["column", handle]

#include "host/objects.h"
#include "host/twins.h"

namespace gatewalk::host {

/// The flags of the engine's message.
enum Flag : uint8_t { kThorough = 1, kHasRandom = 2, kHasDecimal = 4 };

/// Throws `Loss`, for a message that our worker's code would never send.
[[noreturn]] void malformed();
/// Ends the step, because the code used an object that was lost with an earlier worker.
[[noreturn]] void refuseLostObject();
/// The items of a list that has `count` of them, or any number if that is left out.
runtime::Values expectList(Value value, size_t count = SIZE_MAX);
runtime::Str* expectText(Value value);
int64_t expectInteger(Value value);
/// The number of one of the worker's objects, classes or containers.
uint32_t expectNumber(Value value);

struct NumberedContainer {
    int64_t number;
    Value container;
};

/// The values of one message on their way to the worker.
class Outgoing : public Encoder {
public:
    Outgoing(ObjectTable& objects, Twins& twins) : m_objects(objects), m_twins(twins) {}

    Value encode(Value value) override;
    /// Registers the message's new containers as twins. Call it only once the message is sure to be sent.
    void shareContainers();
    bool hasContainer(Value container) const { return m_numbers.contains(container.asObject()); }

    std::vector<uint32_t> handles;

protected:
    /// Absent unless the worker has `value`, or its own version of it.
    Value encodeReference(Value value);
    /// Absent unless the worker can make a native object that does what `value` does.
    Value encodeLookalike(Value value);

private:
    Value encodeTwin(Value container, runtime::Type* base);
    Value encodeGuest(Value value, runtime::Type* base);

    ObjectTable& m_objects;
    Twins& m_twins;
    std::unordered_map<const runtime::Object*, int64_t> m_numbers;
    runtime::Vector<NumberedContainer> m_unshared;
};

/// The values of one message on their way into the engine.
class Incoming {
public:
    Incoming(ObjectTable& objects, Twins& twins) : m_objects(objects), m_twins(twins) {}
    virtual ~Incoming() = default;

    runtime::Vector<Value> decodeAll(Value items);
    virtual Value decode(Value item);

    /// The modules and functions among the values, which the gates have yet to see.
    runtime::Vector<Value> gated;
    /// The containers that are new, in the order of their numbers. They are not shared yet.
    runtime::Vector<NumberedContainer> containers;
    std::vector<uint32_t> handles;

private:
    Value decodeContainer(std::string_view tag, runtime::Values parts);
    Value findTwin(int64_t number);
    Value decodeHandle(runtime::Values parts, bool isFunction);
    Value decodeMade(runtime::Values parts);
    Value decodeNamed(runtime::Str* name, bool isModule);

    ObjectTable& m_objects;
    Twins& m_twins;
};

} // namespace gatewalk::host
