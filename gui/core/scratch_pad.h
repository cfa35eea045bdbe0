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
            post([ask, use](debug::Scratch& scratch, const Worker::Channel& channel) {
                channel.deliver([use, answer = ask(scratch, &channel.cancelled())] { use(answer); });
            });
    }

    bool isBusy() const { return m_worker.isBusy(); }
    void drop();

Q_SIGNALS:
    /// A copy that had been used is gone.
    void dropped();
    void busyChanged();

private:
    void post(std::function<void(debug::Scratch&, const Worker::Channel&)> job);

    Session& m_session;
    /// Only jobs on `m_worker` touch the copy that this points to.
    std::shared_ptr<std::optional<debug::Scratch>> m_copy;
    Worker m_worker;
};

} // namespace gatewalk::gui
