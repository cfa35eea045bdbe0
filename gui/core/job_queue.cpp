#include "gui/core/job_queue.h"

namespace gatewalk::gui {

void JobQueue::Channel::deliver(std::function<void()> use) const {
    QMetaObject::invokeMethod(
        m_owner,
        [cancelled = m_cancelled, use = std::move(use)] {
            if (!*cancelled)
                use();
        },
        Qt::QueuedConnection);
}

JobQueue::JobQueue(QObject* parent) : QObject(parent), m_thread([this] { work(); }) {}

JobQueue::~JobQueue() {
    cancelAll();
    {
        const std::lock_guard lock(m_mutex);
        m_isClosing = true;
    }
    m_wakeUp.notify_one();
    m_thread.join();
}

void JobQueue::post(Job job, const void* topic) {
    for (const Ticket& ticket : m_unfinished) {
        if (topic && ticket.topic == topic)
            *ticket.channel.m_cancelled = true;
    }
    m_unfinished.push_back({topic, Channel(this)});
    {
        const std::lock_guard lock(m_mutex);
        m_queue.emplace_back(std::move(job), m_unfinished.back().channel);
    }
    m_wakeUp.notify_one();
    if (m_unfinished.size() == 1)
        Q_EMIT busyChanged();
}

void JobQueue::cancelAll() {
    for (const Ticket& ticket : m_unfinished)
        *ticket.channel.m_cancelled = true;
}

void JobQueue::work() {
    for (std::unique_lock lock(m_mutex);; lock.lock()) {
        m_wakeUp.wait(lock, [this] { return m_isClosing || !m_queue.empty(); });
        if (m_isClosing)
            return;
        const auto [job, channel] = std::move(m_queue.front());
        m_queue.pop_front();
        lock.unlock();
        try {
            if (!channel.cancelled())
                job(channel);
        } catch (const std::exception& error) {
            channel.deliver([this, message = QString::fromUtf8(error.what())] { Q_EMIT failed(message); });
        }
        QMetaObject::invokeMethod(this, &JobQueue::finishOldest, Qt::QueuedConnection);
    }
}

void JobQueue::finishOldest() {
    m_unfinished.pop_front();
    if (m_unfinished.empty())
        Q_EMIT busyChanged();
}

} // namespace gatewalk::gui
