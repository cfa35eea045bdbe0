#include "replay/assumptions.h"

#include "base/strings.h"
#include "formats/errors.h"
#include "replay/missing_inputs.h"
#include "replay/recorded_setup.h"

namespace gatewalk::replay {

namespace {

constexpr int kMostCorrections = 12;
/// Trying every release on a run that computes for long would take minutes.
constexpr uint64_t kMostOperationsForReleases = 100'000'000;
constexpr size_t kMostMisdeclaredTools = 4;

bool isFromRecording(const policy::Policy& policy, std::string_view key) {
    return policy.originOf(key).kind == policy::Origin::Kind::Recording;
}

bool isAtOdds(const ReplayedStep& step) {
    return step.outcome == Outcome::Differs;
}

/// "a.b", if `from a import b` failed in the rerun but not in the recording. In smolagents that works only if the host
/// has imported `a.b` before. Otherwise empty.
std::string unloadedSubmoduleOf(const ReplayedStep& step) {
    static const Regex kMissing(
        R"((?|Module ([\w.]+) has no attribute (\w+)|module '([\w.]+)' has no attribute '(\w+)'))");
    if (!step.result->error || step.result->journal.host.empty() ||
        !failedCodeIn(step.result->error->text).starts_with("from "))
        return {};
    const std::vector<std::string_view> found = kMissing.groups(step.result->error->message);
    return found.empty() || strings::contains(withoutSpace(step.recorded), withoutSpace(found[0]))
               ? ""
               : std::string(found[1]).append(".").append(found[2]);
}

class Corrector {
public:
    explicit Corrector(const Subject& subject)
        : m_subject(subject), m_assumptions{subject.options.policy, declaresOwnFinalAnswer(subject.run)},
          m_best(rerun(subject, m_assumptions)) {}

    Rerun run() {
        for (int round = 0;
             round < kMostCorrections && std::ranges::any_of(steps(), isAtOdds) && !m_subject.isCancelled(); ++round) {
            // Releases are tried before allowances: an old release's rule for imports is a likelier cause than an
            // allowed module that the log does not list.
            if (!tryReleases() && !liftBlocks() && !tryOwnFinalAnswer() && !tryStoredResults() && !tryOtherReadings())
                break;
        }
        m_best.replayed.releases = m_releases;
        if (!isFromRecording(m_assumptions.policy, "release"))
            m_best.replayed.releases = {m_assumptions.policy.release, m_assumptions.policy.release};
        return std::move(m_best);
    }

private:
    const std::vector<ReplayedStep>& steps() const { return m_best.replayed.steps; }

    /// Keeps `other` if at least `least` steps reproduce under it.
    bool adopt(Assumptions other, size_t least) {
        Rerun tried = rerun(m_subject, other, {&m_best.replayed, false, true});
        if (tried.reproducedCount() < least)
            return false;
        m_assumptions = std::move(other);
        m_best = std::move(tried);
        return true;
    }
    bool adoptIfBetter(Assumptions other) { return adopt(std::move(other), m_best.reproducedCount() + 1); }

    /// Whether another release might explain the step: it differs, and no missing module, result or limit accounts for
    /// that.
    bool mayBeReleasesDoing(const ReplayedStep& step) const {
        if (!isAtOdds(step))
            return false;
        const bool lacksResult = std::ranges::count(step.provenance, Provenance::Unknown) > 0;
        const Step& recorded = m_subject.run.steps[step.number - 1];
        const bool lacksInput = !step.result->missingModules.empty() || step.result->journal.interruption ||
                                recordedLimit(recorded.observation.error.value_or(""));
        return !lacksInput && (!lacksResult || recorded.observation.error);
    }

    bool tryReleases() {
        if (m_hasTriedReleases || m_assumptions.policy.profile != policy::Profile::Smolagents ||
            !isFromRecording(m_assumptions.policy, "release") ||
            std::ranges::none_of(steps(), [this](const ReplayedStep& step) { return mayBeReleasesDoing(step); }))
            return false;
        m_hasTriedReleases = true;
        uint64_t cost = 0;
        for (const ReplayedStep& step : steps())
            cost += step.result ? step.result->operations : 0;

        size_t mostReproduced = m_best.reproducedCount();
        std::optional<Releases> found;
        bool isNextToFound = false;
        uint64_t spent = 0;
        const std::span<const policy::Release> changes = policy::executorChanges();
        for (auto first = changes.rbegin(); first != changes.rend() && spent <= kMostOperationsForReleases; ++first) {
            const Releases alike{std::max(*first, m_releases.first),
                                 std::min(policy::lastReleaseLike(*first), m_releases.last)};
            if (alike.first > alike.last || alike.last == m_assumptions.policy.release)
                continue;
            Assumptions other = m_assumptions;
            other.policy.release = alike.last;
            const size_t reproduced = rerun(m_subject, other, {&m_best.replayed, true, true, true}).reproducedCount();
            spent += cost;
            if (reproduced > mostReproduced)
                found = alike;
            else if (reproduced == mostReproduced && isNextToFound)
                found->first = alike.first;
            isNextToFound = found && found->first == alike.first;
            mostReproduced = std::max(mostReproduced, reproduced);
        }
        if (!found)
            return false;
        Assumptions other = m_assumptions;
        other.policy.release = found->last;
        m_releases = *found;
        return adopt(std::move(other), 0);
    }

