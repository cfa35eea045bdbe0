#pragma once

// The run and the position that every panel shows. Panels talk to the session, never to each other or to the
// interpreter.
//
// A session is used only on the UI thread, which never waits for the program. Two background threads do the work:
// `m_jobs` replays the run and drives the `debug::Debugger`, and `m_mapper` makes the `StepMap` for the timeline. A
// job gets copies of what it needs, and changes the session only through `Channel::deliver`, which runs on the UI
// thread. The exception is `m_debugger`, which a mutex guards: the UI thread takes it only to call `interrupt`.
//
// A session is closed (no `run()`), opening (`wanted()` is being replayed, and any earlier run stays on show) or
// settled. Moves and `inspect` are ignored unless it is settled.
//
// Say that the user presses Step Over. `move` queues a job, with a copy of the breakpoints, and returns. The job moves
// the debugger and delivers the new snapshot. The UI thread stores that and emits `moved`, and the panels read
// `snapshot()`. If another run was opened meanwhile, the job was cancelled and nothing is delivered. So the snapshot
// always belongs to `run()`.

#include "debug/debugger.h"
#include "debug/step_map.h"
#include "findings/divergence.h"
#include "gui/core/job_queue.h"
#include "gui/core/trouble.h"
#include "syntax/tree.h"

#include <set>

namespace gatewalk::gui {

/// The current run, replayed.
struct OpenRun {
    RunHandle entry;
    replay::ReplayedRun replayed;
    /// Has a step for each of the run's, empty where a turn had no code.
    debug::Program program;
    /// For each step; null if its code does not parse.
    std::vector<std::shared_ptr<const syntax::Tree>> trees;
    /// The names that the code binds in any scope, which may therefore hide a built-in.
    std::set<std::string, std::less<>> boundNames;
    std::optional<findings::ProfileDifference> difference;
    /// The policy's settings that the replay did not apply, because they let this run's code write to the disk and the
    /// user has not agreed to that yet.
    struct Withheld {
        bool jail = true;
        std::vector<std::string> write;
    };
    std::optional<Withheld> withheld;

    const policy::Policy& policy() const { return program.setup.policy; }
    const replay::ReplayedStep& step(int number) const { return replayed.steps[number - 1]; }
    const interpreter::StepResult& result(int number) const { return *program.step(number).result; }
    /// The step whose code a replay's location is in.
    int stepOf(const interpreter::Location& location) const;
};

class Session : public QObject {
    Q_OBJECT

public:
    explicit Session(QObject* parent = nullptr);
    ~Session() override;

    /// Opens at what went wrong in `step`; with 0, in the first step where something did. Null closes the run.
    void open(const RunHandle& entry, int step = 0, Purpose purpose = Purpose::Debugging,
              std::optional<debug::Position> position = {});
    /// Shows `later` in place of `earlier`, which it continues, and keeps the position and the breakpoints.
    /// With `toNewestStep` it goes there instead, whichever run was on show.
    void extend(const RunHandle& earlier, const RunHandle& later, bool toNewestStep);
    /// Replays the run again, and stays in the same step.
    void setViewpoint(Viewpoint viewpoint);

    /// Null until a run has been replayed. It and the snapshot change together.
    const OpenRun* run() const { return m_run.get(); }
    /// As `run`, for background work that may go on after another run is opened.
    std::shared_ptr<const OpenRun> sharedRun() const { return m_run; }
    /// What was last asked for, which may not be replayed yet.
    const RunHandle& wanted() const { return m_wanted; }
    /// The run on show is the one that was last asked for.
    bool isSettled() const { return m_run && !m_isOpening; }
    const debug::Snapshot& snapshot() const { return m_snapshot; }
    int step() const { return m_snapshot.position.step; }
    /// Null until the current step has been mapped.
    const debug::StepMap* map() const { return m_map && m_map->step == step() ? &*m_map : nullptr; }

    size_t frame() const { return m_frame; }
    void selectFrame(size_t frame);
    /// Where the selected frame is. Without a source at the end of a step.
    interpreter::Location location() const {
        return m_frame < m_snapshot.stack.size() ? m_snapshot.stack[m_frame].location : interpreter::Location{};
    }
    /// The step whose code is on show. That is an earlier step while a function that was defined there is running.
    int codeStep() const;
    /// The tree of that code; null if it does not parse, or is not a step's own.
    std::shared_ptr<const syntax::Tree> codeTree() const;

    void move(debug::Motion motion);
    /// Whether stepping by node passes over plain names and constants.
    bool passesLeaves = false;
    /// To the nearest stop. A later call overtakes it, which keeps scrubbing smooth.
    void goTo(debug::Position position);
    void showStep(int step);
    /// To the first event of this kind that is about `range`, from the start of `step` on.
    void showEvent(int step, debug::EventKind kind, syntax::Range range);
    /// To the start of a statement on `line` of the code of `codeStep`: the one that is under way at `inside`.
    void showStatement(debug::Position inside, int codeStep, uint32_t line);
    void pause();
    bool isBusy() const { return m_jobs.isBusy(); }

    const debug::Breakpoints& breakpoints() const { return m_breakpoints; }
    void setBreakpoints(debug::Breakpoints breakpoints);

    /// Asks the paused debugger, off the UI thread, and hands the answer to `use` unless `asker` has asked again.
    template <class Ask, class Use>
    void inspect(const void* asker, Ask ask, Use use) {
        if (!isSettled())
            return;
        m_jobs.post(
            [this, ask, use](const JobQueue::Channel& channel) {
                channel.deliver([use, answer = ask(*debugger())] { use(answer); });
            },
            asker);
    }

    /// Shows a range of the code on show without moving, as when a node of the tree is chosen.
    void pointAt(syntax::Range range) { Q_EMIT pointedAt(range); }
    /// The reverse: the user has put the cursor here in the code on show.
    void placeCursor(uint32_t offset) { Q_EMIT cursorPlaced(offset); }

Q_SIGNALS:
    void wantedChanged();
    void runChanged();
    /// The position or the selected frame changed. It follows each `runChanged`.
    void moved();
    /// A move has been asked for.
    void travelled();
    void mapChanged();
    void breakpointsChanged();
    void pointedAt(gatewalk::syntax::Range range);
    void cursorPlaced(uint32_t offset);
    void busyChanged();
    void said(const QString& message);
    /// A move stopped for a reason that the position does not show.
    void remarked(const QString& message);

private:
    using Travel = std::function<debug::StopReason(debug::Debugger&)>;

    std::shared_ptr<debug::Debugger> debugger();
    void travel(Travel travel, const void* topic = nullptr);
    void arrive(debug::Snapshot snapshot, debug::StopReason reason);
    void requestMap();

    Viewpoint m_viewpoint;
    /// What was last asked for, which `m_run` follows.
    RunHandle m_wanted;
    int m_wantedStep = 0;
    std::optional<debug::Position> m_keptPosition;
    bool m_isOpening = false;
    std::shared_ptr<const OpenRun> m_run;
    debug::Snapshot m_snapshot;
    size_t m_frame = 0;
    std::optional<debug::StepMap> m_map;
    int m_mappedStep = 0;
    debug::Breakpoints m_breakpoints;

    /// Used by the jobs of `m_jobs`, and interrupted from the UI thread.
    std::mutex m_debuggerMutex;
    std::shared_ptr<debug::Debugger> m_debugger;
    JobQueue m_jobs;
    JobQueue m_mapper;
};

} // namespace gatewalk::gui
