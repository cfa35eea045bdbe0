#include "gui/widgets/value_pane.h"

#include "gui/core/text.h"
#include "gui/widgets/picture.h"

#include <QHeaderView>
#include <QTableWidget>

namespace gatewalk::gui {

ValuePane::ValuePane() : m_table(new QTableWidget), m_picture(new Picture) {
    m_table->setAccessibleName(tr("The first rows and columns of the variable"));
    m_table->setEditTriggers(QAbstractItemView::NoEditTriggers);
    m_table->setAlternatingRowColors(true);
    m_table->setWordWrap(false);
    m_table->verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 4);
    m_picture->setAccessibleName(tr("Picture of the variable"));
    addWidget(m_table);
    addWidget(m_picture);
}

void ValuePane::showValue(const debug::ValueView& view) {
    setVisible(!view.table.empty() || !view.picture.empty());
    if (std::exchange(m_shown, view) == view)
        return;
    m_picture->setPng(view.picture);
    fillTable();
    setCurrentWidget(view.picture.empty() ? static_cast<QWidget*>(m_table) : m_picture);
}

void ValuePane::fillTable() {
    const auto& rows = m_shown.table;
    m_table->clear();
    m_table->setRowCount(std::max(0, static_cast<int>(rows.size()) - 1));
    m_table->setColumnCount(rows.empty() ? 0 : std::max(0, static_cast<int>(rows[0].size()) - 1));
    for (int row = 0; row < static_cast<int>(rows.size()); ++row) {
        const int width = std::min(static_cast<int>(rows[row].size()), m_table->columnCount() + 1);
        for (int column = row == 0 ? 1 : 0; column < width; ++column) {
            auto* item = new QTableWidgetItem(toQt(rows[row][column]));
            if (row == 0)
                m_table->setHorizontalHeaderItem(column - 1, item);
            else if (column == 0)
                m_table->setVerticalHeaderItem(row - 1, item);
            else
                m_table->setItem(row - 1, column - 1, item);
        }
    }
    m_table->resizeColumnsToContents();
}

} // namespace gatewalk::gui
