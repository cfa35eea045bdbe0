#pragma once

#include "gui/core/tone.h"

#include <QAbstractTableModel>

#include <functional>

namespace gatewalk::gui {

/// A short table that is filled anew at each move, without losing the view's selection or scroll position.
class RowsModel : public QAbstractTableModel {
    Q_OBJECT

public:
    enum Role { ShareRole = Qt::UserRole, ToneRole };

    struct Row {
        QStringList cells;
        /// Of the first cell.
        Tone tone = Tone::Normal;
        /// What a click or Enter does.
        std::function<void()> activate;
        /// In place of the cell's own text.
        QString toolTip;
        /// From 0 to 1, for a bar.
        double share = 0;
    };

    explicit RowsModel(QStringList headers, QObject* parent = nullptr);

    void setRows(std::vector<Row> rows);
    void activate(const QModelIndex& index) const;

    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    QStringList m_headers;
    std::vector<Row> m_rows;
};

} // namespace gatewalk::gui
