#pragma once

#include "backends/backend.h"
#include "debug/program.h"

namespace gatewalk::gui {

/// The steps of a recorded program as jobs for a back end: one for each stretch that shares its variables.
struct OutsideRun {
    /// The imports are the program's. All that reaches outside, and the limits, are from the user's `own` policy.
    OutsideRun(const debug::Program& program, const policy::Policy& own);

    /// By step number; a turn without code has none.
    std::map<int, backends::Outcome> run(const backends::Backend& backend, const std::atomic<bool>& cancelled) const;

    std::vector<backends::Job> jobs;
    /// The numbers of the jobs' steps.
    std::vector<int> numbers;
};

} // namespace gatewalk::gui
