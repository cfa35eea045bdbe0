#include "replay/replay.h"

#include "replay/assumptions.h"
#include "replay/call_judge.h"
#include "replay/verdicts.h"

#include <algorithm>
#include <utility>

namespace gatewalk::replay {

namespace {

bool hasSameRules(policy::Policy left, const policy::Policy& right) {
    left.origins = right.origins;
    left.transcripts = right.transcripts;
    return left == right;
}

ReplayedRun concluded(const Subject& subject, ReplayedRun replayed, bool isAsRecorded) {
    explainSteps(subject, replayed);
    CallJudge judge(replayed.setup.policy, !isAsRecorded);
    for (ReplayedStep& step : replayed.steps)
        step.refusedCalls = judge.judge(subject.run.steps[step.number - 1], step);
    return replayed;
}

/// Turns `unavailable` and `dependent` into `differs` where the step reproduced in `baseline` with the same tool
/// results. The cause is then the user's change, and not a doubt about those results.
void blameChanges(ReplayedRun& replayed, const ReplayedRun& baseline) {
    for (size_t i = 0; i < std::min(replayed.steps.size(), baseline.steps.size()); ++i) {
        ReplayedStep& step = replayed.steps[i];
        const bool isInDoubt = step.outcome == Outcome::Unavailable || step.outcome == Outcome::Dependent;
        if (std::ranges::count(step.provenance, Provenance::Unknown) > 0 ||
            (isInDoubt && (step.result->failed() || !baseline.steps[i].isReproduced())))
            return;
        if (isInDoubt) {
            step.outcome = Outcome::Differs;
            step.reason = "it reproduces without the change";
        }
    }
}

} // namespace

std::string_view outcomeName(Outcome outcome) {
    constexpr std::string_view kNames[] = {"match",       "consistent", "differs", "unrecorded",
                                           "unavailable", "dependent",  "no-code"};
    return kNames[static_cast<size_t>(outcome)];
}

std::string_view provenanceName(Provenance provenance) {
    constexpr std::string_view kNames[] = {"recorded", "supplied", "inferred", "guessed", "unknown"};
    return kNames[static_cast<size_t>(provenance)];
}

ReplayedRun replayRun(const Run& run, const ReplayOptions& options) {
    ReplayOptions asRecorded{recordedPolicy(run, options.policy.host), options.edits, options.cancelled};
    if (const policy::Origin origin = options.policy.originOf("release");
        origin.kind == policy::Origin::Kind::Flag || origin.kind == policy::Origin::Kind::File) {
        asRecorded.policy.release = options.policy.release;
        asRecorded.policy.origins["release"] = origin;
    }
    bool isEdited = false;
    for (auto& [number, edit] : asRecorded.edits)
        isEdited = std::exchange(edit.code, std::nullopt).has_value() || isEdited;
    const bool isAsRecorded = hasSameRules(asRecorded.policy, options.policy);
    const Subject subject(run, options);
    const bool leavesMuchOpen = !subject.tools.empty() || run.executor.gates == Executor::Gates::OfProfile;
    if (!leavesMuchOpen || (isAsRecorded && !isEdited))
        return concluded(subject, rerunAsRecorded(subject).replayed, isAsRecorded);
    return replayBeside(run, options, rerunAsRecorded({run, asRecorded}).replayed);
}

ReplayedRun replayBeside(const Run& run, const ReplayOptions& options, const ReplayedRun& baseline) {
    const Subject subject(run, options);
    ReplayedRun replayed = rerun(subject, assumptionsFrom(baseline, options.policy), {&baseline, true}).replayed;
    const policy::Release release = replayed.setup.policy.release;
    replayed.releases = release == baseline.setup.policy.release ? baseline.releases : Releases{release, release};
    replayed =
        concluded(subject, std::move(replayed), hasSameRules(recordedPolicy(run, options.policy.host), options.policy));
    blameChanges(replayed, baseline);
    return replayed;
}

} // namespace gatewalk::replay
