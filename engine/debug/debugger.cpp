#include "debug/debugger.h"

#include "debug/inspection.h"
#include "debug/stop_window.h"

#include <algorithm>

namespace gatewalk::debug {
namespace {

/// How many operations before a target are observed, which is how far back the values and the history there reach.
constexpr uint64_t kWindow = 4096;
/// With less history than this, a step back had better start by getting more.
constexpr uint64_t kNearby = 64;

Position earlierBy(Position position, uint64_t operations, const Program& program) {
    // A step whose first run was cancelled goes on beyond its recorded count.
    const uint64_t reached =
        position.operation == Position::kEnd ? program.step(position.step).result->operations : position.operation;
    return {position.step, reached > operations ? reached - operations : 0};
}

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
    m_execution.reset();
    m_execution = std::make_unique<Execution>(m_program, observedFrom, traps(), m_isCancelled);
    m_isRunAhead = false;
    m_prober = std::make_unique<Prober>();
}

bool Debugger::seek(Position position, bool toNodeStop) {
    const Position windowStart = earlierBy(position, kWindow, m_program);
    const bool canGoOn = m_execution && !m_prober->mayHaveDisturbed && m_execution->event().position < position &&
                         m_execution->event().position >= earlierBy(windowStart, kWindow, m_program);
    m_window->aim(position.step, earlierBy(position, 0, m_program).operation);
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

const Event* Debugger::currentEvent() const {
    if (!m_execution)
        return nullptr;
    const std::vector<Event>& history = m_execution->history();
    const auto found = std::ranges::lower_bound(history, m_snapshot.position, {}, &Event::position);
    return found != history.end() && found->position == m_snapshot.position ? &*found : nullptr;
}

StopReason Debugger::arriveAt(Position position, StopReason reason) {
    const bool isRunThere = m_execution && m_execution->event().position == position && !m_prober->mayHaveDisturbed;
    if (const StopWindow::Stop* kept = isRunThere ? nullptr : m_window->find(position)) {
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
    return !m_breakpoints.onRaise && (m_breakpoints.gates.empty() || result.blocks.empty()) &&
           (!m_breakpoints.onQuirk || result.quirks.empty()) &&
           std::ranges::all_of(m_breakpoints.lines, [](const Breakpoint& line) { return line.column == 0; });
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
    if (motion.kind == Motion::Kind::Continue && !hasBreakpoints() && !motion.stopsAtStepEnd)
        return seek(end, false) ? arrive(StopReason::Boundary) : StopReason::Cancelled;
    if (const Event* from =
            m_isRunAhead && !(isStepping(motion) && needsState(m_breakpoints)) ? currentEvent() : nullptr) {
        const EventTest isStop = stopsOf(motion, *from);
        for (const Event& event : std::span(from + 1, &m_execution->history().back() + 1)) {
            const bool isBreakpoint = isStepping(motion) && hitsBreakpoint(event, false);
            if (isBreakpoint || isStop(event))
                return arriveAt(event.position, isBreakpoint ? StopReason::Breakpoint : StopReason::Arrived);
        }
    }
    // Traps are set when the code is compiled.
    const bool skims = motion.kind == Motion::Kind::Continue;
    if (skims && m_execution && m_execution->traps() != traps())
        m_execution.reset();
    // Before the first move, the first event still lies ahead.
    if (m_snapshot.stack.empty())
        restart(Position::startOf(1));
    else if (!restore())
        return StopReason::Cancelled;

    const EventTest isStop = stopsOf(motion, m_execution->event());
    StopReason reason = StopReason::Arrived;
    m_canPause = true;
    const bool hasStopped = m_execution->runUntil(
        [&](const Event& event) {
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
    if (hasStopped && reason != StopReason::NotFound)
        return arrive(reason);
    m_execution.reset();
    return hasStopped ? reason : StopReason::Cancelled;
}

StopReason Debugger::moveBackward(const Motion& motion) {
    const Position nearby = earlierBy(m_snapshot.position, kNearby, m_program);
    if (!currentEvent() || (nearby.operation > 0 && m_execution->history().front().position > nearby)) {
        m_execution.reset();
        if (!restore())
            return StopReason::Cancelled;
    }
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
    const std::vector<Event>& history = m_execution->history();
    for (size_t i = heedsBreakpoints && needsState(m_breakpoints) ? 0 : history.size(); i-- > 0 && !target;) {
        if (history[i].position < m_snapshot.position && test(history[i]))
            target = history[i].position;
    }
    if (!target && (motion.kind != Motion::Kind::Continue || heedsBreakpoints))
        target = searchBackward(test);
    if (m_isCancelled)
        return StopReason::Cancelled;
    if (!target && !isStepping(motion))
        return StopReason::NotFound;
    if (target)
        return arriveAt(*target, reason);
    return seek(Position::startOf(1), true) ? arrive(StopReason::Boundary) : StopReason::Cancelled;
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
    if (const StopWindow::Stop* kept = m_isRunAhead && frame == 0 ? m_window->find(m_snapshot.position) : nullptr)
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

std::vector<ValueView> Debugger::parts(const ValuePath& path, size_t first, size_t count) {
    std::vector<ValueView> views;
    inspect([&] { views = m_prober->viewParts(path, first, count); });
    return views;
}

} // namespace gatewalk::debug
