#pragma once

#include "debug/scratch.h"
#include "gui/core/session.h"

#include <QObject>

namespace gatewalk::gui {

/// A scratch copy of the session's present moment, which is made when it is first needed and dropped at the next move.
class ScratchPad : public QObject {
    Q_OBJECT

public:
    explicit ScratchPad(Session& session);

    /// Asks the copy, off the UI thread, and hands the answer to `use` unless the session has moved.
    template <class Ask, class Use>
    void ask(Ask ask, Use use) {
        if (m_session.isSettled())
            post([ask, use](debug::ScratchCopy& scratch, const JobQueue::Channel& channel) {
                channel.deliver([use, answer = ask(scratch, &channel.cancelled())] { use(answer); });
            });
    }

    bool isBusy() const { return m_jobs.isBusy(); }
    void drop();

Q_SIGNALS:
    /// A copy that had been used is gone.
    void dropped();
    void busyChanged();

private:
    void post(std::function<void(debug::ScratchCopy&, const JobQueue::Channel&)> job);

    Session& m_session;
    /// Only jobs on `m_jobs` touch the copy that this points to.
    std::shared_ptr<std::optional<debug::ScratchCopy>> m_copy;
    JobQueue m_jobs;
};

} // namespace gatewalk::gui
