#include "gui/models/rows_model.h"

#include "gui/core/text.h"

namespace gatewalk::gui {

RowsModel::RowsModel(QStringList headers, QObject* parent)
    : QAbstractTableModel(parent), m_headers(std::move(headers)) {}

void RowsModel::setRows(std::vector<Row> rows) {
    const int before = rowCount();
    const int after = static_cast<int>(rows.size());
    if (after < before)
        beginRemoveRows({}, after, before - 1);
    else if (after > before)
        beginInsertRows({}, before, after - 1);
    // The rows that stay keep their old contents until the view has heard of the others.
    m_rows.resize(after);
    if (after > before)
        std::copy(rows.begin() + before, rows.end(), m_rows.begin() + before);
    if (after < before)
        endRemoveRows();
    else if (after > before)
        endInsertRows();
    m_rows = std::move(rows);
    if (after > 0)
        Q_EMIT dataChanged(index(0, 0), index(after - 1, columnCount() - 1));
}

void RowsModel::activate(const QModelIndex& index) const {
    // A copy, because it may well replace the rows.
    if (const auto action = index.isValid() ? m_rows[index.row()].activate : nullptr)
        action();
}

int RowsModel::rowCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(m_rows.size());
}

int RowsModel::columnCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(m_headers.size());
}

QVariant RowsModel::data(const QModelIndex& index, int role) const {
    if (!index.isValid())
        return {};
    const Row& row = m_rows[index.row()];
    switch (role) {
    case Qt::DisplayRole: return row.cells.value(index.column());
    case Qt::ToolTipRole: return plainToolTip(row.toolTip.isEmpty() ? row.cells.value(index.column()) : row.toolTip);
    case Qt::ForegroundRole: return row.tone != Tone::Normal && index.column() == 0 ? colorOf(row.tone) : QVariant();
    case ShareRole: return row.share;
    case ToneRole: return static_cast<int>(row.tone);
    default: return {};
    }
}

QVariant RowsModel::headerData(int section, Qt::Orientation orientation, int role) const {
    return orientation == Qt::Horizontal && role == Qt::DisplayRole ? m_headers.value(section) : QVariant();
}

} // namespace gatewalk::gui
