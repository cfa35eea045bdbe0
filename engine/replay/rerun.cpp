#include "replay/rerun.h"

#include "base/strings.h"
#include "replay/recorded_setup.h"
#include "replay/step_runner.h"
#include "workspace/layout.h"

#include <fmt/core.h>

namespace gatewalk::replay {

using interpreter::StepResult;

namespace {

constexpr size_t kMostSightings = 3;
constexpr std::string_view kShowsStoredResult = "the result of an earlier step's tool was guessed from the observation";

interpreter::Setup setupFor(const Subject& subject, const Assumptions& assumptions) {
    const Executor& executor = subject.run.executor;
    interpreter::Setup setup{
        .policy = assumptions.policy, .keepsPreviews = subject.options.keepsPreviews, .mayRepeatWrites = true};
    for (const std::string& name : subject.tools)
        setup.tools.push_back({.name = name, .isFixed = executor.toolsAreFixed, .isAsync = executor.toolsAreAwaited});
    if (assumptions.hasOwnFinalAnswer)
        setup.tools.push_back({.name = "final_answer"});
    for (const auto& [name, literal] : subject.run.variables)
        setup.variables.push_back({name, literal});
    // Code that ran as a script had a `__file__`. The log does not give it, so one is made up.
    const auto needsName = [](const CodeFacts& facts) { return facts.needs.contains("__file__"); };
    if (executor.gates == Executor::Gates::None && std::ranges::any_of(subject.facts, needsName) &&
        !wasUndefined(subject.run, "__file__"))
        setup.variables.push_back({"__file__", stringLiteral(workspace::Layout(setup.policy).root + "/script.py")});
    return subject.options.mayWrite ? setup : withoutWrites(std::move(setup));
}

std::string describeInference(const ReplayedStep& step) {
    const auto weakest = std::ranges::max_element(step.provenance);
    if (weakest == step.provenance.end() || *weakest < Provenance::Inferred)
        return {};
    const std::string& tool = step.result->journal.tools[weakest - step.provenance.begin()].tool;
    if (*weakest == Provenance::Unknown)
        return fmt::format("the result of `{}` is not shown, so the code got a placeholder", tool);
    return fmt::format("the result of `{}` was {}", tool,
                       *weakest == Provenance::Inferred ? "inferred from the observation"
                                                        : "guessed, as the observation admits others");
}

class Pass {
public:
    Pass(const Subject& subject, const Assumptions& assumptions, Guide guide)
        : m_subject(subject), m_assumptions(assumptions), m_guide(guide),
          m_rerun{{.setup = setupFor(subject, assumptions), .releases = subject.run.releases}},
          m_retrier(m_rerun.replayed.setup, subject.options.cancelled) {
        for (const auto& [call, stored] : assumptions.storedResults)
            m_showingSteps.insert(stored.shownInStep);
    }

    Rerun run() {
        for (const Step& step : m_subject.run.steps) {
            if (m_subject.isCancelled())
                break;
            const auto edit = m_subject.options.edits.find(step.number);
            m_rerun.replayed.steps.push_back(
                replayStep(step, edit != m_subject.options.edits.end() ? edit->second : StepEdit()));
        }
        return std::move(m_rerun);
    }

private:
    ReplayedStep replayStep(const Step& step, const StepEdit& edit) {
        ReplayedStep replayed{
            .number = step.number, .asides = step.observation.asides, .startsAfresh = step.startsAfresh};
        if (!step.code && !edit.code) {
            replayed.recordedError = step.observation.error;
            replayed.recorded =
                step.observation.recorded() ? layOut(step.observation) : step.observation.text.value_or("");
            replayed.reason = step.calls.empty() ? excerpt(step.observation.error.value_or(""))
                                                 : "the model called `" + step.calls[0].name + "`";
            return replayed;
        }
        if (step.startsAfresh)
            m_retrier.startAfresh();
        const Comparison comparison = m_subject.comparisonOf(step.number);
        execute(step, edit, comparison, replayed);
        const StepResult& result = *replayed.result;
        m_retrier.keep(result);
        noteResults(replayed);
        replayed.swallowed = m_retrier.takeSwallowed();
        replayed.recordedError = comparison.errorBeside(result);
        if (result.status == interpreter::Status::FinalAnswer)
            m_rerun.replayed.answer = result.value;
        replayed.asides = comparison.recorded().asides;
        replayed.recorded = layOut(comparison.recordedBeside(result));
        replayed.replayed = layOut(comparison.observationOf(result));
        replayed.outcome = step.observation.recorded() ? Outcome::Differs : Outcome::Unrecorded;
        if (!step.observation.recorded())
            return replayed;

        const Agreement agreement = comparison.judge(result);
        if (!agreement.agrees || (result.error && result.error->cause == interpreter::StepError::Cause::Unavailable)) {
            replayed.reason = agreement.difference;
            return replayed;
        }
        concludeReproduced(replayed, agreement,
                           m_showingSteps.contains(step.number) || showedStoredResultInGuide(step.number));
        const auto stored = m_assumptions.storedResults.lower_bound({step.number, 0});
        if (stored != m_assumptions.storedResults.end() && stored->first.step == step.number &&
            stored->first.index < replayed.provenance.size())
            replayed.reason = fmt::format("the result of `{}` was guessed from what step {} shows",
                                          result.journal.tools[stored->first.index].tool, stored->second.shownInStep);
        return replayed;
    }

