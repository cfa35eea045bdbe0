#include "debug/stop_window.h"

#include "debug/inspection.h"
#include "debug/motion.h"
#include "syntax/node.h"

namespace gatewalk::debug {
namespace {

constexpr uint64_t kMostStops = 400;
/// Keeping stops may add one part in this many to the time of the run.
constexpr int kShare = 5;

} // namespace

void StopWindow::aim(Position target, std::optional<Clock::duration> allowance) {
    m_target = target;
    m_start = Clock::now();
    m_allowance = allowance;
    m_keptOnTheWay = 0;
}

void StopWindow::pass(const Execution& execution, const Event& event) {
    if (!m_allowance)
        m_allowance = (Clock::now() - m_start) / kShare;
    if (event.position.step != m_target.step || event.kind == EventKind::StepEnded || !isNodeStop(event))
        return;
    // Half of the room is for stepping by node, at about one stop for each operation, and half for stepping by
    // statement, at about one for six.
    const uint64_t room = std::min<uint64_t>(kMostStops, *m_allowance / m_timePerStop);
    const bool isStatement = event.kind == EventKind::Entered && event.place.node->isStatement();
    const bool isNear = event.position.operation + (isStatement ? room * 3 : room / 2) > m_target.operation;
    if (isNear && m_keptOnTheWay < 4 * kMostStops && !m_stops.contains(event.position))
        keep(execution, event);
}

void StopWindow::keep(const Execution& execution, const Event& event) {
    const Clock::time_point start = Clock::now();
    m_stops[event.position] = {takeSnapshot(execution, event), viewVariables(0)};
    // A moving average. The sample is capped, since the thread may have been descheduled during this stop.
    m_timePerStop = (3 * m_timePerStop + std::min(Clock::now() - start, 4 * m_timePerStop)) / 4 + Clock::duration(1);
    ++m_keptOnTheWay;
    // Stops after this event are left over from an earlier run, so they are dropped first.
    if (m_stops.size() > 2 * kMostStops)
        m_stops.erase(m_stops.rbegin()->first > event.position ? std::prev(m_stops.end()) : m_stops.begin());
}

const KeptStop* StopWindow::find(Position position) const {
    const auto found = m_stops.find(position);
    return found == m_stops.end() ? nullptr : &found->second;
}

} // namespace gatewalk::debug
