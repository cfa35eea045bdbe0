// How the debugger moves in both directions, although a program can only run forwards.
//
// Three parties take part, each on a thread of its own:
//
//  - The caller's thread asks for a motion, such as "step over", and waits. Only `Debugger::interrupt` may be called
//    from any other.
//  - The `Execution`'s thread runs the program. It stops by blocking inside the observer, with its whole stack intact,
//    so that its frames can be inspected. It and the caller take turns, so what they share needs no lock. Python values
//    are touched only on this thread: the caller gets plain copies, such as a `Snapshot`.
//  - The `Follower` runs the same program a little behind, on a heap of its own, and keeps snapshots of the last stops.
//    It really runs in parallel, so its results may be read only after `Follower::catchUp`.
//
// `m_snapshot` is the position on show. The execution is in one of four states:
//
//  - At the position. It can be inspected, and can go on from there.
//  - Elsewhere (`m_isRunAhead`). The snapshot is a stop that was kept earlier, in a `StopWindow`.
//  - Disturbed (`Prober::mayHaveDisturbed`). An expression of the user's was evaluated in it, and may have changed the
//    program's data.
//  - Absent, as before the first move or after a cancelled one.
//
// Whatever needs the program's real state first calls `restore`, which turns each of the last three into the first by
// running to the position again. So nothing that the user looks at can change what a later move shows.
//
// Say that the user continues to a breakpoint at operation 1,000,000, and then steps back. The execution cannot go
// back, but the follower has kept the last stops before that place, so one of those is shown at once, and the execution
// is now elsewhere. A step back beyond those stops ends the execution. A new one starts at the last checkpoint between
// steps, runs unobserved to shortly before the target, and keeps the stops from there on.

#include "debug/debugger.h"

#include "debug/follower.h"
#include "debug/inspection.h"

#include <algorithm>

