#pragma once

#include "debug/execution.h"
#include "debug/snapshot.h"

#include <chrono>
#include <map>

namespace gatewalk::debug {

/// What was to be seen at the stops shortly before a position, so that stepping back to them needs no run.
class StopWindow {
public:
    struct Stop {
        Snapshot snapshot;
        /// Of the innermost frame.
        std::vector<ValueView> variables;
    };

    /// A run is about to make its way to this operation of `step`.
    void aim(int step, uint64_t operation);
    /// For each event on that way. The longer the way has taken, the more stops are worth keeping.
    void pass(const Execution& execution, const Event& event);

    /// Null if it was not kept.
    const Stop* find(Position position) const;

private:
    using Clock = std::chrono::steady_clock;

    std::map<Position, Stop> m_stops;
    int m_step = 0;
    uint64_t m_operation = 0;
    Clock::time_point m_start;
    /// How many stops to keep; settled at the first event.
    std::optional<uint64_t> m_room;
    /// As last measured.
    Clock::duration m_timePerStop = std::chrono::microseconds(100);
};

} // namespace gatewalk::debug
