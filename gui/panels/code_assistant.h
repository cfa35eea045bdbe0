#pragma once

#include "gui/core/code_help.h"
#include "gui/core/workbench.h"

class QCompleter;
class QMenu;

namespace gatewalk::gui {

class CodeView;

/// Gives a code view the language server's diagnostics, quick fixes and completion, and values on hovering.
class CodeAssistant : public QObject {
    Q_OBJECT

public:
    CodeAssistant(Workbench& workbench, CodeView* code);

    /// Checks the view's text as the code of this step, and again whenever it changes.
    void check(int step);
    /// Those for the problems at the cursor.
    void addFixes(QMenu& menu);

Q_SIGNALS:
    /// A fix is about to change the code.
    void wantsToEdit();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void diagnose();
    void complete();
    void explain(uint32_t offset, QPoint position);

    Workbench& m_workbench;
    CodeView* m_code;
    QCompleter* m_completer;
    int m_step = 0;
    /// What the diagnostics are of, or will be.
    std::optional<std::string> m_checkedText;
    std::vector<analysis::Diagnostic> m_diagnostics;
    uint32_t m_completionStart = 0;
    JobQueue m_jobs;
};

} // namespace gatewalk::gui
