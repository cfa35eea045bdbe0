#include "debug/execution.h"

#include "debug/motion.h"
#include "runtime/runtime.h"
#include "syntax/node.h"

#include <algorithm>

namespace gatewalk::debug {
namespace {

constexpr size_t kHistory = 8192;
/// Finished expressions are dropped at the next statement, but one comprehension can finish any number of them.
constexpr size_t kMostFinished = 4096;
/// Skimming loses the history, so it starts only when the goal has not come within this many events.
constexpr size_t kEventsBeforeSkimming = 2000;

} // namespace

Position earlierBy(Position position, uint64_t operations, const Program& program) {
    // A step whose first run was cancelled goes on beyond its recorded count.
    const uint64_t reached =
        position.operation == Position::kEnd ? program.step(position.step).result->operations : position.operation;
    return {position.step, reached > operations ? reached - operations : 0};
}

Execution::Execution(Repeater& repeater, Position observedFrom, Traps traps, const std::atomic<bool>& cancelled,
                     const bool* isDisturbed)
    : m_program(repeater.program()), m_observedFrom(observedFrom), m_traps(std::move(traps)), m_cancelled(cancelled),
      m_isDisturbed(isDisturbed), m_repeater(repeater) {}

Execution::~Execution() {
    if (!m_thread.joinable())
        return;
    m_isAbandoned = true;
    if (!m_hasEnded)
        passTurn(Turn::Caller);
    m_thread.join();
}

void Execution::passTurn(Turn mine) {
    std::unique_lock lock(m_mutex);
    m_turn = mine == Turn::Run ? Turn::Caller : Turn::Run;
    if (!m_thread.joinable())
        m_thread = std::thread([this] { runSteps(); });
    m_turnChanged.notify_one();
    m_turnChanged.wait(lock, [&] { return m_turn == mine; });
}

bool Execution::runUntil(Goal goal, std::function<bool(int)> maySkim) {
    m_maySkim = std::move(maySkim);
    m_eventsForGoal = 0;
    m_goal = std::move(goal);
    if (!m_hasEnded)
        passTurn(Turn::Caller);
    return !m_hasEnded;
}

void Execution::inspect(const std::function<void()>& look) {
    m_look = &look;
    passTurn(Turn::Caller);
}

uint64_t Execution::firstObservedIn(int step) const {
    if (step == m_observedFrom.step)
        return m_observedFrom.operation;
    return step < m_observedFrom.step ? Position::kEnd : 0;
}

void Execution::runSteps() {
    m_repeater.startBy(m_observedFrom.step);
    while (m_repeater.nextStep() <= m_program.stepCount() && !m_isAbandoned) {
        const int step = m_repeater.nextStep();
        if (!m_isDisturbed || !*m_isDisturbed)
            m_repeater.offerCheckpoint();
        startStep(step);
        m_isSkimming = false;
        const uint64_t first = firstObservedIn(step);
        if (first > 0)
            m_history.clear();
        // An earlier step is given the observer too, since its functions may hold traps.
        const interpreter::StepResult result = m_repeater.runNext(
            {.observer = static_cast<Observer*>(this), .observeFrom = first, .cancelled = &m_cancelled});
        m_finished.reset();
        if (m_cancelled && result.error && result.error->cause == interpreter::StepError::Cause::Cancelled)
            break;
        if (step >= m_observedFrom.step)
            runtime::enter(m_repeater.interpreter()->runtime(),
                           [&] { happened({.position = Position::endOf(step)}, {}); });
        // The events point into scripts that go with their interpreter.
        if (step < m_program.stepCount() && m_program.step(step + 1).startsAfresh)
            m_history.clear();
    }
    m_history.clear();
    const std::lock_guard lock(m_mutex);
    m_hasEnded = true;
    m_turn = Turn::Caller;
    m_turnChanged.notify_one();
}

void Execution::happened(const Event& event, const EventDetail& detail) {
    if (m_isAbandoned)
        return;
    remember(event, detail.value);
    m_detail = &detail;
    m_isSkimming = false;
    if (!m_goal(event))
        return goOn(event);
    m_event = event;
    pause();
    if (m_isAbandoned && event.kind != EventKind::StepEnded)
        runtime::Runtime::current().stop(runtime::Stop::Reason::Cancelled);
}

void Execution::goOn(const Event& event) {
    ++m_eventsForGoal;
    if (event.kind != EventKind::Entered)
        return;
    if (const uint64_t first = firstObservedIn(event.position.step);
        first > event.position.operation + kObservedOperations) {
        lookAwayUntil(first);
    } else if (m_eventsForGoal > kEventsBeforeSkimming && m_maySkim && m_maySkim(event.position.step)) {
        m_isSkimming = true;
        lookAwayUntil(runtime::Budget::current().operations() + kSkimmedOperations);
    }
}

void Execution::lookAwayUntil(uint64_t operation) {
    m_history.clear();
    if (m_finished)
        (*m_finished)->resize(0);
    runtime::Budget::current().observeFrom(this, operation);
}

bool Execution::isTrap(runtime::Place place) const {
    return std::ranges::any_of(m_traps, [&](const auto& trap) {
        return startsAt({.kind = EventKind::Entered, .place = place}, trap.first, trap.second);
    });
}

void Execution::trapped() {
    if (runtime::Runtime& runtime = runtime::Runtime::current(); m_isSkimming && !runtime.isAside)
        runtime.budget.observeFrom(this, 0);
}

void Execution::pause() {
    for (passTurn(Turn::Run); m_look; passTurn(Turn::Run)) {
        (*m_look)();
        m_look = nullptr;
    }
}

void Execution::remember(const Event& event, runtime::Value value) {
    if (m_history.size() == 2 * kHistory)
        m_history.erase(m_history.begin(), m_history.begin() + kHistory);
    m_history.push_back(event);

    if (event.kind != EventKind::Entered && event.kind != EventKind::Left)
        return;
    if (!m_finished)
        (*m_finished.emplace()).reserve(kMostFinished);
    runtime::Vector<Finished>& finished = **m_finished;
    const bool startsStatement = event.kind == EventKind::Entered && event.place.node->isStatement();
    while (!finished.empty() && finished.back().depth + startsStatement > event.depth)
        finished.pop();
    if (value.isAbsent() || event.place.node->isStatement())
        return;
    if (finished.size() == kMostFinished)
        finished.erase(kMostFinished / 4, kMostFinished / 2);
    finished.push({event.place.node, event.depth, value});
}

std::span<const Finished> Execution::finished() const {
    return m_finished ? (*m_finished)->span() : std::span<const Finished>();
}

} // namespace gatewalk::debug
