#pragma once

#include "findings/why/why.h"
#include "gui/core/session.h"

#include <QObject>
#include <QString>

namespace gatewalk::gui {

/// The statements that made a value, and the one of them that the user has walked to.
class WhyTrail : public QObject {
    Q_OBJECT

public:
    explicit WhyTrail(Session& session);

    /// About an expression at the present moment.
    void ask(const QString& expression);
    /// About the run's answer, as soon as the run is open.
    void askAboutAnswer();
    /// About what that step printed, gave or raised.
    void askAboutStep(int step) { explain({.step = step}); }
    /// Moves to the statement that last bound or changed the variable.
    void goToWhereSet(const QString& variable);
    void clear();

    bool isBusy() const { return m_jobs.isBusy(); }
    const findings::Explanation& explanation() const { return m_explanation; }
    /// Why there is none; empty if there is, or nothing was asked.
    const QString& failure() const { return m_failure; }
    /// -1 until the user walks.
    int current() const { return m_current; }
    void goTo(int index);
    /// By -1 to an earlier statement, or by 1 to a later one.
    void walk(int stride);

Q_SIGNALS:
    void asked();
    void changed();

private:
    findings::WhyQuery queryAbout(const QString& expression) const;
    void explain(const findings::WhyQuery& query);

    Session& m_session;
    findings::Explanation m_explanation;
    QString m_failure;
    int m_current = -1;
    bool m_awaitsRun = false;
    JobQueue m_jobs;
};

} // namespace gatewalk::gui
