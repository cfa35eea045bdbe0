#include "debug/follower.h"

namespace gatewalk::debug {
namespace {

/// The follower gets a new order only after this many operations, which take a millisecond or two, because each order
/// costs a few thread switches.
constexpr uint64_t kStride = 200'000;
/// How long the follower may spend on keeping stops. A step back right after a move has to wait for that.
constexpr auto kKeepingTime = std::chrono::milliseconds(5);
constexpr auto kCancelDelay = std::chrono::milliseconds(10);

} // namespace

Follower::Follower(Repeater& repeater, Position start)
    : m_program(repeater.program()), m_repeater(repeater),
      m_execution(repeater, earlierBy(start, kObservedOperations, m_program), {}, m_isDismissed), m_order{start},
      m_thread([this] { work(); }) {}

Follower::~Follower() {
    {
        const std::lock_guard lock(m_mutex);
        m_isDismissed = true;
    }
    m_changed.notify_all();
    m_thread.join();
}

void Follower::trail(Position position) {
    if (position.step != target().step || position.operation - target().operation >= kStride)
        give({position});
}

void Follower::meetAt(Position position) {
    give({position, true});
}

void Follower::give(Order order) {
    {
        const std::lock_guard lock(m_mutex);
        m_order = order;
        m_hasNewOrder = true;
    }
    m_changed.notify_all();
}

bool Follower::catchUp(const std::atomic<bool>& cancelled) {
    std::unique_lock lock(m_mutex);
    while (!m_changed.wait_for(lock, kCancelDelay, [this] { return m_isLost || (!m_hasNewOrder && !m_isBusy); })) {
        if (cancelled || m_repeater.nextStep() <= m_order.position.step)
            return false;
    }
    return !m_isLost && m_order.isStop && m_reached == m_order.position;
}

void Follower::work() {
    std::unique_lock lock(m_mutex);
    while (!m_isLost) {
        m_changed.wait(lock, [this] { return m_hasNewOrder || m_isDismissed; });
        if (m_isDismissed)
            return;
        const Order order = m_order;
        m_hasNewOrder = false;
        m_isBusy = true;
        lock.unlock();
        const bool hasArrived = carryOut(order);
        lock.lock();
        m_isBusy = false;
        m_isLost = !hasArrived;
        m_changed.notify_all();
    }
}

bool Follower::carryOut(Order order) {
    // The leader may stop just after any position that it has passed. So until it does, the follower stays far enough
    // behind to observe the stretch before that position.
    const Position observedFrom = earlierBy(order.position, kObservedOperations, m_program);
    const Position goal = order.isStop ? order.position : observedFrom;
    if (m_reached && *m_reached >= goal)
        return true;
    m_execution.skipTo(observedFrom);
    m_window.aim(earlierBy(goal, 0, m_program), kKeepingTime);
    const bool hasArrived = m_execution.runUntil([&](const Event& event) {
        if (order.isStop && event.position >= observedFrom)
            m_window.pass(m_execution, event);
        return event.position >= goal;
    });
    m_reached = m_execution.event().position;
    return hasArrived;
}

} // namespace gatewalk::debug
