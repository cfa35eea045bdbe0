#pragma once

#include <QObject>

#include <atomic>
#include <condition_variable>
#include <deque>
#include <functional>
#include <memory>
#include <mutex>
#include <thread>

namespace gatewalk::gui {

/// Does jobs one after another on a thread of its own, so that the window never waits. Use it from the UI thread.
class JobQueue : public QObject {
    Q_OBJECT

public:
    /// What a job sees of the UI thread.
    class Channel {
    public:
        explicit Channel(JobQueue* queue) : m_owner(queue) {}

        const std::atomic<bool>& cancelled() const { return *m_cancelled; }
        /// Runs `use` on the UI thread, unless the job has been cancelled by then.
        void deliver(std::function<void()> use) const;

    private:
        friend class JobQueue;
        JobQueue* m_owner;
        std::shared_ptr<std::atomic<bool>> m_cancelled = std::make_shared<std::atomic<bool>>(false);
    };
    using Job = std::function<void(const Channel&)>;

    explicit JobQueue(QObject* parent = nullptr);
    ~JobQueue() override;

    /// A job with a `topic` cancels any earlier one on the same topic, whose result would be stale.
    void post(Job job, const void* topic = nullptr);
    void cancelAll();
    bool isBusy() const { return !m_unfinished.empty(); }

Q_SIGNALS:
    void busyChanged();
    /// A job threw.
    void failed(const QString& message);

private:
    struct Ticket {
        const void* topic;
        Channel channel;
    };

    void work();
    void finishOldest();

    /// The UI thread's list of the jobs whose deliveries may still come.
    std::deque<Ticket> m_unfinished;
    std::mutex m_mutex;
    std::condition_variable m_wakeUp;
    /// These two are guarded by the mutex.
    std::deque<std::pair<Job, Channel>> m_queue;
    bool m_isClosing = false;
    std::thread m_thread;
};

} // namespace gatewalk::gui
