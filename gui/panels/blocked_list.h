#pragma once

#include "gui/core/workbench.h"
#include "gui/widgets/views.h"

#include <QSize>

namespace gatewalk::gui {

/// What the open runs were refused and the user's policy could allow, with the risk of each. Choosing one allows it.
class BlockedList : public RowsView {
    Q_OBJECT

public:
    explicit BlockedList(Workbench& workbench);

    QSize sizeHint() const override;

private:
    void refresh();

    Workbench& m_workbench;
};

} // namespace gatewalk::gui