    /// Allows what a gate stopped here, where the recorded step shows that it got further.
    bool liftBlocks() {
        Assumptions other = m_assumptions;
        for (const ReplayedStep& step : steps()) {
            if (!isAtOdds(step))
                continue;
            const std::string submodule = unloadedSubmoduleOf(step);
            if (!submodule.empty() && isFromRecording(other.policy, "imports.allow") &&
                std::ranges::count(other.policy.imports.allow, submodule, &policy::Entry::value) == 0)
                other.policy.imports.allow.push_back({submodule, other.policy.originOf("imports.allow")});
            for (const interpreter::LocatedBlock& block : step.result->blocks) {
                policy::Rules* rules = block.gate == policy::Gate::Builtin  ? &other.policy.builtins
                                       : block.gate == policy::Gate::Import ? &other.policy.imports
                                                                            : nullptr;
                if (rules && block.fix && block.fix->action == policy::Fix::Action::Add &&
                    isFromRecording(other.policy, block.fix->key) && !showsRefusal(step.recorded, block.subject) &&
                    std::ranges::count(rules->allow, block.fix->value, &policy::Entry::value) == 0)
                    rules->allow.push_back({block.fix->value, other.policy.originOf(block.fix->key)});
            }
        }
        return other.policy != m_assumptions.policy && adopt(std::move(other), m_best.reproducedCount());
    }

    /// The built-in `final_answer` takes a single answer. If it refused a step's arguments, the host may have had its
    /// own.
    bool tryOwnFinalAnswer() {
        const auto refusedArguments = [](const ReplayedStep& step) {
            return isAtOdds(step) && step.result->error && step.result->error->type == "TypeError" &&
                   (strings::contains(step.result->error->message, "final_answer()") ||
                    strings::contains(step.result->error->message, "FinalAnswerTool"));
        };
        if (m_assumptions.hasOwnFinalAnswer || m_subject.run.executor.gates == Executor::Gates::Recorded ||
            std::ranges::none_of(steps(), refusedArguments))
            return false;
        Assumptions other = m_assumptions;
        other.hasOwnFinalAnswer = true;
        return adoptIfBetter(std::move(other));
    }

    bool tryStoredResults() {
        constexpr size_t kMostCandidates = 4;
        for (size_t choice = 0; choice < kMostCandidates; ++choice) {
            Assumptions other = m_assumptions;
            bool isNew = false;
            for (const auto& [call, candidates] : m_best.sightings) {
                other.storedResults[call] = candidates[std::min(choice, candidates.size() - 1)];
                isNew |= choice < candidates.size();
            }
            if (isNew && adoptIfBetter(std::move(other)))
                return true;
        }
        return false;
    }

    bool tryOtherReadings() {
        for (const std::string& tool : Names(m_best.ambiguousTools)) {
            if (m_reread.size() >= kMostMisdeclaredTools || !m_reread.insert(tool).second)
                continue;
            Assumptions other = m_assumptions;
            other.misdeclaredTools.insert(tool);
            if (adoptIfBetter(std::move(other)))
                return true;
        }
        return false;
    }

    const Subject& m_subject;
    Assumptions m_assumptions;
    Rerun m_best;
    Releases m_releases = m_subject.run.releases;
    bool m_hasTriedReleases = false;
    Names m_reread;
};

void addRecordedEntries(const policy::Entries& from, policy::Entries& to) {
    for (const policy::Entry& entry : from) {
        if (entry.origin.kind == policy::Origin::Kind::Recording &&
            std::ranges::count(to, entry.value, &policy::Entry::value) == 0)
            to.push_back(entry);
    }
}

} // namespace

Rerun rerunAsRecorded(const Subject& subject) {
    return Corrector(subject).run();
}

Assumptions assumptionsFrom(const ReplayedRun& baseline, policy::Policy policy) {
    const policy::Policy& found = baseline.setup.policy;
    if (isFromRecording(policy, "release"))
        policy.release = found.release;
    if (isFromRecording(policy, "imports.allow"))
        addRecordedEntries(found.imports.allow, policy.imports.allow);
    if (isFromRecording(policy, "builtins.allow"))
        addRecordedEntries(found.builtins.allow, policy.builtins.allow);
    return {std::move(policy), std::ranges::count(baseline.setup.tools, "final_answer", &interpreter::Tool::name) > 0};
}

} // namespace gatewalk::replay
