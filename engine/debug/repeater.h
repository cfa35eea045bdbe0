#pragma once

#include "debug/program.h"

#include <chrono>
#include <map>

namespace gatewalk::debug {

/// Runs a recorded program's steps again, in order, and keeps checkpoints between them so that it can go back.
/// One thread uses it at a time, except for `nextStep`.
class Repeater {
public:
    /// `program` must outlive it.
    explicit Repeater(const Program& program) : m_program(program) {}

    const Program& program() const { return m_program; }
    /// Goes to the latest point from which `step` can be reached.
    void startBy(int step);
    int nextStep() const { return m_next; }
    /// `options` needs no journal.
    interpreter::StepResult runNext(interpreter::StepOptions options);
    /// Null before the first step.
    interpreter::Interpreter* interpreter() { return m_interpreter.get(); }

    /// Keeps the state before the next step, unless getting here again would take little longer than keeping it.
    void offerCheckpoint();
    /// Drops the checkpoints that hold the code of `step`, which is to be compiled afresh.
    void forgetCodeOf(int step) { m_checkpoints.erase(m_checkpoints.upper_bound(step), m_checkpoints.end()); }

private:
    void thinCheckpoints();

    const Program& m_program;
    std::atomic<int> m_next = 1;
    std::unique_ptr<interpreter::Interpreter> m_interpreter;
    /// Checkpoints of `m_interpreter`, by the number of the step that runs next.
    std::map<int, std::shared_ptr<const interpreter::Interpreter::Checkpoint>> m_checkpoints;
    /// Roughly what a rerun from the last checkpoint would take.
    double m_unsavedSeconds = 0;
    double m_checkpointSeconds = 0;
};

} // namespace gatewalk::debug
