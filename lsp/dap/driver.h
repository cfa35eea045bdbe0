#pragma once

// Moves the debugger as an editor expects: it never rests between two steps, where there is no code to show, and it
// stops at an exception that ends a step.

#include "lsp/dap/breakpoints.h"
#include "lsp/dap/console.h"

namespace gatewalk::dap {

enum class Halt : uint8_t { Stepped, AtStart, Breakpoint, Uncaught, Paused, Ended };

/// Use it from one thread at a time, except where it says otherwise.
class Driver {
public:
    Driver(debug::Program program, int firstStep, Console& console);

    /// With `leavesLine`, it moves on until the line or the frame is another.
    Halt move(const debug::Motion& motion, bool leavesLine);
    /// From any thread. The new stops apply at once, even to a move that is under way.
    void setStops(Stops stops);
    /// From any thread. Call it until the move returns: a part of the move that has not begun would miss it.
    void pause();
    /// As `pause`, for a client that is leaving: the move need not end at a place that can be shown.
    void abandon();
    /// Call it before each move.
    void resume() { m_wantsPause = false; }

    /// Both are valid after a move that has not `Ended`.
    debug::Debugger& debugger() { return *m_debugger; }
    const debug::Snapshot& snapshot() const { return m_debugger->snapshot(); }
    /// Of the step that the position is in.
    const interpreter::StepResult& result() const { return resultOf(snapshot().position.step); }
    /// As for `gatewalk run`.
    int exitCode() const;

private:
    static void keepAnswers(const interpreter::Journal& got, interpreter::Journal& kept);
    bool record();
    void debugProgram(debug::Program program);
    Halt moveOnce(debug::Motion motion);
    Halt run();
    Halt runThrough(int step);
    Halt settle(debug::StopReason reason);
    bool backToUncaught(debug::Position after);
    bool mayBreakIn(int step);
    bool failsIn(int step);
    void finishStepsBefore(int step);
    Stops stops();
    const interpreter::StepResult& resultOf(int step) const { return *m_debugger->program().step(step).result; }

    /// The program as it was launched, with the answers that tools and clocks have given so far. The debugger has its
    /// own copy, which also holds the results of the first run.
    debug::Program m_program;
    int m_firstStep;
    Console& m_console;
    /// The step whose output a log point comes after.
    int m_runningStep = 1;
    std::atomic<bool> m_wantsPause = false;
    /// The first run has reached the end.
    bool m_isRecorded = false;
    /// False during `settle`, which a pause must not cut short.
    std::atomic<bool> m_isInterruptible = true;
    /// A run is looking for breakpoints, and goes on by itself if it is interrupted.
    std::atomic<bool> m_isWatching = false;
    /// Guards `m_stops`, and the replacing of `m_debugger`.
    std::mutex m_mutex;
    Stops m_stops;
    std::unique_ptr<debug::Debugger> m_debugger;
};

} // namespace gatewalk::dap
