#pragma once

#include "debug/execution.h"
#include "debug/snapshot.h"

#include <chrono>
#include <map>

namespace gatewalk::debug {

struct KeptStop {
    Snapshot snapshot;
    /// Of the innermost frame.
    std::vector<ValueView> variables;
};

/// What was to be seen at the stops shortly before a position, so that stepping back to them needs no run.
class StopWindow {
public:
    using Clock = std::chrono::steady_clock;

    /// Call it before a run sets out for `target`. The run may spend `allowance` on keeping stops. By default that is a
    /// share of the time that it takes to reach the first observed event, since a slow rerun is worth more to avoid.
    void aim(Position target, std::optional<Clock::duration> allowance = {});
    /// Call it for each event on the way to the target.
    void pass(const Execution& execution, const Event& event);

    /// Null if it was not kept.
    const KeptStop* find(Position position) const;

private:
    void keep(const Execution& execution, const Event& event);

    std::map<Position, KeptStop> m_stops;
    Position m_target;
    Clock::time_point m_start;
    std::optional<Clock::duration> m_allowance;
    uint64_t m_keptOnTheWay = 0;
    /// As last measured.
    Clock::duration m_timePerStop = std::chrono::microseconds(100);
};

} // namespace gatewalk::debug
