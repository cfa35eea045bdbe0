#pragma once

// The debugger that the desktop app and the debug adapter share. The program runs once for real, which fills its
// journal. Every later run repeats that one from the journal, so it has no side effects and passes the same positions.
// Going forwards lets the current repeat go on, and going back starts another. debugger.cpp explains the threads and
// the states.

#include "debug/data_watch.h"
#include "debug/motion.h"
#include "debug/repeater.h"
#include "debug/snapshot.h"

#include <set>
#include <span>

namespace gatewalk::debug {

class Execution;
class Follower;
class Prober;
class StopWindow;
struct KeptStop;

struct Breakpoint {
    /// The step whose code it is in.
    int step = 1;
    uint32_t line = 1;
    /// 0 for any statement that starts on the line.
    uint32_t column = 0;
    std::string condition;
    /// If set, it logs this, with each `{expression}` filled in, and does not stop.
    std::string logMessage;

    bool operator==(const Breakpoint&) const = default;
};

struct Breakpoints {
    std::vector<Breakpoint> lines;
    std::set<policy::Gate> gates;
    bool onRaise = false;
    bool onQuirk = false;
    std::set<DataWatch> data;

    bool operator==(const Breakpoints&) const = default;
};

enum class StopReason : uint8_t {
    /// Where the move was meant to end.
    Arrived,
    Breakpoint,
    Paused,
    /// At the end or the start of the program.
    Boundary,
    /// Nothing of the kind lies that way, and the position is as it was.
    NotFound,
    /// Interrupted before there was a new place to stop at. The position is as it was.
    Cancelled,
};

/// Each call blocks until it is done. Use a debugger from one thread at a time, except for `interrupt`.
class Debugger {
public:
    /// The program has at least one step. Nothing runs until it is needed; the position is before the first node.
    explicit Debugger(Program program);
    ~Debugger();

    /// Each step has its result after the first move.
    const Program& program() const { return m_program; }
    void setBreakpoints(Breakpoints breakpoints) { m_breakpoints = std::move(breakpoints); }
    /// Gets the messages of log points, on the program's thread, when going forwards.
    void setLog(std::function<void(const std::string&)> log) { m_log = std::move(log); }

    StopReason move(const Motion& motion);
    /// To the first event at or after `position`, and with `toNodeStop` the first at which stepping would stop.
    StopReason goTo(Position position, bool toNodeStop = false);
    /// From any thread: ends the call that is under way as soon as it can.
    void interrupt();

    /// As of the last move.
    const Snapshot& snapshot() const { return m_snapshot; }
    /// A note on the last move: why a breakpoint's condition could not be evaluated, or which watched variable changed.
    /// Otherwise empty.
    const std::string& remark() const { return m_remark; }
    bool isAtDataChange() const { return m_isAtDataChange; }

    /// Frames count as in `Snapshot::stack`. Nothing that these evaluate has any effect on the run.
    std::vector<ValueView> variables(size_t frame);
    ValueView view(const ValuePath& path);
    /// As `view`, but with the value's whole text, for the clipboard.
    ValueView wholeView(const ValuePath& path);
    std::vector<ValueView> parts(const ValuePath& path, size_t first, size_t count);

private:
    bool prepare();
    bool findDataChanges();
    void restart(Position observedFrom);
    bool seek(Position position, bool toNodeStop);
    /// Makes sure that there is an undisturbed run, paused at the position.
    bool restore();
    void inspect(const std::function<void()>& look);
    StopReason arrive(StopReason reason);

    std::span<const Event> history() const;
    /// The event at the position; null unless the history holds it.
    const Event* currentEvent() const;
    /// Makes the history reach some way back from the position. False if it was cancelled.
    bool gatherHistory();
    const KeptStop* keptStop(Position position);
    StopReason arriveAt(Position position, StopReason reason);
    std::vector<std::pair<int, uint32_t>> traps() const;
    bool maySkim(int step) const;

    StopReason moveForward(const Motion& motion);
    StopReason runForward(const Motion& motion);
    StopReason moveBackward(const Motion& motion);
    std::optional<Position> searchBackward(const EventTest& isStop, bool skims);
    bool hitsBreakpoint(const Event& event, bool logs);
    bool hasBreakpoints() const { return m_breakpoints != Breakpoints{}; }

    Program m_program;
    Breakpoints m_breakpoints;
    std::function<void(const std::string&)> m_log;
    Snapshot m_snapshot;
    std::string m_remark;
    bool m_isAtDataChange = false;
    std::map<DataWatch, std::vector<Position>> m_changes;
    std::atomic<bool> m_isInterrupted = false;
    /// An interruption pauses at the next event instead of ending the run.
    std::atomic<bool> m_canPause = false;
    std::atomic<bool> m_isCancelled = false;
    /// Declared before `m_execution` so that it outlives the run, which may hold code that the prober has parsed.
    std::unique_ptr<Prober> m_prober;
    Repeater m_repeater{m_program};
    Repeater m_followerRepeater{m_program};
    /// The breakpoint lines that were compiled into the code in `m_repeater`'s checkpoints.
    std::vector<std::pair<int, uint32_t>> m_compiledTraps;
    std::unique_ptr<Execution> m_execution;
    std::unique_ptr<StopWindow> m_window;
    std::unique_ptr<Follower> m_follower;
    /// `history()` gives the follower's events, as the follower has caught up with the execution.
    bool m_readsFollower = false;
    /// The snapshot is a kept stop, so the execution is not paused at the position on show.
    bool m_isRunAhead = false;
};

} // namespace gatewalk::debug
