#pragma once

#include "gui/core/workbench.h"
#include "gui/widgets/code_view.h"

#include <QWidget>

namespace gatewalk::gui {

class CodeAssistant;

class FindBar;
class Notice;
class Strip;

/// The code of the current step, with the current node, its values and the breakpoints. It can be edited, and then run
/// on as a branch.
class CodePanel : public QWidget {
    Q_OBJECT

public:
    explicit CodePanel(Workbench& workbench);

    void find();
    void toggleBreakpoint();
    void editCondition();
    /// The selection, or else the expression at the cursor. Empty if there is none.
    QString chosenExpression() const;
    void runToCursor(debug::Direction direction);

    void startEditing();
    void runEdits();
    bool hasUnsavedEdits() const;
    /// Asks first if there are edits. False if the user keeps them.
    bool stopEditing();

private:
    bool isEditing() const;
    void setEditing(bool isEditing);
    void followSession();
    void showProgress();
    void showBreakpoints();
    void showTrail();
    /// What the statements of the code on show have computed so far, but for the one on `busyLine`.
    std::vector<CodeView::Chip> valuesSoFar(uint32_t busyLine) const;
    void setBreakpoint(uint32_t line, const std::optional<std::string>& condition);
    const debug::Breakpoint* breakpointAt(uint32_t line) const;
    void editCondition(uint32_t line);
    void showMenu(QPoint position);

    Workbench& m_workbench;
    Session& m_session;
    Strip* m_title;
    Notice* m_editNotice;
    CodeView* m_code;
    FindBar* m_findBar;
    Strip* m_status;
    CodeAssistant* m_assistant;
    /// What is being edited, which stays on show wherever the position goes.
    RunHandle m_editedRun;
    int m_editedStep = 0;
};

} // namespace gatewalk::gui
