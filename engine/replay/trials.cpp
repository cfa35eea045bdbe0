#include "replay/trials.h"

#include "replay/movement.h"
#include "replay/retrier.h"

#include <random>

namespace gatewalk::replay {

using interpreter::Journal;
using interpreter::StepResult;

namespace {

constexpr uint64_t kOperationsForTrials = 100'000'000;
/// With this many, or fewer, a word can well stay the same by chance.
constexpr size_t kFewTrials = 2;
constexpr int64_t kSecond = 1'000'000'000;
/// In one of these two zones or the other, any moment has another minute, hour and date.
constexpr int32_t kFarEast = 14 * 3600 - 900;
constexpr int32_t kFarWest = -12 * 3600;

/// Changes what a step takes from outside. The same trial always makes the same changes.
class Varier {
public:
    Varier(Input input, size_t trial) : m_input(input), m_trial(trial), m_random(trial) {
        constexpr int64_t kThreeYears = 3 * 365 * 86'400 * kSecond;
        m_clockShift = static_cast<int64_t>(m_random() % kThreeYears);
    }

    Journal vary(const Journal& base) {
        Journal journal = base;
        journal.interruption.reset();
        // Calls are answered by their place, since their arguments may move.
        journal.tools.clear();
        if (m_input == Input::Libraries) {
            journal.host = {};
            journal.files = {};
        }
        if (m_input == Input::Zone)
            journal.zone = TimeZone::fixed(m_trial == 0 ? kFarEast : kFarWest);
        for (uint64_t& word : journal.entropy)
            word = m_input == Input::Entropy ? m_random() : word;
        // Each reading is later than the last by something between a millisecond and a quarter of an hour.
        for (int64_t& reading : journal.clockReadings) {
            m_clockShift += static_cast<int64_t>(m_random() % (uint64_t{kSecond / 1000} << (m_trial * 7 + 13) % 21));
            reading += m_input == Input::Clock ? m_clockShift : 0;
        }
        return journal;
    }

