#pragma once

#include "flow/graph.h"

#include <string>

namespace gatewalk::flow {

/// A reason why a value may not be the one that a recorded run had. It travels with all that is made from the value.
struct Doubt {
    /// Where it arose. `why` completes "which step 2 ...", as in "could not produce".
    int step = 0;
    std::string why;
    /// The doubt comes from a clock or from randomness, whose effect replay can try out. Any other takes precedence.
    bool isFromSense = false;
    /// A sentence for the step in which it arose.
    std::string reason;
    /// Its source may also have written to the output.
    bool mayPrint = false;

    /// Once it has reached a later step: the variable that brought it, and the steps that set and read that.
    std::string variable;
    int setInStep = 0;
    int readInStep = 0;
};

/// Doubts are numbered from 1; 0 is none.
using DoubtId = uint32_t;

/// Where a value, or the decision to run some code, came from.
struct ValueOrigin {
    FactId fact = 0;
    DoubtId doubt = 0;

    explicit operator bool() const { return fact != 0 || doubt != 0; }
    bool operator==(const ValueOrigin&) const = default;
};

} // namespace gatewalk::flow
