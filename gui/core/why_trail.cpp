#include "gui/core/why_trail.h"

#include "gui/core/text.h"

namespace gatewalk::gui {

WhyTrail::WhyTrail(Session& session) : m_session(session) {
    connect(&session, &Session::wantedChanged, this, [this] { m_awaitsRun = false; });
    connect(&session, &Session::runChanged, this, [this] {
        clear();
        if (m_session.run() && std::exchange(m_awaitsRun, false))
            explain({});
    });
    connect(&m_jobs, &JobQueue::busyChanged, this, &WhyTrail::changed);
    connect(&m_jobs, &JobQueue::failed, this, [this](const QString& message) {
        m_failure = message.left(1).toUpper() + message.mid(1) + '.';
        Q_EMIT changed();
    });
}

findings::WhyQuery WhyTrail::queryAbout(const QString& expression) const {
    const debug::Position position = m_session.snapshot().position;
    return {expression.toStdString(), position.step,
            position.operation != debug::Position::kEnd ? std::optional(position) : std::nullopt, m_session.frame()};
}

void WhyTrail::ask(const QString& expression) {
    if (m_session.isSettled())
        explain(queryAbout(expression));
}

void WhyTrail::askAboutAnswer() {
    m_awaitsRun = !m_session.isSettled();
    if (!m_awaitsRun)
        explain({});
}

void WhyTrail::explain(const findings::WhyQuery& query) {
    clear();
    Q_EMIT asked();
    m_jobs.post([this, query, run = m_session.sharedRun()](const JobQueue::Channel& channel) {
        channel.deliver([this, query, explanation = findings::explain(*run->entry->run, run->replayed, query)] {
            m_explanation = explanation;
            Q_EMIT changed();
            // The debugger may be in quite another step.
            if (query.expression.empty())
                walk(-1);
        });
    });
}

void WhyTrail::goToWhereSet(const QString& variable) {
    if (!m_session.isSettled())
        return;
    findings::WhyQuery query = queryAbout(variable);
    query.position = m_session.snapshot().position;
    m_jobs.post([this, query, variable, run = m_session.sharedRun()](const JobQueue::Channel& channel) {
        channel.deliver([this, variable, found = findings::whereSet(*run->entry->run, run->replayed, query)] {
            if (found)
                m_session.showStatement(found->position, found->step, found->line);
            else
                Q_EMIT m_session.said(tr("No statement of this run set %1.").arg(variable));
        });
    });
}

void WhyTrail::clear() {
    m_jobs.cancelAll();
    m_explanation = {};
    m_failure.clear();
    m_current = -1;
    Q_EMIT changed();
}

void WhyTrail::goTo(int index) {
    if (index < 0 || index >= std::ssize(m_explanation.contributions))
        return;
    m_current = index;
    const findings::Contribution& target = m_explanation.contributions[index];
    if (target.line != 0)
        m_session.showStatement(target.position, target.step, target.line);
    else
        m_session.showStep(target.step);
    Q_EMIT changed();
}

void WhyTrail::walk(int stride) {
    goTo(m_current < 0 && stride < 0 ? static_cast<int>(m_explanation.contributions.size()) - 1 : m_current + stride);
}

} // namespace gatewalk::gui
