#pragma once

// What a step needed and could not have.

#include "replay/rerun.h"

namespace gatewalk::replay {

/// A reason for `unavailable`, if the rerun ended for lack of something or the recorded step ended for a reason that no
/// rerun can have. `defined` are the names that the run's code has bound so far.
std::optional<std::string> missingInput(const Run& run, const Step& step, const interpreter::StepResult& result,
                                        const Names& defined);

/// A reason for `unavailable`, if the recorded step lacked a module that this machine has.
std::optional<std::string> moduleLackedThere(const Run& run, const ReplayedStep& step);

/// A reason for `unavailable`, if the recorded error is a timeout or a stack overflow.
std::optional<std::string> recordedLimit(std::string_view error);

/// Whether `message` comes from a tool's exception. A file that a tool lacked is part of its result, and is not
/// something that this machine lacks.
bool isToolsError(const interpreter::StepResult& result, std::string_view message);
/// What an exception of this class and message shows to be missing here, such as "the file `sales.csv`"; or nothing.
std::string thingMissingIn(const interpreter::StepResult& result, std::string_view type, std::string_view message);
/// A reason for `unavailable` that names such a thing.
std::string needOf(std::string_view thing);

/// Whether the step had a library read the clock, which no trial can set.
bool asksLibraryForTime(const interpreter::StepResult& result);

/// A reason for `unrecorded`, if the step's recording is empty because its executor shows nothing of a failure.
std::optional<std::string> hiddenError(const Run& run, const Step& step, const interpreter::StepResult& result);
/// A full Python has no gates, yet a replay of its log still refuses such functions as `os.system`.
std::optional<std::string> refusedByReplayAlone(const Run& run, const policy::Policy& policy,
                                                const interpreter::StepResult& result);

} // namespace gatewalk::replay
