#pragma once

#include "gui/core/workspace.h"
#include "gui/widgets/notice.h"

namespace gatewalk::gui {

/// Says in a sentence what went wrong in the run and in the current step, and offers what helps.
class FindingsPanel : public QWidget {
    Q_OBJECT

public:
    explicit FindingsPanel(Workspace& workspace);

private:
    void describeRun();
    void describeStep();
    std::vector<Notice::Action> actionsFor(const Finding& finding);

    Workspace& m_workspace;
    Notice* m_run;
    Notice* m_step;
    int m_describedStep = 0;
};

} // namespace gatewalk::gui
