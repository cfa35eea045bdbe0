#include "lsp/dap/driver.h"

#include "interpreter/exit_code.h"
#include "runtime/runtime.h"

#include <algorithm>

namespace gatewalk::dap {

using debug::Direction;
using debug::EventKind;
using debug::Motion;
using debug::Position;
using debug::StopReason;
using interpreter::StepError;
using interpreter::StepResult;

namespace {

int stepThatRunsNext(Position position) {
    return position.operation == Position::kEnd ? position.step + 1 : position.step;
}

} // namespace

Driver::Driver(debug::Program program, int firstStep, Console& console)
    : m_program(std::move(program)), m_firstStep(firstStep), m_console(console) {}

void Driver::setStops(Stops stops) {
    const std::lock_guard lock(m_mutex);
    m_stops = std::move(stops);
    if (m_isWatching)
        m_debugger->interrupt();
}

Stops Driver::stops() {
    const std::lock_guard lock(m_mutex);
    return m_stops;
}

void Driver::pause() {
    const std::lock_guard lock(m_mutex);
    m_wantsPause = true;
    if (m_debugger && m_isInterruptible)
        m_debugger->interrupt();
}

void Driver::abandon() {
    m_isInterruptible = true;
    pause();
}

void Driver::debugProgram(debug::Program program) {
    const std::lock_guard lock(m_mutex);
    m_debugger = std::make_unique<debug::Debugger>(std::move(program));
    m_debugger->setLog([this](const std::string& message) {
        m_console.reach(m_runningStep, runtime::Runtime::current().log.output.text());
        m_console.note(message);
    });
}

/// A first run that was paused is later started again. Keeping its answers stops that from calling a live tool twice.
void Driver::keepAnswers(const interpreter::Journal& got, interpreter::Journal& kept) {
    interpreter::Journal answers{
        .tools = got.tools, .clockReadings = got.clockReadings, .entropy = got.entropy, .zone = got.zone};
    std::erase_if(answers.tools, [](const interpreter::ToolExchange& call) {
        return call.result.kind == interpreter::ToolResult::Kind::Unavailable;
    });
    if (!answers.tools.empty() && answers.tools.size() >= kept.tools.size())
        kept = std::move(answers);
}

/// Gives the program its first run, and keeps the position. If that is paused, the part that has run is debugged
/// instead, from where it got to.
bool Driver::record() {
    const Position before = m_debugger ? snapshot().position : Position::startOf(1);
    const bool hasMoved = m_debugger != nullptr;
    debug::Program program = m_program;
    Position reached = before;
    debug::Repeater repeater(m_program);
    bool isWhole = true;
    for (int step = 1; isWhole && step <= program.stepCount() && !program.step(step).result; ++step) {
        StepResult& result = program.steps[step - 1].result.emplace(repeater.runNext({.cancelled = &m_wantsPause}));
        keepAnswers(result.journal, m_program.steps[step - 1].journal);
        isWhole = !result.error || result.error->cause != StepError::Cause::Cancelled;
        if (!isWhole && step < before.step)
            return false;
        if (!isWhole) {
            // A pause is no part of the run.
            result.journal.interruption.reset();
            reached = std::max(before, Position{step, result.operations});
            program.steps.resize(step);
        }
    }
    m_isRecorded = isWhole;
    m_isInterruptible = false;
    debugProgram(std::move(program));
    if (hasMoved || !isWhole)
        m_debugger->goTo(reached, true);
    else if (m_firstStep > 1)
        m_debugger->goTo(Position::endOf(m_firstStep - 1));
    m_isInterruptible = true;
    return isWhole;
}

Halt Driver::move(const Motion& motion, bool leavesLine) {
    const bool runsOn = motion.kind == Motion::Kind::Continue && motion.direction == Direction::Forward;
    Halt halt = Halt::Paused;
    if ((!m_debugger || (runsOn && !m_isRecorded)) && !record()) {
        halt = settle(StopReason::Paused);
    } else if (runsOn) {
        halt = run();
    } else {
        const auto line = [this] {
            return std::tuple(snapshot().location.step, snapshot().location.begin().line, snapshot().stack.size());
        };
        const auto from = line();
        do {
            halt = moveOnce(motion);
        } while (leavesLine && halt == Halt::Stepped && line() == from);
    }
    finishStepsBefore(halt == Halt::Ended ? m_debugger->program().stepCount() + 1 : snapshot().position.step);
    m_console.reach(snapshot().position.step, snapshot().output);
    return halt;
}

Halt Driver::moveOnce(Motion motion) {
    m_debugger->setBreakpoints(stops().breakpoints);
    for (;;) {
        const Position from = snapshot().position;
        m_runningStep = stepThatRunsNext(from);
        finishStepsBefore(m_runningStep);
        const StopReason reason = m_wantsPause ? StopReason::Cancelled : m_debugger->move(motion);
        const bool isForward = motion.direction == Direction::Forward;
        if (snapshot().kind != EventKind::StepEnded || reason == StopReason::Cancelled)
            return settle(reason);
        if (isForward && !m_isRecorded && !record())
            return settle(StopReason::Paused);
        if (isForward && backToUncaught(from))
            return Halt::Uncaught;
        if (reason == StopReason::Boundary)
            return isForward ? Halt::Ended : settle(reason);
        if (motion.kind == Motion::Kind::Out)
            motion.kind = Motion::Kind::Over;
    }
}

Halt Driver::run() {
    const Position from = snapshot().position;
    for (int step = stepThatRunsNext(from); step <= m_program.stepCount(); ++step) {
        if (const Halt halt = runThrough(step); halt != Halt::Ended)
            return halt;
    }
    return Halt::Ended;
}

/// Observes the step only if a breakpoint may be hit in it. Its output and its error are known from the first run.
Halt Driver::runThrough(int step) {
    const bool watches = mayBreakIn(step);
    if (!watches && !failsIn(step))
        return Halt::Ended;
    m_runningStep = step;
    finishStepsBefore(step);
    const Position from = std::max(snapshot().position, Position::endOf(step - 1));
    const Position start = watches ? from : Position::endOf(step);
    if (start > snapshot().position && m_debugger->goTo(start) == StopReason::Cancelled)
        return settle(StopReason::Cancelled);

    StopReason reason = StopReason::Arrived;
    m_isWatching = true;
    while (snapshot().position < Position::endOf(step) && reason != StopReason::Breakpoint && !m_wantsPause) {
        m_debugger->setBreakpoints(stops().breakpoints);
        reason = m_debugger->move({.kind = Motion::Kind::Continue, .stopsAtStepEnd = true});
    }
    m_isWatching = false;
    if (snapshot().position < Position::endOf(step))
        return settle(reason == StopReason::Breakpoint ? reason : StopReason::Paused);
    return backToUncaught(from) ? Halt::Uncaught : Halt::Ended;
}

/// Makes sure that the position is at a node.
Halt Driver::settle(StopReason reason) {
    m_isInterruptible = false;
    m_debugger->setBreakpoints({});
    for (const Direction direction : {Direction::Forward, Direction::Backward}) {
        while (snapshot().kind == EventKind::StepEnded &&
               m_debugger->move({Motion::Kind::Into, direction}) == StopReason::Arrived) {
        }
    }
    m_isInterruptible = true;
    if (snapshot().kind == EventKind::StepEnded)
        return Halt::Ended;
    switch (reason) {
    case StopReason::Arrived: return Halt::Stepped;
    case StopReason::Breakpoint: return Halt::Breakpoint;
    case StopReason::Boundary: return Halt::AtStart;
    default: return Halt::Paused;
    }
}

/// From the end of a step, goes back to the exception that ended it, if that lies after `after`.
bool Driver::backToUncaught(Position after) {
    const int step = snapshot().position.step;
    if (!failsIn(step))
        return false;
    m_isInterruptible = false;
    m_debugger->move({.kind = Motion::Kind::ToEvent, .direction = Direction::Backward, .event = EventKind::Raised});
    const bool isNew =
        snapshot().kind == EventKind::Raised && snapshot().position.step == step && snapshot().position > after;
    if (!isNew)
        m_debugger->goTo(Position::endOf(step));
    m_isInterruptible = true;
    return isNew;
}

bool Driver::mayBreakIn(int step) {
    const debug::Breakpoints breakpoints = stops().breakpoints;
    const StepResult& result = resultOf(step);
    return breakpoints.onRaise || !breakpoints.data.empty() || (breakpoints.onQuirk && !result.quirks.empty()) ||
           std::ranges::any_of(breakpoints.lines, [&](const debug::Breakpoint& line) { return line.step <= step; }) ||
           std::ranges::any_of(result.blocks,
                               [&](const policy::Block& block) { return breakpoints.gates.contains(block.gate); });
}

bool Driver::failsIn(int step) {
    const std::optional<StepError>& error = resultOf(step).error;
    return error && error->cause == StepError::Cause::Exception && stops().onUncaught;
}

void Driver::finishStepsBefore(int step) {
    for (int finished = 1; finished < step; ++finished)
        m_console.finish(finished, resultOf(finished));
}

int Driver::exitCode() const {
    int step = m_debugger->program().stepCount();
    while (step > 1 && resultOf(step).source->text().empty())
        --step;
    return exitCodeOf(resultOf(step).status);
}

} // namespace gatewalk::dap
