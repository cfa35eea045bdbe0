#pragma once

#include "backends/backend.h"
#include "gui/core/workbench.h"

#include <QWidget>

class QComboBox;
class QPushButton;

namespace gatewalk::gui {

class Notice;
class TextView;

/// Runs the current run's code in a back end, on request, and shows each step beside what the interpreter made of it.
class BackendPanel : public QWidget {
    Q_OBJECT

public:
    explicit BackendPanel(Workbench& workbench);

private:
    /// By step number; a turn without code has none.
    using Outcomes = std::map<int, backends::Outcome>;

    const backends::Backend& chosen() const;
    void startOver();
    bool userAgrees();
    void run(bool pullsFirst);
    void showVerdict();
    void showStep();

    Workbench& m_workbench;
    QComboBox* m_choice;
    QPushButton* m_run;
    Notice* m_verdict;
    TextView* m_inside;
    TextView* m_outside;
    Outcomes m_outcomes;
    JobQueue m_jobs;
};

} // namespace gatewalk::gui
