#pragma once

// A list, dict or other mutable container that crosses gets a number and a *twin* on the other side. So after
// `np.random.shuffle(xs)`, the program's own `xs` is shuffled: the worker sends the new contents with its reply. Most
// twins are dropped after the call, when the worker sees from the count of references that no library holds them. The
// rest are kept equal. Only one side runs at a time, so each tells the other of its changes with its next message:
//
//     ["edit", number, action, values]     and from the worker, whether it noticed too late
//
//     "whole": the contents   "tail": an index, then the items from there   "put": keys or indices with their values,
//     or the items of a set   "remove": keys
//
// The engine's lists, dicts and sets report their changes. CPython's do not, so the worker keeps a copy of each twin
// and compares the two. A message for which it compares all twins is *thorough*. Every message is, until the step has
// spent an allowance of comparisons. After that the worker compares only the twins that have just crossed. It is
// thorough now and then, and always at a place in the code where a library has changed a container that it was not
// handed.
//
// A change can then be found late, after the program may have read the old contents. If the program still holds that
// container, the step ends with an error rather than go on with a wrong value.

#include "host/encoder.h"
#include "runtime/containers/dict.h"
#include "runtime/place.h"

#include <vector>

namespace gatewalk::host {

class Twins {
public:
    /// 0 if it is not shared.
    int64_t numberOf(Value container);
    /// Absent if there is none.
    Value find(int64_t number);
    void share(int64_t number, Value container);
    /// Stops sharing a container that the worker has dropped.
    void forget(int64_t number);
    /// Stops sharing a container that the engine has dropped, once the worker has been told so.
    void release(int64_t number);
    /// Stops sharing these, and makes the worker forget all that the engine does not know.
    void disown(std::span<const int64_t> numbers);
    /// Makes the next message send every twin whole, as the worker may have missed any change.
    void startOver();

    void noteEdit(runtime::Object* container, const runtime::Edit& edit) noexcept;
    /// Adds what the worker has not been told. The values in the notes are not encoded yet.
    void takeNotes(runtime::List* notes);
    /// Makes a change that the worker reports.
    void apply(int64_t number, std::string_view action, runtime::Values values);

    void startStep();
    /// Whether the worker is to compare all at its next message.
    bool decideOnThoroughness();
    /// A library has changed a container that it was not handed, at the place that is running.
    void beThoroughHere();
    /// Whether one side may have changed something of which the other does not know.
    bool areUnsettled() const;
    void settle() { m_mustBeThorough = true; }

    /// Whether the twins are large enough to be worth a call of `findGarbage`.
    bool areMany() const;
    /// Runs the collector, and gives the numbers of the twins that the program no longer holds. A stale word on the
    /// stack can change the answer.
    std::vector<int64_t> findGarbage();

private:
    struct Facts {
        int64_t number;
        size_t weight = 0;
        /// The first index of a list that has changed.
        size_t tail = SIZE_MAX;
        bool isWhole = false;
        bool isEdited = false;
    };
    struct LoggedEdit {
        runtime::Object* container;
        runtime::Edit edit;
    };
    struct Roots : runtime::Object {
        runtime::Dict* byNumber;
        /// For each container that reports no changes, such as a deque: its contents as the worker has them.
        runtime::Dict* copies;
        runtime::Vector<LoggedEdit> log;
    };

    Roots& roots();
    /// Starts to look for changes again, now that both sides have the same contents.
    void watch(Value container, Facts& facts);
    void markWhole(Value container, Facts& facts);
    void describe(const LoggedEdit& logged, const Facts& facts, runtime::List* notes);

    /// Kept alive by the runtime's module states.
    Roots* m_roots = nullptr;
    std::unordered_map<const runtime::Object*, Facts> m_facts;
    std::vector<int64_t> m_edited;
    /// About what it costs to compare all, in items.
    size_t m_weight = 0;
    /// The next message must list all twins, so that the worker forgets any others.
    bool m_owesList = false;
    /// The program has used a container that the journal says was dropped.
    bool m_hasUsedReleased = false;

    size_t m_allowance = 0;
    /// How many messages each place has sent since the allowance ran out; `SIZE_MAX` where all must be thorough.
    std::unordered_map<const syntax::Node*, size_t> m_places;
    bool m_wasThorough = true;
    bool m_mustBeThorough = false;
};

} // namespace gatewalk::host
