#pragma once

// Runs a recorded run's code again and compares what comes of it with the recording. No live tool is ever called.
//
//  1. recorded_setup.h reads from the log how its executor was set up: the profile, the imports and the tools.
//  2. rerun.h makes one pass over the steps. It infers tools' results (inference.h), and compares each step with its
//     recording (comparison.h). A step that agrees is a `Match`, or `Consistent` if the log itself supplied a part of
//     it.
//  3. assumptions.h makes further passes under other set-ups while steps still differ, and keeps the best.
//  4. verdicts.cpp looks for the reason why each remaining step differs.
//
// Under another policy or with edited code, the run is first replayed as it was recorded, since tools' results can be
// inferred only where the code behaves as it did. A second replay then borrows those results: see `replayBeside`.

#include "formats/vocabulary.h"
#include "interpreter/interpreter.h"
#include "replay/tolerance.h"

#include <map>

namespace gatewalk::replay {

using namespace formats;

/// Explained in docs/verdicts.md.
enum class Outcome : uint8_t { Match, Consistent, Differs, Unrecorded, Unavailable, Dependent, NoCode };
constexpr size_t kOutcomeCount = static_cast<size_t>(Outcome::NoCode) + 1;

/// As in JSON: "no-code".
std::string_view outcomeName(Outcome outcome);

/// How a tool's result came to be known.
enum class Provenance : uint8_t {
    Recorded,
    Supplied,
    /// The observation admits no other value.
    Inferred,
    /// It reproduces the observation, but so would others.
    Guessed,
    /// Nothing shows it. The code got a placeholder, or was stopped at the call.
    Unknown,
};

std::string_view provenanceName(Provenance provenance);

/// What the user changed in a step.
struct StepEdit {
    std::optional<std::string> code;
    /// Each answers a call whose text is the same.
    std::vector<interpreter::ToolExchange> toolResults;
};

struct ReplayOptions {
    /// From `recordedPolicy` or `policyFor`.
    policy::Policy policy;
    /// By step number.
    std::map<int, StepEdit> edits;
    /// Another thread may set it. The replay then ends early, with the steps that it has.
    const std::atomic<bool>* cancelled = nullptr;
    /// For a debugger: see `interpreter::Setup`.
    bool keepsPreviews = false;
    /// The user has agreed to this very replay changing files. Otherwise libraries are jailed whatever the policy says,
    /// and can only read what it grants.
    bool mayWrite = false;
};

/// A recorded call of a tool that a guard of the policy would have refused.
struct RefusedCall : policy::Block {
    std::string call;
};

/// An exception that the code caught, and of which it gave no sign.
struct SwallowedError {
    interpreter::Location handler;
    std::string type;
    std::string message;
};

struct ReplayedStep {
    int number = 0;
    Outcome outcome = Outcome::NoCode;
    /// A sentence for a person. It is empty only if there is nothing to add to the outcome.
    std::string reason;
    /// What a `Match` or a `Consistent` allowed for.
    Tolerances tolerances;
    /// Text in the recording that is the host's own, and was not compared.
    std::vector<std::string> asides;
    /// Absent if the turn had no code. With `result->source` and `result->journal` the step can be run again exactly:
    /// in an interpreter made from the run's `setup`, after the steps since the last one that `startsAfresh`.
    std::optional<interpreter::StepResult> result;
    bool startsAfresh = false;
    /// One for each of `result->journal.tools`.
    std::vector<Provenance> provenance;
    /// The recording and the rerun in the same layout, for `diffLines`.
    std::string recorded;
    std::string replayed;
    /// The replay goes on with their recorded results, so they do not change the outcome.
    std::vector<RefusedCall> refusedCalls;
    std::vector<SwallowedError> swallowed;
    /// The error of the recorded step, unless that was only something that the code printed.
    std::optional<std::string> recordedError;

    /// It ran out of time or memory where the recorded step did not, so running it again would be slow and tell
    /// nothing.
    bool wasCutOff() const { return result && result->journal.interruption && !isReproduced(); }
    bool isReproduced() const { return outcome == Outcome::Match || outcome == Outcome::Consistent; }
};

struct ReplayedRun {
    /// Its tools have no handlers.
    interpreter::Setup setup;
    /// One for each step of the run.
    std::vector<ReplayedStep> steps;
    /// What `final_answer` was given.
    std::optional<std::string> answer;
    /// The run's possible releases, narrowed to those under which most steps reproduce. `setup` has one of them.
    Releases releases;
};

/// The profile, release and imports under which the run seems to have been recorded; a replay corrects them where its
/// steps show otherwise. A run that met no gates gets none, only limits on time and memory. `host` is a parameter
/// because a transcript must have no say in how this machine runs libraries.
policy::Policy recordedPolicy(const Run& run, policy::HostSettings host = {});
/// The user's own policy, with the recorded profile unless it names one.
policy::Policy policyFor(const Run& run, policy::Policy own);

ReplayedRun replayRun(const Run& run, const ReplayOptions& options);
/// The same, but tools, clocks and randomness answer as they did in `baseline`, so that the two can be compared.
ReplayedRun replayBeside(const Run& run, const ReplayOptions& options, const ReplayedRun& baseline);

} // namespace gatewalk::replay
