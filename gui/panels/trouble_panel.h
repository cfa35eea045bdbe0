#pragma once

#include "gui/core/workbench.h"
#include "gui/widgets/notice.h"

namespace gatewalk::gui {

/// Says in a sentence what went wrong in the run and in the current step, and offers what helps.
class TroublePanel : public QWidget {
    Q_OBJECT

public:
    explicit TroublePanel(Workbench& workbench);

private:
    void describeRun();
    void describeStep();
    std::vector<Notice::Action> actionsFor(const Trouble& trouble);

    Workbench& m_workbench;
    Notice* m_run;
    Notice* m_step;
    int m_describedStep = 0;
};

} // namespace gatewalk::gui