    bool showedStoredResultInGuide(int step) const {
        return m_guide.lendsResults && std::ssize(m_guide.replayed->steps) >= step &&
               m_guide.replayed->steps[step - 1].reason == kShowsStoredResult;
    }

    void execute(const Step& step, const StepEdit& edit, const Comparison& comparison, ReplayedStep& replayed) {
        StepRunner runner(m_retrier, step, edit, comparison.wantsRepr());
        if (const ReplayedRun* guide = m_guide.replayed; guide && std::ssize(guide->steps) >= step.number) {
            const ReplayedStep& other = guide->steps[step.number - 1];
            if (other.result)
                runner.followOutside(*other.result, m_guide.lendsLibraries);
            const bool isOpen = m_guide.infersErrorsAnew && other.recordedError && !other.isReproduced();
            if (other.result && m_guide.lendsResults && !isOpen)
                runner.borrowResults(other);
        }
        if (step.journal && !m_isAsRecorded)
            runner.forgetLiftedRefusals(m_assumptions.policy);

        InferredResults results;
        const auto& stored = m_assumptions.storedResults;
        for (auto known = stored.lower_bound({step.number, 0}); known != stored.lower_bound({step.number + 1, 0});
             ++known)
            results[known->first.index] = known->second.inferred;
        // The recorded observation says nothing about what edited code got from its tools.
        const bool mayInfer = step.observation.recorded() && !edit.code;
        replayed.result = runner.run(results, !mayInfer);
        if (mayInfer && !comparison.judge(*replayed.result).agrees) {
            noteSightings(step.number, comparison, *replayed.result);
            if (runner.hadOpenCalls())
                infer(step.number, comparison, runner, results, *replayed.result);
        }
        replayed.provenance = runner.provenance(*replayed.result, results);
    }

    void infer(int step, const Comparison& comparison, StepRunner& runner, InferredResults& results,
               StepResult& result) {
        const auto attempt = [&](InferredResults chosen) {
            chosen.insert(results.begin(), results.end());
            return runner.run(chosen);
        };
        std::optional<InferredResults> found =
            inferResults({step, m_subject.run, m_reader, comparison, m_subject.facts[step - 1], attempt}, result);
        if (InferredResults same = found ? InferredResults() : resultsOfSameCalls(step, result);
            !same.empty() && comparison.judge(attempt(same)).agrees)
            found = std::move(same);
        if (found)
            results.merge(*found);
        // If nothing was found and the step failed, a placeholder may have caused the error. So it stops at the unknown
        // call instead.
        result = runner.run(results, !found && result.failed());
        for (const auto& [index, inferred] : results) {
            if (inferred.hasOtherReading && index < result.journal.tools.size())
                m_rerun.ambiguousTools.insert(result.journal.tools[index].tool);
        }
    }

