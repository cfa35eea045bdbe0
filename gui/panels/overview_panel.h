#pragma once

#include "gui/models/run_tree_model.h"

#include <QWidget>

namespace gatewalk::gui {

class RowsView;

/// Blocks and quirks across all runs as a bar chart. Choosing a bar filters the tree.
class OverviewPanel : public QWidget {
    Q_OBJECT

public:
    OverviewPanel(const RunCollection& runs, RunFilter& filter);

private:
    void refresh();

    const RunCollection& m_runs;
    RunFilter& m_filter;
    RowsView* m_chart;
};

} // namespace gatewalk::gui
