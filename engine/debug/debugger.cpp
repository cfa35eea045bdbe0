#include "debug/debugger.h"

#include "debug/inspection.h"

#include <algorithm>

namespace gatewalk::debug {
namespace {

/// How many operations before a target are observed, which is how far back the values and the history there reach.
constexpr uint64_t kWindow = 4096;

Position earlierBy(Position position, uint64_t operations, const Program& program) {
    const uint64_t reached = std::min(position.operation, program.step(position.step).result->operations);
    return {position.step, reached > operations ? reached - operations : 0};
}

bool isStepping(const Motion& motion) {
    return motion.kind <= Motion::Kind::Continue;
}

} // namespace

Debugger::Debugger(Program program) : m_program(std::move(program)) {}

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
    m_execution.reset();
    m_execution = std::make_unique<Execution>(m_program, observedFrom, m_isCancelled);
    m_prober = std::make_unique<Prober>();
}

bool Debugger::seek(Position position, bool toNodeStop) {
    const Position windowStart = earlierBy(position, kWindow, m_program);
    const bool canGoOn = m_execution && !m_prober->mayHaveDisturbed && m_execution->event().position < position &&
                         m_execution->event().position >= earlierBy(windowStart, kWindow, m_program);
    if (!canGoOn)
        restart(windowStart);
    if (m_execution->runUntil(
            [&](const Event& event) { return event.position >= position && (!toNodeStop || isNodeStop(event)); }))
        return true;
    m_execution.reset();
    return false;
}

bool Debugger::restore() {
    return (m_execution && !m_prober->mayHaveDisturbed) || seek(m_snapshot.position, false);
}

void Debugger::inspect(const std::function<void()>& look) {
    if (prepare() && restore())
        m_execution->inspect(look);
}

StopReason Debugger::arrive(StopReason reason) {
    m_execution->inspect([this] { m_snapshot = takeSnapshot(*m_execution); });
    if (m_snapshot.kind == EventKind::StepEnded) {
        const interpreter::StepResult& result = *m_program.step(m_snapshot.position.step).result;
        m_snapshot.output = result.output;
        m_snapshot.operations = result.operations;
        m_snapshot.value = result.value;
    }
    return reason;
}

StopReason Debugger::goTo(Position position, bool toNodeStop) {
    position = std::clamp(position, Position::startOf(1), Position::endOf(m_program.stepCount()));
    return prepare() && seek(position, toNodeStop) ? arrive(StopReason::Arrived) : StopReason::Cancelled;
}

StopReason Debugger::move(const Motion& motion) {
    if (!prepare())
        return StopReason::Cancelled;
    return motion.direction == Direction::Forward ? moveForward(motion) : moveBackward(motion);
}

StopReason Debugger::moveForward(const Motion& motion) {
    const Position end = Position::endOf(m_program.stepCount());
    if (m_snapshot.position == end)
        return isStepping(motion) ? StopReason::Boundary : StopReason::NotFound;
    if (motion.kind == Motion::Kind::Continue && !hasBreakpoints())
        return seek(end, false) ? arrive(StopReason::Boundary) : StopReason::Cancelled;
    // Before the first move, the first event still lies ahead.
    if (m_snapshot.stack.empty())
        restart(Position::startOf(1));
    else if (!restore())
        return StopReason::Cancelled;

    const EventTest isStop = stopsOf(motion, m_execution->event());
    StopReason reason = StopReason::Arrived;
    m_canPause = true;
    const bool hasStopped = m_execution->runUntil([&](const Event& event) {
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
    });
    m_canPause = false;
    if (hasStopped && reason != StopReason::NotFound)
        return arrive(reason);
    m_execution.reset();
    return hasStopped ? reason : StopReason::Cancelled;
}

StopReason Debugger::moveBackward(const Motion& motion) {
    if (!restore())
        return StopReason::Cancelled;
    const EventTest isStop = stopsOf(motion, m_execution->event());
    const bool heedsBreakpoints = isStepping(motion) && hasBreakpoints();
    // A condition needs the state of its moment, which the history does not have.
    const bool needsState = heedsBreakpoints && std::ranges::any_of(m_breakpoints.lines, [](const Breakpoint& line) {
                                return !line.condition.empty();
                            });
    StopReason reason = StopReason::Arrived;
    const EventTest test = [&](const Event& event) {
        const bool isBreakpoint = heedsBreakpoints && hitsBreakpoint(event, false);
        if (!isBreakpoint && !isStop(event))
            return false;
        reason = isBreakpoint ? StopReason::Breakpoint : StopReason::Arrived;
        return true;
    };

    std::optional<Position> target;
    const std::vector<Event>& history = m_execution->history();
    for (size_t i = needsState ? 0 : history.size(); i-- > 0 && !target;) {
        if (history[i].position < m_snapshot.position && test(history[i]))
            target = history[i].position;
    }
    if (!target && (motion.kind != Motion::Kind::Continue || heedsBreakpoints))
        target = searchBackward(test);
    if (m_isCancelled)
        return StopReason::Cancelled;
    if (!target && !isStepping(motion))
        return StopReason::NotFound;
    if (!seek(target.value_or(Position::startOf(1)), !target))
        return StopReason::Cancelled;
    return arrive(target ? reason : StopReason::Boundary);
}

/// Looks at ever longer stretches before the position, so that a near stop is found soon.
std::optional<Position> Debugger::searchBackward(const EventTest& isStop) {
    constexpr uint64_t kGrowth = 16;
    std::optional<Position> found;
    Position end = m_snapshot.position;
    for (uint64_t span = kGrowth * kWindow; !found && end > Position::startOf(1) && !m_isCancelled; span *= kGrowth) {
        const Position start = end.operation == 0 ? Position::startOf(1) : earlierBy(end, span, m_program);
        restart(start);
        m_execution->runUntil([&](const Event& event) {
            if (event.position < end && isStop(event))
                found = event.position;
            return event.position >= end;
        });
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
    bool isHit = false;
    for (const Breakpoint& breakpoint : m_breakpoints.lines) {
        if (!startsAt(event, breakpoint.step, breakpoint.line, breakpoint.column) ||
            (!breakpoint.condition.empty() && !m_prober->holds(breakpoint.condition)))
            continue;
        isHit |= breakpoint.logMessage.empty();
        if (!breakpoint.logMessage.empty() && logs && m_log)
            m_log(m_prober->interpolate(breakpoint.logMessage));
    }
    return isHit;
}

std::vector<ValueView> Debugger::variables(size_t frame) {
    std::vector<ValueView> views;
    inspect([&] { views = viewVariables(frame); });
    return views;
}

ValueView Debugger::view(const ValuePath& path) {
    ValueView view{.name = path.root, .value = "cancelled", .failed = true};
    inspect([&] { view = m_prober->view(path); });
    return view;
}

std::vector<ValueView> Debugger::parts(const ValuePath& path, size_t first, size_t count) {
    std::vector<ValueView> views;
    inspect([&] { views = m_prober->viewParts(path, first, count); });
    return views;
}

} // namespace gatewalk::debug
