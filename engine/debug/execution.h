#pragma once

#include "debug/event.h"
#include "debug/repeater.h"
#include "runtime/vector.h"

#include <condition_variable>
#include <mutex>
#include <thread>

namespace gatewalk::debug {

/// How many operations before a target are observed, which is how far back the values and the history there reach.
constexpr uint64_t kObservedOperations = 4096;
/// To *skim* is to run at full speed, and report only the statements on breakpoint lines. A skimming run still asks its
/// goal after this many operations, so that the user can pause it.
constexpr uint64_t kSkimmedOperations = 50'000;

/// Never before the start of the step.
Position earlierBy(Position position, uint64_t operations, const Program& program);

/// An expression that has its value.
struct Finished {
    const syntax::Node* node;
    uint32_t depth;
    runtime::Value value;
};

/// One run of a recorded program, on a thread of its own, which pauses by blocking inside the observer. It and its
/// caller take turns, so nothing that they share needs a lock.
class Execution : private EventListener {
public:
    /// Says whether to pause at an event. It is called on the run's thread.
    using Goal = std::function<bool(const Event&)>;

    /// The lines with breakpoints, as pairs of a step and a line.
    using Traps = std::vector<std::pair<int, uint32_t>>;

    /// It runs at full speed, and reports nothing, up to `observedFrom`. Setting `cancelled` ends it.
    /// It has `repeater` to itself while it lives, and leaves no checkpoint there once `isDisturbed` is set.
    Execution(Repeater& repeater, Position observedFrom, Traps traps, const std::atomic<bool>& cancelled,
              const bool* isDisturbed = nullptr);
    ~Execution() override;

    /// Runs to the next event that `goal` accepts. False if the program ended, or was cancelled, before that.
    /// In the steps that `maySkim` accepts, the goal is sure to be asked only about the statements on the lines of
    /// `traps` and the end, and now and then about another. The code runs at full speed in between.
    bool runUntil(Goal goal, std::function<bool(int)> maySkim = {});
    /// The next `runUntil` goes at full speed up to about here, if that lies far ahead.
    void skipTo(Position position) { m_observedFrom = std::max(m_observedFrom, position); }
    const Traps& traps() const { return m_traps; }
    /// Runs `look` on the paused thread, inside its runtime.
    void inspect(const std::function<void()>& look);

    /// These four describe where the run is paused. Use `detail` and `finished` only inside `inspect` or a goal.
    const Event& event() const { return m_event; }
    /// The latest events, oldest first, without a gap up to the current one.
    const std::vector<Event>& history() const { return m_history; }
    const EventDetail& detail() const { return *m_detail; }
    /// What the statements under way have evaluated so far, oldest first.
    std::span<const Finished> finished() const;

private:
    enum class Turn : uint8_t { Caller, Run };

    uint64_t firstObservedIn(int step) const;
    void runSteps();
    void happened(const Event& event, const EventDetail& detail) override;
    bool isTrap(runtime::Place place) const override;
    void trapped() override;
    void goOn(const Event& event);
    void lookAwayUntil(uint64_t operation);
    void remember(const Event& event, runtime::Value value);
    void pause();
    /// Hands the turn to the other side, and waits to get it back.
    void passTurn(Turn mine);

    const Program& m_program;
    Position m_observedFrom;
    const Traps m_traps;
    const std::atomic<bool>& m_cancelled;
    const bool* m_isDisturbed;
    Repeater& m_repeater;
    std::optional<runtime::Root<runtime::Vector<Finished>>> m_finished;

    Goal m_goal;
    std::function<bool(int)> m_maySkim;
    size_t m_eventsForGoal = 0;
    bool m_isSkimming = false;
    const std::function<void()>* m_look = nullptr;
    Event m_event;
    const EventDetail* m_detail = nullptr;
    std::vector<Event> m_history;
    bool m_isAbandoned = false;
    bool m_hasEnded = false;

    std::mutex m_mutex;
    std::condition_variable m_turnChanged;
    Turn m_turn = Turn::Caller;
    std::thread m_thread;
};

} // namespace gatewalk::debug
