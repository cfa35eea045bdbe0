#pragma once

#include "debug/event.h"
#include "debug/program.h"

namespace gatewalk::debug {

/// A data breakpoint: it stops where a variable is given another value, or what it holds changes through any alias.
struct DataWatch {
    std::string variable;
    /// The function whose variable it is, as in `StackFrame`.
    std::string function = "<module>";

    auto operator<=>(const DataWatch&) const = default;
};

/// Repeats the whole program, and gives the end of each statement that changed the variable, in order. For a loop's
/// target or a parameter, it gives the start of the next statement. Nothing if it was cancelled.
std::optional<std::vector<Position>> findChanges(const Program& program, const DataWatch& watch,
                                                 const std::atomic<bool>& cancelled);

} // namespace gatewalk::debug
