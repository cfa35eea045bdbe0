#pragma once

// `gatewalk run --backend`.

#include "backends/backend.h"
#include "cli/json_output.h"

namespace gatewalk::cli {

struct OutsideOptions {
    bool json = false;
    /// Pull a missing image without asking.
    bool pull = false;
    /// Also run the steps in the interpreter.
    bool compare = false;
};

/// Prints each step's outcome, and gives the status of the last one that ran.
interpreter::Status runOutside(const backends::Backend& backend, backends::Job job, const OutsideOptions& options);

/// A step's object, with the fields that a back end adds.
Json toJson(const backends::Outcome& outcome, std::string_view backend);

} // namespace gatewalk::cli
