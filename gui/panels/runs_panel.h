#pragma once

#include "gui/core/workbench.h"
#include "gui/models/run_tree_model.h"

#include <QTimer>
#include <QWidget>

class QComboBox;
class QLineEdit;

namespace gatewalk::gui {

class TreeView;

/// The tree of runs and steps, with search and filters.
class RunsPanel : public QWidget {
    Q_OBJECT

public:
    RunsPanel(Workbench& workbench, RunFilter& filter);

private:
    void applyCriteria();
    void showCriteria();
    void followSession();

    Workbench& m_workbench;
    RunFilter& m_filter;
    RunTreeModel& m_runs;
    QLineEdit* m_search;
    QComboBox* m_badge;

    TreeView* m_tree;
    QTimer m_typingPause;
};

} // namespace gatewalk::gui
