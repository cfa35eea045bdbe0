#pragma once

#include "debug/snapshot.h"
#include "syntax/tree.h"

#include <QAbstractItemModel>

namespace gatewalk::gui {

/// A step's syntax tree, with the values of the nodes that have just finished and how often each has run.
class SyntaxTreeModel : public QAbstractItemModel {
    Q_OBJECT

public:
    enum Column { NodeColumn, ValueColumn, HitsColumn, ColumnCount };

    using QAbstractItemModel::QAbstractItemModel;

    const syntax::Tree* tree() const { return m_tree.get(); }
    void setTree(std::shared_ptr<const syntax::Tree> tree);
    /// `hits` is by node number, and may be empty.
    void annotate(std::vector<debug::ExpressionValue> values, std::vector<uint64_t> hits);

    static const syntax::Node* nodeAt(const QModelIndex& index) {
        return static_cast<const syntax::Node*>(index.constInternalPointer());
    }
    QModelIndex indexOf(const syntax::Node* node, int column = 0) const;

    QModelIndex index(int row, int column, const QModelIndex& parent = {}) const override;
    QModelIndex parent(const QModelIndex& child) const override;
    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& /*parent*/ = {}) const override { return ColumnCount; }
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    QString textAt(const QModelIndex& index) const;

    std::shared_ptr<const syntax::Tree> m_tree;
    /// Both by node number.
    std::vector<std::vector<const syntax::Node*>> m_children;
    std::vector<int> m_rows;
    std::vector<debug::ExpressionValue> m_values;
    std::vector<uint64_t> m_hits;
};

} // namespace gatewalk::gui
