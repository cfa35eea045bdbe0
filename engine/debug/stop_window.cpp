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

void StopWindow::aim(int step, uint64_t operation) {
    m_step = step;
    m_operation = operation;
    m_start = Clock::now();
    m_room.reset();
}

void StopWindow::pass(const Execution& execution, const Event& event) {
    if (!m_room) {
        m_room = std::min<uint64_t>(kMostStops, (Clock::now() - m_start) / kShare / m_timePerStop);
        if (*m_room > 0 || m_stops.size() > kMostStops)
            m_stops.clear();
    }
    if (event.position.step != m_step || event.kind == EventKind::StepEnded || !isNodeStop(event))
        return;
    // Half of the room is for stepping by node, at about one stop for each operation, and half for stepping by
    // statement, at about one for six.
    const bool isStatement = event.kind == EventKind::Entered && event.place.node->isStatement();
    if (event.position.operation + (isStatement ? *m_room * 3 : *m_room / 2) <= m_operation || *m_room == 0 ||
        m_stops.size() > 4 * kMostStops)
        return;
    const Clock::time_point start = Clock::now();
    m_stops[event.position] = {takeSnapshot(execution, event), viewVariables(0)};
    m_timePerStop = (7 * m_timePerStop + (Clock::now() - start)) / 8 + Clock::duration(1);
}

const StopWindow::Stop* StopWindow::find(Position position) const {
    const auto found = m_stops.find(position);
    return found == m_stops.end() ? nullptr : &found->second;
}

} // namespace gatewalk::debug
