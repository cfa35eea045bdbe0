#pragma once

// A loop such as `for i in range(n): a[i] += 1` would send two messages for each turn. So once several requests in a
// row (a *streak*) have done nothing but index numpy arrays, the engine borrows the arrays' bytes, and reads and writes
// the items itself. It gives changed bytes back before its next message, so no library can see a stale array. The size
// that may be borrowed grows with the streak, so the copies never cost much more than the streak's messages did.

#include "host/objects.h"

#include <functional>
#include <optional>

namespace gatewalk::host {

class Loans {
public:
    /// `array` may be a row (rows.h), and `read` may give one. Each is absent, or false, if the worker has to be asked.
    Value read(Value array, Value key) const;
    bool write(Value array, Value key, Value item);
    Value length(Value array) const;

    /// The latest requests, all of which indexed arrays.
    struct Streak {
        /// How many asked for a single item, since the last that asked for a row.
        size_t items = 0;
        size_t rows = 0;
        /// The arrays that were indexed, the latest last.
        runtime::Vector<Value> arrays;
        /// How many of `arrays` were indexed since the last request for a row.
        size_t recent = 0;

        void extend(Value array, bool gaveRow);
        /// The arguments for the worker's "lend". None if this is not the time to ask.
        runtime::Vector<Value> request() const;
    };
    Streak streak() const;
    void setStreak(const Streak& streak);
    /// Takes the worker's answer to the streak's request.
    void begin(const Streak& streak, Value answer);

    /// Ends all loans and the streak. `giveBack` gets each array that has changed, with its bytes. If the step ends
    /// meanwhile, that array stays on loan, unless the worker has lost it.
    void end(const std::function<void(runtime::Values)>& giveBack);

private:
    struct Loan;
    struct Roots;

    struct Part;

    /// The part of a loan that `array`, or `array[key]`, is.
    std::optional<Part> find(Value array, Value key = runtime::kAbsent) const;

    /// Kept alive by the runtime's module states.
    Roots* m_roots = nullptr;
};

} // namespace gatewalk::host