    /// For the calls that got a placeholder, what the very same call last returned.
    InferredResults resultsOfSameCalls(int step, const StepResult& result) const {
        InferredResults same;
        for (size_t index = 0; index < result.journal.tools.size(); ++index) {
            const interpreter::ToolExchange& call = result.journal.tools[index];
            if (const auto known = m_lastResults.find(call.call);
                known != m_lastResults.end() && call.result == placeholderResult({step, index}))
                same[index] = {known->second, Provenance::Guessed};
        }
        return same;
    }

    void noteResults(const ReplayedStep& step) {
        for (size_t index = 0; index < step.provenance.size(); ++index) {
            if (const interpreter::ToolExchange& call = step.result->journal.tools[index];
                step.provenance[index] != Provenance::Unknown)
                m_lastResults[call.call] = call.result;
        }
    }

    void noteSightings(int step, const Comparison& comparison, const StepResult& result) {
        const std::string shown = comparison.textOf(result);
        if (!strings::contains(shown, kPlaceholderStart))
            return;
        const std::string recorded = comparison.recordedText();
        std::vector<Alignment> found = align(recorded, shown, Slack::Space, m_subject.run.wrapped, 1);
        std::ranges::copy(alignFirst(recorded, shown, m_subject.run.wrapped, true), std::back_inserter(found));
        found.resize(std::min(found.size(), kMostSightings));
        for (const Alignment& alignment : found) {
            for (const auto& [call, sighting] : alignment) {
                const ReplayedStep* earlier =
                    call.step >= 1 && call.step < step ? &m_rerun.replayed.steps[call.step - 1] : nullptr;
                if (!earlier || call.index >= earlier->provenance.size())
                    continue;
                for (InferredResult reading :
                     m_reader.readings(earlier->result->journal.tools[call.index].tool, sighting)) {
                    reading.provenance = Provenance::Guessed;
                    auto& candidates = m_rerun.sightings[call];
                    if (std::ranges::none_of(
                            candidates, [&](const auto& known) { return known.inferred.result == reading.result; }))
                        candidates.push_back({reading, step});
                }
            }
        }
    }

    const Subject& m_subject;
    const Assumptions& m_assumptions;
    Guide m_guide;
    Rerun m_rerun;
    Retrier m_retrier;
    const ResultReader m_reader{m_subject.rules, m_assumptions.misdeclaredTools};
    const bool m_isAsRecorded = !m_subject.run.policy.empty() &&
                                recordedPolicy(m_subject.run, m_assumptions.policy.host) == m_assumptions.policy;
    std::set<int> m_showingSteps;
    /// By the text of the call.
    std::map<std::string, interpreter::ToolResult> m_lastResults;
};

} // namespace

Subject::Subject(const Run& run, const ReplayOptions& options)
    : run(run), options(options), tools(toolsOf(run)), rules(run) {
    for (const Step& step : run.steps) {
        const auto edit = options.edits.find(step.number);
        const bool isEdited = edit != options.edits.end() && edit->second.code;
        facts.push_back(isEdited    ? analyzeCode(*edit->second.code, tools)
                        : step.code ? analyzeCode(step.code->text(), tools)
                                    : CodeFacts());
    }
}

Rerun rerun(const Subject& subject, const Assumptions& assumptions, Guide guide) {
    return Pass(subject, assumptions, guide).run();
}

interpreter::Setup withoutWrites(interpreter::Setup setup) {
    policy::HostSettings& host = setup.policy.host;
    host.jail = true;
    host.isReadOnly = true;
    setup.mayRepeatWrites = false;
    return setup;
}

void concludeReproduced(ReplayedStep& step, const Agreement& agreement, bool showsStoredResult) {
    step.tolerances = agreement.tolerances;
    step.asides.insert(step.asides.end(), agreement.asides.begin(), agreement.asides.end());
    const std::string inferred = showsStoredResult ? std::string(kShowsStoredResult) : describeInference(step);
    // A step is only `Consistent` if its own observation supplied a part of the comparison: a tool's result, or the
    // place where the host's text starts.
    const bool provesLess = !inferred.empty() || step.tolerances.contains(Tolerance::HostText);
    step.outcome = provesLess ? Outcome::Consistent : Outcome::Match;
    step.reason = inferred.empty() ? describe(step.tolerances) : inferred;
}

} // namespace gatewalk::replay
