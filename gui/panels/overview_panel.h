#pragma once

#include "gui/models/run_tree_model.h"

#include <QTimer>
#include <QWidget>

namespace gatewalk::gui {

class RowsView;

/// Blocks and quirks across all runs as a bar chart. Choosing a bar filters the tree.
class OverviewPanel : public QWidget {
    Q_OBJECT

public:
    OverviewPanel(const Library& library, RunFilter& filter);

private:
    void refresh();

    const Library& m_library;
    RunFilter& m_filter;
    RowsView* m_chart;
    QTimer m_throttle;
};

} // namespace gatewalk::gui
