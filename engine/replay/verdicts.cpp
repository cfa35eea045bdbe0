// Why a step did not reproduce. Say that the log has `total: 41`, and the rerun printed `total: 42`. These questions
// are asked in turn, and the first with evidence gives the verdict:
//
//  1. Did a gate stop the step that the recorded run lacked? Then it `differs`, which is what trying a policy is for.
//  2. Is something missing, such as a module or a file? Then it is `unavailable`.
//  3. Does a doubtful value reach the part that differs? A value is doubtful if it comes from a step that did not
//     reproduce, or from a tool's result that the log does not show. If the 42 is such a value, the step is `dependent`
//     when an earlier step made it, and otherwise `unavailable`.
//  4. Does the step agree when its sets have another order, or `sum` rounds as in older Pythons? Then it reproduces
//     after all, with a tolerance.
//  5. Does the 42 change when the step runs with another clock, time zone or seed? Then the step is `unavailable`, or
//     `dependent` if an earlier step took that input.
//
// Otherwise it `differs`. doubts.h follows the doubtful values, and trials.h makes the further runs.
//
// The invariant is that a doubt excuses only the text that it reaches. Questions 3 and 5 each give a `Leeway`, the
// parts of the result that might have been otherwise, and all the rest must still fit. Had the log said `sum: 41`, the
// step would differ however doubtful the number is. The exception is a step that asks a library for the time, which no
// trial can vary. Steps are judged in order, as one that did not reproduce casts doubt on the variables that it sets.

#include "replay/verdicts.h"

#include "base/strings.h"
#include "replay/doubts.h"
#include "replay/hints.h"
#include "replay/missing_inputs.h"
#include "replay/trials.h"

#include <fmt/core.h>

namespace gatewalk::replay {

using interpreter::StepResult;

namespace {

bool needsVerdict(const ReplayedStep& step) {
    return step.outcome == Outcome::Differs ||
           (step.outcome == Outcome::Unrecorded && (step.result->failed() || !step.result->missingModules.empty()));
}

/// Whether any value might be in doubt because of this step.
bool raisesDoubt(const ReplayedStep& step) {
    if (!step.result)
        return false;
    const interpreter::Journal& journal = step.result->journal;
    return needsVerdict(step) || !journal.host.empty() || !journal.clockReadings.empty() || !journal.entropy.empty() ||
           std::ranges::any_of(step.provenance, [](Provenance origin) { return origin >= Provenance::Inferred; });
}

/// Whether a gate ended the step. It would have done so with every input at hand, so no missing input is an excuse.
bool isNewlyBlocked(const StepResult& result) {
    return result.missingModules.empty() && std::ranges::any_of(result.blocks, [](const policy::Block& block) {
               return !block.caught && !policy::isLimit(block.gate);
           });
}

bool isFromEarlierStep(const flow::Doubt& doubt) {
    return !doubt.variable.empty();
}

struct Verdict {
    Outcome outcome;
    std::string reason;
};

class Judge {
public:
    Judge(const Subject& subject, ReplayedRun& replayed, int lastStep)
        : m_subject(subject), m_steps(std::span(replayed.steps).first(lastStep)), m_doubts(subject, replayed.setup),
          m_trials(subject, replayed, lastStep) {}

    void run() {
        // Tracing is slow, so it is skipped where no doubt can arise. A missing input in the last step alone needs
        // none, as no later step reads from it.
        const ReplayedStep& last = m_steps.back();
        const auto asksMachine = [this](const ReplayedStep& step) {
            return step.result && mayAskMachine(m_subject.facts[step.number - 1], *step.result);
        };
        const bool followsDoubts = std::any_of(m_steps.begin(), m_steps.end() - 1, raisesDoubt) ||
                                   std::ranges::any_of(m_steps, asksMachine) || !last.provenance.empty() ||
                                   !last.result->journal.host.empty();
        for (ReplayedStep& step : m_steps) {
            if (!step.result || m_subject.isCancelled())
                continue;
            const CodeFacts& facts = m_subject.facts[step.number - 1];
            std::ranges::set_difference(facts.needs, m_defined, std::inserter(m_given, m_given.end()));
            std::ranges::set_difference(facts.defines, m_given, std::inserter(m_defined, m_defined.end()));
            const StepDoubts doubts = followsDoubts ? m_doubts.follow(step) : StepDoubts();
            if (needsVerdict(step))
                judge(step, doubts);
            if (followsDoubts)
                castDoubts(step);
        }
    }

private:
    const Step& recordingOf(const ReplayedStep& step) const { return m_subject.run.steps[step.number - 1]; }

