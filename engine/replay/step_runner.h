#pragma once

#include "replay/inference.h"
#include "replay/retrier.h"

namespace gatewalk::replay {

/// Runs one step, with its tools' results from wherever they can be had: the user, the file, or another replay.
class StepRunner {
public:
    StepRunner(Retrier& retrier, const Step& step, const StepEdit& edit, bool wantsRepr);

    /// Answers the calls that `other` made too as they were answered there.
    void borrowResults(const ReplayedStep& other);
    /// Clocks and randomness answer as they did for `other`, and so do libraries while they are asked the same.
    void followOutside(const interpreter::StepResult& other, bool followsLibraries);
    /// Drops each recorded refusal whose fix `policy` has applied. That call was never made, so its result is
    /// unavailable.
    void forgetLiftedRefusals(const policy::Policy& policy);

    /// A remaining call gets its entry in `results`, or else a placeholder, or with `stopsAtUnknown` ends the step.
    interpreter::StepResult run(const InferredResults& results, bool stopsAtUnknown = false);
    /// Whether the last run had *open* calls: those that neither the user, the file nor another replay answered.
    bool hadOpenCalls() const { return !m_openCalls.empty(); }
    /// For each call of the last run.
    std::vector<Provenance> provenance(const interpreter::StepResult& result, const InferredResults& results) const;

private:
    Retrier& m_retrier;
    const Step& m_step;
    syntax::Source m_code;
    bool m_wantsRepr;
    bool m_hasBorrowed = false;
    interpreter::Journal m_journal;
    /// One for each of the journal's results.
    std::vector<Provenance> m_provenance;
    /// The index of each open call among the step's calls.
    std::vector<size_t> m_openCalls;
};

} // namespace gatewalk::replay
