#pragma once

#include "debug/execution.h"
#include "debug/stop_window.h"

namespace gatewalk::debug {

/// A second run, on another core, that trails the debugger's own run (the *leader*). The leader does not know where it
/// will stop, so it keeps no snapshots on the way. The follower is told where the leader stopped, and keeps the stops
/// just before that place, for the first steps back.
///
/// The debugger's caller and the leader's thread take turns, and either may call it. The positions that it is given
/// never go back.
class Follower {
public:
    /// It has `repeater` to itself while it lives.
    Follower(Repeater& repeater, Position start);
    ~Follower();

    /// The leader has passed an event here. Cheap enough to call for each one.
    void trail(Position position);
    /// The leader has stopped at an event here.
    void meetAt(Position position);
    /// The position in the latest order that it was given.
    Position target() const { return m_order.position; }

    /// Waits until it is where the leader stopped. False if it was cancelled first, cannot get there,
    /// or is so far behind that going back to a checkpoint is quicker.
    bool catchUp(const std::atomic<bool>& cancelled);
    /// These two are valid from a successful `catchUp` until the leader moves.
    const std::vector<Event>& history() const { return m_execution.history(); }
    const StopWindow& window() const { return m_window; }

private:
    struct Order {
        Position position;
        bool isStop = false;
    };

    void give(Order order);
    void work();
    bool carryOut(Order order);

    const Program& m_program;
    const Repeater& m_repeater;
    std::atomic<bool> m_isDismissed = false;
    Execution m_execution;
    StopWindow m_window;
    std::optional<Position> m_reached;

    /// Guards the next four. Only the latest order counts.
    std::mutex m_mutex;
    Order m_order;
    bool m_hasNewOrder = false;
    bool m_isBusy = false;
    bool m_isLost = false;
    std::condition_variable m_changed;
    std::thread m_thread;
};

} // namespace gatewalk::debug