    void judge(ReplayedStep& step, const StepDoubts& doubts) {
        const bool isRecorded = step.outcome != Outcome::Unrecorded;
        if (const auto refused = refusedByReplayAlone(m_subject.run, m_subject.options.policy, *step.result)) {
            step.outcome = Outcome::Unavailable;
            step.reason = *refused;
            return;
        }
        if (isRecorded && isNewlyBlocked(*step.result) && !doubts.causedFailure)
            return;
        std::optional<Verdict> verdict = byMissingInput(step, doubts);
        verdict = verdict ? verdict : byModuleLackedThere(step, doubts);
        verdict = verdict ? verdict : byDoubt(step, doubts);
        if (!verdict && isRecorded) {
            if (const std::optional<Agreement> agreement = m_trials.findAgreement(step))
                return concludeReproduced(step, *agreement);
            verdict = byOutsideInput(step, doubts);
        }
        if (const auto hidden = verdict ? std::nullopt : hiddenError(m_subject.run, recordingOf(step), *step.result)) {
            verdict = {Outcome::Unrecorded, *hidden};
            m_hasHiddenError = true;
        }
        if (verdict) {
            step.outcome = verdict->outcome;
            step.reason = std::move(verdict->reason);
        } else if (isRecorded) {
            const bool showsPlaceholder = strings::contains(step.reason, kPlaceholderStart);
            step.reason = (showsPlaceholder ? "whatever the tools returned, the code's own text does not fit: " : "") +
                          step.reason + hintFor(step);
        }
    }

    bool fits(const ReplayedStep& step, const Leeway& leeway) const {
        return step.outcome == Outcome::Unrecorded ||
               m_subject.comparisonOf(step.number).judge(*step.result, leeway).agrees;
    }

    std::optional<Verdict> byMissingInput(const ReplayedStep& step, const StepDoubts& doubts) const {
        const StepResult& result = *step.result;
        const std::optional<std::string> missing = missingInput(m_subject.run, recordingOf(step), result, m_defined);
        if (!missing ||
            (doubts.causedFailure && isFromEarlierStep(doubts.parts[0].doubt) && result.missingModules.empty()))
            return std::nullopt;
        return Verdict{Outcome::Unavailable, *missing};
    }

    std::optional<Verdict> byModuleLackedThere(const ReplayedStep& step, const StepDoubts& doubts) const {
        const std::optional<std::string> reason = moduleLackedThere(m_subject.run, step);
        Leeway leeway = doubts.leeway();
        leeway.mayFail = true;
        // Without a recorded error, the code caught it and took another course.
        return reason && (!step.recordedError || fits(step, leeway))
                   ? std::optional(Verdict{Outcome::Unavailable, *reason})
                   : std::nullopt;
    }

    std::optional<Verdict> byDoubt(const ReplayedStep& step, const StepDoubts& doubts) const {
        constexpr size_t kMostTried = 16;
        if (doubts.parts.empty() || (step.outcome == Outcome::Unrecorded && !doubts.causedFailure) ||
            !fits(step, doubts.leeway()))
            return std::nullopt;
        // The one to name is the first without which the rest does not fit.
        const auto tried = std::span(doubts.parts).first(std::min(doubts.parts.size(), kMostTried));
        const auto needed = std::ranges::find_if(
            tried, [&](const StepDoubts::Part& part) { return !fits(step, doubts.leeway(&part)); });
        const flow::Doubt& doubt = (needed != tried.end() ? *needed : tried.front()).doubt;
        return isFromEarlierStep(doubt) ? Verdict{Outcome::Dependent, describe(doubt)}
                                        : Verdict{Outcome::Unavailable, doubt.reason};
    }

    std::optional<Verdict> byOutsideInput(const ReplayedStep& step, const StepDoubts& doubts) {
        const std::optional<Input> input =
            asksLibraryForTime(*step.result) ? Input::Clock : m_trials.findCause(step, doubts.leeway());
        if (!input)
            return std::nullopt;
        // A dotted name such as `random.choice` stands for the generator's state, which is no variable to name in a
        // reason.
        const bool isSensed = input == Input::Clock || input == Input::Entropy;
        if (isSensed && doubts.sensed && isFromEarlierStep(*doubts.sensed) &&
            !strings::contains(doubts.sensed->variable, "."))
            return Verdict{Outcome::Dependent, describe(*doubts.sensed)};
        return Verdict{Outcome::Unavailable, fmt::format("it depends on {}, so {}", inputName(*input), step.reason)};
    }

    std::string hintFor(const ReplayedStep& step) const {
        if (m_hasHiddenError && strings::trim(step.recorded).empty())
            return "; its executor dropped an earlier error, so the step may have failed there";
        const std::string cause = likelyCause(m_subject, step);
        return cause.empty() ? "" : "; " + cause;
    }

    /// What the step did not do as the recorded one did is in doubt from here on.
    void castDoubts(const ReplayedStep& step) {
        const StepResult& result = *step.result;
        if (asksLibraryForTime(result) && !recordingOf(step).journal)
            m_doubts.doubtAll(step, "took from the clock");
        const bool neitherRan = result.error && result.error->cause == interpreter::StepError::Cause::Syntax &&
                                strings::contains(step.recorded, result.error->type);
        if (!step.isReproduced() && step.outcome != Outcome::Unrecorded && !neitherRan)
            m_doubts.doubtUnshared(step);
    }

    const Subject& m_subject;
    std::span<ReplayedStep> m_steps;
    DoubtFollower m_doubts;
    Trials m_trials;
    /// The names that the code read before it bound them.
    Names m_given;
    /// The other names that the code has bound so far, in any scope.
    Names m_defined;
    /// An earlier step failed where the recording is empty.
    bool m_hasHiddenError = false;
};

} // namespace

void explainSteps(const Subject& subject, ReplayedRun& replayed) {
    const auto last = std::find_if(replayed.steps.rbegin(), replayed.steps.rend(), needsVerdict);
    if (last != replayed.steps.rend())
        Judge(subject, replayed, last->number).run();
}

} // namespace gatewalk::replay
