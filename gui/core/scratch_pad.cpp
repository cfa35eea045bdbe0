#include "gui/core/scratch_pad.h"
#include "replay/rerun.h"

namespace gatewalk::gui {

ScratchPad::ScratchPad(Session& session) : m_session(session) {
    connect(&session, &Session::moved, this, &ScratchPad::drop);
    connect(&m_jobs, &JobQueue::busyChanged, this, &ScratchPad::busyChanged);
    connect(&m_jobs, &JobQueue::failed, &session, &Session::said);
}

void ScratchPad::drop() {
    if (!m_copy)
        return;
    m_jobs.cancelAll();
    // The copy is destroyed off the UI thread, as ending its CPython process takes a moment.
    m_jobs.post([copy = std::exchange(m_copy, nullptr)](const JobQueue::Channel&) { copy->reset(); });
    Q_EMIT dropped();
}

void ScratchPad::post(std::function<void(debug::ScratchCopy&, const JobQueue::Channel&)> job) {
    if (!m_copy)
        m_copy = std::make_shared<std::optional<debug::ScratchCopy>>();
    m_jobs.post([job = std::move(job), copy = m_copy, run = m_session.sharedRun(),
                 position = m_session.snapshot().position,
                 frame = m_session.frame()](const JobQueue::Channel& channel) {
        if (!*copy) {
            debug::Program program = run->program;
            program.setup = replay::withoutWrites(program.setup);
            copy->emplace(program, position, frame, &channel.cancelled());
        }
        job(**copy, channel);
    });
}

} // namespace gatewalk::gui
