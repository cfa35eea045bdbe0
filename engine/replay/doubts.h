#pragma once

// Follows the values that a replay could not be sure of, such as a guessed tool result or what a failed step left
// unset, to see which parts of later steps' results they reach.

#include "replay/machine.h"

namespace gatewalk::replay {

struct StepDoubts {
    /// What may differ from the recording because of one doubt.
    struct Part {
        flow::Doubt doubt;
        Leeway leeway;
    };

    /// The likeliest to be a cause first.
    std::vector<Part> parts;
    /// The first of `parts` caused the step's exception.
    bool causedFailure = false;
    /// A clock reading or a random number that reached the result.
    std::optional<flow::Doubt> sensed;

    /// The leeway of all the parts together, leaving out `without`.
    Leeway leeway(const Part* without = nullptr) const;
};

/// "it reads `rows`, which step 2 could not produce", for a doubt that came from an earlier step.
std::string describe(const flow::Doubt& doubt);

/// Takes the steps with code in order.
class DoubtFollower {
public:
    DoubtFollower(const Subject& subject, const interpreter::Setup& setup)
        : m_subject(subject), m_setup(setup), m_machine(subject.run.executor, setup.policy) {}
    ~DoubtFollower() { dropInterpreter(); }
    DoubtFollower(const DoubtFollower&) = delete;
    DoubtFollower& operator=(const DoubtFollower&) = delete;

    /// Repeats the step under the tracer.
    StepDoubts follow(const ReplayedStep& step);
    // These two are about the step that was followed last.

    void doubtAll(const ReplayedStep& step, std::string why);
    /// Casts doubt on the statements that ran in only one of the rerun and the recording, or may have.
    void doubtUnshared(const ReplayedStep& step);

private:
    void dropInterpreter();
    flow::Doubt suspicionOfTool(const ReplayedStep& step, size_t call) const;
    flow::Suspicions suspicionsOf(const ReplayedStep& step) const;
    StepDoubts doubtsIn(const flow::StepFlow& flow, const ReplayedStep& step) const;
    StepDoubts followBlindly(const ReplayedStep& step);

    const Subject& m_subject;
    const interpreter::Setup& m_setup;
    MachineDoubts m_machine;
    std::unique_ptr<interpreter::Interpreter> m_interpreter;
    std::unique_ptr<flow::Tracer> m_tracer;
    /// Where the top-level statement starts in which the step ended.
    uint32_t m_lastStatement = 0;
};

} // namespace gatewalk::replay