namespace gatewalk::debug {
namespace {

/// A step back first makes sure that the history reaches this many operations back.
constexpr uint64_t kNearby = 64;

/// A condition or a message needs the state of its moment, which the history does not have.
bool needsState(const Breakpoints& breakpoints) {
    return std::ranges::any_of(
        breakpoints.lines, [](const Breakpoint& line) { return !line.condition.empty() || !line.logMessage.empty(); });
}

bool isStepping(const Motion& motion) {
    return motion.kind <= Motion::Kind::Continue;
}

} // namespace

Debugger::Debugger(Program program) : m_program(std::move(program)), m_window(std::make_unique<StopWindow>()) {}

Debugger::~Debugger() = default;

void Debugger::interrupt() {
    m_isInterrupted = true;
    m_isCancelled = !m_canPause;
}

bool Debugger::prepare() {
    m_isInterrupted = false;
    m_isCancelled = false;
    return record(m_program, &m_isCancelled);
}

void Debugger::restart(Position observedFrom) {
    m_readsFollower = false;
    m_execution.reset();
    for (const auto& trap : traps()) {
        if (std::ranges::count(m_compiledTraps, trap) == 0)
            m_repeater.forgetCodeOf(trap.first);
    }
    m_compiledTraps = traps();
    m_prober = std::make_unique<Prober>();
    m_execution =
        std::make_unique<Execution>(m_repeater, observedFrom, traps(), m_isCancelled, &m_prober->mayHaveDisturbed);
    m_isRunAhead = false;
}

bool Debugger::seek(Position position, bool toNodeStop) {
    const Position windowStart = earlierBy(position, kObservedOperations, m_program);
    const bool canGoOn = m_execution && !m_prober->mayHaveDisturbed && m_execution->event().position < position &&
                         m_execution->event().position >= earlierBy(windowStart, kObservedOperations, m_program);
    m_readsFollower = false;
    if (m_follower && m_follower->target() != position)
        m_follower.reset();
    m_window->aim(earlierBy(position, 0, m_program));
    if (!canGoOn)
        restart(windowStart);
    m_isRunAhead = false;
    if (m_execution->runUntil([&](const Event& event) {
            m_window->pass(*m_execution, event);
            return event.position >= position && (!toNodeStop || isNodeStop(event));
        }))
        return true;
    m_execution.reset();
    return false;
}

bool Debugger::restore() {
    return (m_execution && !m_isRunAhead && !m_prober->mayHaveDisturbed) || seek(m_snapshot.position, false);
}

void Debugger::inspect(const std::function<void()>& look) {
    if (prepare() && restore())
        m_execution->inspect(look);
}

StopReason Debugger::arrive(StopReason reason) {
    m_execution->inspect([this] { m_snapshot = takeSnapshot(*m_execution, m_execution->event()); });
    m_isRunAhead = false;
    if (m_snapshot.kind == EventKind::StepEnded) {
        const interpreter::StepResult& result = *m_program.step(m_snapshot.position.step).result;
        m_snapshot.output = result.output;
        m_snapshot.operations = result.operations;
        m_snapshot.value = result.value;
    }
    return reason;
}

std::span<const Event> Debugger::history() const {
    if (m_readsFollower)
        return m_follower->history();
    return m_execution ? m_execution->history() : std::span<const Event>();
}

const Event* Debugger::currentEvent() const {
    const std::span<const Event> events = history();
    const auto found = std::ranges::lower_bound(events, m_snapshot.position, {}, &Event::position);
    return found != events.end() && found->position == m_snapshot.position ? &*found : nullptr;
}

bool Debugger::gatherHistory() {
    const Position nearby = earlierBy(m_snapshot.position, kNearby, m_program);
    const auto hasEnough = [&] {
        return currentEvent() && (nearby.operation == 0 || history().front().position <= nearby);
    };
    if (!hasEnough())
        m_readsFollower = m_follower && m_follower->catchUp(m_isCancelled);
    if (hasEnough())
        return true;
    m_execution.reset();
    return restore();
}

const KeptStop* Debugger::keptStop(Position position) {
    const KeptStop* kept = m_window->find(position);
    return !kept && m_follower && m_follower->catchUp(m_isCancelled) ? m_follower->window().find(position) : kept;
}

StopReason Debugger::arriveAt(Position position, StopReason reason) {
    const bool isRunThere = m_execution && m_execution->event().position == position && !m_prober->mayHaveDisturbed;
    if (const KeptStop* kept = isRunThere ? nullptr : keptStop(position)) {
        m_snapshot = kept->snapshot;
        m_isRunAhead = true;
        return reason;
    }
    return isRunThere || seek(position, false) ? arrive(reason) : StopReason::Cancelled;
}

std::vector<std::pair<int, uint32_t>> Debugger::traps() const {
    Execution::Traps lines;
    for (const Breakpoint& breakpoint : m_breakpoints.lines)
        lines.emplace_back(breakpoint.step, breakpoint.line);
    return lines;
}

/// Whether, in this step, only a statement on a breakpoint's line can be a reason to stop.
bool Debugger::maySkim(int step) const {
    const interpreter::StepResult& result = *m_program.step(step).result;
    return m_breakpoints.data.empty() && !m_breakpoints.onRaise &&
           (m_breakpoints.gates.empty() || result.blocks.empty()) &&
           (!m_breakpoints.onQuirk || result.quirks.empty()) &&
           std::ranges::all_of(m_breakpoints.lines, [](const Breakpoint& line) { return line.column == 0; });
}

StopReason Debugger::goTo(Position position, bool toNodeStop) {
    position = std::clamp(position, Position::startOf(1), Position::endOf(m_program.stepCount()));
    return prepare() && seek(position, toNodeStop) ? arrive(StopReason::Arrived) : StopReason::Cancelled;
}

StopReason Debugger::move(const Motion& motion) {
    m_remark.clear();
    m_isAtDataChange = false;
    if (!prepare() || !findDataChanges())
        return StopReason::Cancelled;
    const StopReason reason = motion.direction == Direction::Forward ? moveForward(motion) : moveBackward(motion);
    for (const DataWatch& watch : m_breakpoints.data) {
        if (std::ranges::binary_search(m_changes[watch], m_snapshot.position)) {
            m_remark = watch.variable + " has changed";
            m_isAtDataChange = true;
        }
    }
    return reason;
}

bool Debugger::findDataChanges() {
    return std::ranges::all_of(m_breakpoints.data, [this](const DataWatch& watch) {
        if (auto changes = m_changes.contains(watch) ? std::nullopt : findChanges(m_program, watch, m_isCancelled))
            m_changes[watch] = std::move(*changes);
        return m_changes.contains(watch);
    });
}

StopReason Debugger::moveForward(const Motion& motion) {
    const Position end = Position::endOf(m_program.stepCount());
    if (m_snapshot.position == end)
        return isStepping(motion) ? StopReason::Boundary : StopReason::NotFound;
    if (motion.kind == Motion::Kind::Continue && !hasBreakpoints() && !motion.stopsAtStepEnd)
        return seek(end, false) ? arrive(StopReason::Boundary) : StopReason::Cancelled;
    if (const Event* from =
            m_isRunAhead && !(isStepping(motion) && needsState(m_breakpoints)) ? currentEvent() : nullptr) {
        const EventTest isStop = stopsOf(motion, *from);
        for (const Event& event : std::span(from + 1, &history().back() + 1)) {
            const bool isBreakpoint = isStepping(motion) && hitsBreakpoint(event, false);
            if (isBreakpoint || isStop(event))
                return arriveAt(event.position, isBreakpoint ? StopReason::Breakpoint : StopReason::Arrived);
        }
    }
    return runForward(motion);
}

StopReason Debugger::runForward(const Motion& motion) {
    // Breakpoint lines are compiled into the code, so a run that skims needs a new execution when they have changed.
    const bool skims = motion.kind == Motion::Kind::Continue;
    if (skims && m_execution && m_execution->traps() != traps())
        m_execution.reset();
    // Before the first move, the first event still lies ahead.
    if (m_snapshot.stack.empty())
        restart(Position::startOf(1));
    else if (!restore())
        return StopReason::Cancelled;

    m_readsFollower = false;
    if (m_follower && m_follower->target() > m_snapshot.position)
        m_follower.reset();
    if (!m_follower)
        m_follower = std::make_unique<Follower>(m_followerRepeater, m_snapshot.position);

    const Position end = Position::endOf(m_program.stepCount());
    const EventTest isStop = stopsOf(motion, m_execution->event());
    StopReason reason = StopReason::Arrived;
    m_canPause = true;
    const bool hasStopped = m_execution->runUntil(
        [&](const Event& event) {
            m_follower->trail(event.position);
            if (isStepping(motion) && hitsBreakpoint(event, true))
                reason = StopReason::Breakpoint;
            else if (isStop(event))
                reason = StopReason::Arrived;
            else if (event.position == end)
                reason = isStepping(motion) ? StopReason::Boundary : StopReason::NotFound;
            else if (m_isInterrupted.load(std::memory_order_relaxed) && isNodeStop(event))
                reason = StopReason::Paused;
            else
                return false;
            return true;
        },
        [&](int step) { return skims && maySkim(step); });
    m_canPause = false;
    if (hasStopped && reason != StopReason::NotFound) {
        m_follower->meetAt(m_execution->event().position);
        return arrive(reason);
    }
    m_follower.reset();
    m_execution.reset();
    return hasStopped ? reason : StopReason::Cancelled;
}

StopReason Debugger::moveBackward(const Motion& motion) {
    if (!gatherHistory())
        return StopReason::Cancelled;
    const EventTest isStop = stopsOf(motion, currentEvent() ? *currentEvent() : m_execution->event());
    const bool heedsBreakpoints = isStepping(motion) && hasBreakpoints();
    StopReason reason = StopReason::Arrived;
    const EventTest test = [&](const Event& event) {
        const bool isBreakpoint = heedsBreakpoints && hitsBreakpoint(event, false);
        if (!isBreakpoint && !isStop(event))
            return false;
        reason = isBreakpoint ? StopReason::Breakpoint : StopReason::Arrived;
        return true;
    };

    std::optional<Position> target;
    const std::span<const Event> events = history();
    for (size_t i = heedsBreakpoints && needsState(m_breakpoints) ? 0 : events.size(); i-- > 0 && !target;) {
        if (events[i].position < m_snapshot.position && test(events[i]))
            target = events[i].position;
    }
    if (!target && (motion.kind != Motion::Kind::Continue || heedsBreakpoints))
        target = searchBackward(test, motion.kind == Motion::Kind::Continue);
    if (m_isCancelled)
        return StopReason::Cancelled;
    if (!target && !isStepping(motion))
        return StopReason::NotFound;
    if (target)
        return arriveAt(*target, reason);
    return seek(Position::startOf(1), true) ? arrive(StopReason::Boundary) : StopReason::Cancelled;
}

/// Looks at ever longer stretches before the position, so that a near stop is found soon.
std::optional<Position> Debugger::searchBackward(const EventTest& isStop, bool skims) {
    constexpr uint64_t kGrowth = 16;
    std::optional<Position> found;
    Position end = m_snapshot.position;
    for (uint64_t span = kGrowth * kObservedOperations; !found && end > Position::startOf(1) && !m_isCancelled;
         span *= kGrowth) {
        const Position start = end.operation == 0 ? Position::startOf(1) : earlierBy(end, span, m_program);
        restart(start);
        // Skimming skips many operations at a time. It stops well before `end`, so that the run does not overshoot.
        const Position lastSkim = earlierBy(end, 2 * kSkimmedOperations, m_program);
        Position reached = start;
        m_execution->runUntil(
            [&](const Event& event) {
                reached = event.position;
                if (reached < end && isStop(event))
                    found = reached;
                return reached >= end;
            },
            [&](int step) { return skims && reached < lastSkim && maySkim(step); });
        end = start;
    }
    m_execution.reset();
    return found;
}

bool Debugger::hitsBreakpoint(const Event& event, bool logs) {
    switch (event.kind) {
    case EventKind::Blocked: return m_breakpoints.gates.contains(event.gate);
    case EventKind::Raised: return m_breakpoints.onRaise;
    case EventKind::Quirk: return m_breakpoints.onQuirk;
    default: break;
    }
    bool isHit = std::ranges::any_of(m_breakpoints.data, [&](const DataWatch& watch) {
        return std::ranges::binary_search(m_changes[watch], event.position);
    });
    for (const Breakpoint& breakpoint : m_breakpoints.lines) {
        if (!startsAt(event, breakpoint.step, breakpoint.line, breakpoint.column) ||
            (!breakpoint.condition.empty() && !m_prober->holds(breakpoint.condition, m_remark)))
            continue;
        isHit |= breakpoint.logMessage.empty();
        if (!breakpoint.logMessage.empty() && logs && m_log)
            m_log(m_prober->interpolate(breakpoint.logMessage));
    }
    return isHit;
}

std::vector<ValueView> Debugger::variables(size_t frame) {
    if (const KeptStop* kept = m_isRunAhead && frame == 0 ? keptStop(m_snapshot.position) : nullptr)
        return kept->variables;
    std::vector<ValueView> views;
    inspect([&] { views = viewVariables(frame); });
    return views;
}

ValueView Debugger::view(const ValuePath& path) {
    ValueView view{.name = path.root, .value = "cancelled", .failed = true};
    inspect([&] { view = m_prober->view(path); });
    return view;
}

ValueView Debugger::wholeView(const ValuePath& path) {
    ValueView view{.name = path.root, .value = "cancelled", .failed = true};
    inspect([&] { view = m_prober->wholeView(path); });
    return view;
}

std::vector<ValueView> Debugger::parts(const ValuePath& path, size_t first, size_t count) {
    std::vector<ValueView> views;
    inspect([&] { views = m_prober->viewParts(path, first, count); });
    return views;
}

} // namespace gatewalk::debug