    runtime::Variation variation() const {
        // The first trial reverses every set, so any order that shows at all moves.
        constexpr uint32_t kScatter = 0x9E3779B1;
        const auto seed = static_cast<uint32_t>(m_trial == 0 ? UINT32_MAX : m_trial * kScatter);
        return {m_input == Input::Hashes ? seed : 0, m_input == Input::FloatSum};
    }

private:
    Input m_input;
    size_t m_trial;
    std::mt19937_64 m_random;
    int64_t m_clockShift = 0;
};

} // namespace

std::string_view inputName(Input input) {
    constexpr std::string_view kNames[] = {"the version of Python",
                                           "the order of a set, or another hash that changes with each process",
                                           "the clock",
                                           "the time zone",
                                           "unseeded randomness",
                                           "unseeded randomness in a library"};
    return kNames[static_cast<size_t>(input)];
}

Trials::Trials(const Subject& subject, const ReplayedRun& base, int lastStep)
    : m_subject(subject), m_base(base), m_lastStep(lastStep) {
    for (const ReplayedStep& step : std::span(base.steps).first(lastStep)) {
        if (!step.result)
            continue;
        m_operations += step.wasCutOff() ? 0 : step.result->operations;
        const Journal& journal = step.result->journal;
        // An input is varied only if the recording lacks it. Gatewalk's own recordings hold them all. A recording of
        // smolagents' executor has a journal too, but without them.
        const std::optional<Journal>& recorded = subject.run.steps[step.number - 1].journal;
        const auto note = [&](Input input, bool isTaken) {
            if (isTaken)
                m_firstUses.try_emplace(input, step.number);
        };
        note(Input::FloatSum, subject.facts[step.number - 1].calls.contains("sum"));
        note(Input::Hashes, true);
        note(Input::Clock, !journal.clockReadings.empty() && (!recorded || recorded->clockReadings.empty()));
        note(Input::Zone, journal.zone && !journal.zone->periods.empty() && (!recorded || !recorded->zone));
        note(Input::Entropy, !journal.entropy.empty() && (!recorded || recorded->entropy.empty()));
        note(Input::Libraries,
             !journal.host.empty() && step.result->missingModules.empty() && (!recorded || recorded->host.empty()));
    }
}

size_t Trials::trialCount(Input input, int step) {
    constexpr size_t kMostTrials[] = {1, 6, 12, 2, 32, kFewTrials};
    const auto first = m_firstUses.find(input);
    if (first == m_firstUses.end() || first->second > step || m_subject.isCancelled())
        return 0;
    if (input == Input::Hashes && movementBetween(*m_base.steps[step - 1].result, resultOf(input, 0, step)).isEmpty())
        return 0;
    // Where libraries are asked something else, each trial needs a worker of its own.
    const size_t affordable = m_firstUses.contains(Input::Libraries) ? 0 : kOperationsForTrials / m_operations;
    return std::min(kMostTrials[static_cast<size_t>(input)], std::max(affordable, kFewTrials));
}

const StepResult& Trials::resultOf(Input input, size_t trial, int step) {
    std::vector<Results>& done = m_trials[input];
    while (done.size() <= trial)
        done.push_back(runTrial(input, done.size()));
    return *done[trial][step - 1];
}

Trials::Results Trials::runTrial(Input input, size_t trial) const {
    Retrier retrier(withoutWrites(m_base.setup), m_subject.options.cancelled);
    Varier varier(input, trial);
    Results results(m_lastStep);
    for (const ReplayedStep& step : std::span(m_base.steps).first(m_lastStep)) {
        if (!step.result)
            continue;
        if (step.startsAfresh)
            retrier.startAfresh();
        if (step.wasCutOff()) {
            results[step.number - 1] = step.result;
            continue;
        }
        const Journal& base = step.result->journal;
        const auto answer = [&](const interpreter::ToolCall& call) {
            const bool isKnown = call.index < base.tools.size() && base.tools[call.index].tool == call.tool;
            return isKnown ? base.tools[call.index].result : placeholderResult({step.number, call.index});
        };
        // Where a recording says that the step was stopped, it must take the same way to get there.
        StepResult result =
            retrier.attempt(*step.result->source, base.interruption ? base : varier.vary(base), answer,
                            {.number = step.number,
                             .wantsRepr = m_subject.comparisonOf(step.number).wantsRepr(),
                             .variation = base.interruption ? runtime::Variation() : varier.variation()});
        retrier.keep(result);
        // The journal is dropped to save memory. One line stays, as a comparison asks whether libraries were used.
        result.journal.tools.clear();
        if (!std::exchange(result.journal.host, {}).empty())
            result.journal.host.append(host::LineKind::Cut, {});
        results[step.number - 1] = std::move(result);
    }
    return results;
}

/// Whether all other hashes give the same words as the rerun did, in another order. Fills `texts` with what they show.
bool Trials::onlyMovesInOrder(const ReplayedStep& step, const Comparison& comparison, std::vector<std::string>& texts) {
    const std::string base = withoutAddresses(comparison.textOf(*step.result));
    for (size_t trial = 0; trial < trialCount(Input::Hashes, step.number); ++trial) {
        const StepResult& other = resultOf(Input::Hashes, trial, step.number);
        const Leeway moved = movementBetween(*step.result, other);
        texts.push_back(withoutAddresses(comparison.textOf(other)));
        if (moved.mayFail || moved.mayGoOn || !hasSameWords(base, texts.back()))
            return false;
    }
    return !texts.empty();
}

std::optional<Agreement> Trials::findAgreement(const ReplayedStep& step) {
    const Comparison comparison = m_subject.comparisonOf(step.number);
    for (const auto& [input, tolerance] :
         {std::pair(Input::FloatSum, Tolerance::FloatSum), std::pair(Input::Hashes, Tolerance::SetOrder)}) {
        for (size_t trial = 0; trial < trialCount(input, step.number); ++trial) {
            if (Agreement agreement = comparison.judge(resultOf(input, trial, step.number)); agreement.agrees) {
                agreement.tolerances.insert(tolerance);
                return agreement;
            }
        }
    }
    std::vector<std::string> texts;
    if (!onlyMovesInOrder(step, comparison, texts))
        return std::nullopt;
    Leeway moved;
    for (size_t trial = 0; trial < texts.size(); ++trial)
        moved.add(movementBetween(*step.result, resultOf(Input::Hashes, trial, step.number)));
    const std::string recorded = withoutAddresses(comparison.recordedText());
    const std::string base = withoutAddresses(comparison.textOf(*step.result));
    // Any item might have stayed in its place in all the trials, so the whole stretch is open.
    Agreement agreement = comparison.judge(*step.result, spanned(moved));
    if (!agreement.agrees || !hasSameWords(recorded, base) || !keepsNumbersWithNames(recorded, base, texts))
        return std::nullopt;
    agreement.tolerances.insert(Tolerance::SetOrder);
    return agreement;
}

std::optional<Input> Trials::findCause(const ReplayedStep& step, const Leeway& leeway) {
    const Comparison comparison = m_subject.comparisonOf(step.number);
    Leeway together = leeway;
    std::optional<Input> firstThatMoves;
    for (const Input input : {Input::Clock, Input::Zone, Input::Entropy, Input::Libraries, Input::Hashes}) {
        // An order alone would have been found by `findAgreement`, if it were all that differs.
        if (std::vector<std::string> texts;
            input == Input::Hashes && together.isEmpty() && onlyMovesInOrder(step, comparison, texts))
            break;
        const size_t count = trialCount(input, step.number);
        Leeway moved;
        for (size_t trial = 0; trial < count; ++trial) {
            const Leeway more = movementBetween(*step.result, resultOf(input, trial, step.number));
            if (more.isEmpty())
                continue;
            firstThatMoves = firstThatMoves.value_or(input);
            moved.add(more);
            const Leeway open = count <= kFewTrials      ? widened(moved, *step.result)
                                : input == Input::Hashes ? spanned(moved)
                                                         : more;
            together.add(open);
            if (comparison.judge(*step.result, together).agrees)
                return firstThatMoves;
        }
    }
    return std::nullopt;
}

} // namespace gatewalk::replay
