#include "gui/models/syntax_tree_model.h"

#include "gui/core/text.h"
#include "gui/core/tone.h"

#include <algorithm>

namespace gatewalk::gui {

void SyntaxTreeModel::setTree(std::shared_ptr<const syntax::Tree> tree) {
    if (tree == m_tree)
        return;
    beginResetModel();
    m_tree = std::move(tree);
    const size_t size = m_tree ? m_tree->nodes().size() : 0;
    m_children.assign(size, {});
    m_rows.assign(size, 0);
    m_values.clear();
    m_hits.clear();
    for (size_t id = 1; id < size; ++id) {
        const syntax::Node* node = m_tree->nodes()[id];
        m_rows[id] = static_cast<int>(m_children[node->parent->id].size());
        m_children[node->parent->id].push_back(node);
    }
    endResetModel();
}

void SyntaxTreeModel::annotate(std::vector<debug::ExpressionValue> values, std::vector<uint64_t> hits) {
    std::swap(m_values, values);
    std::swap(m_hits, hits);
    const auto announce = [this](size_t id, int column) {
        if (id > 0 && id < m_rows.size())
            Q_EMIT dataChanged(indexOf(m_tree->nodes()[id], column), indexOf(m_tree->nodes()[id], column));
    };
    for (const auto* list : {&values, &m_values}) {
        for (const debug::ExpressionValue& value : *list)
            announce(value.node, ValueColumn);
    }
    const size_t changed = hits == m_hits ? 0 : m_rows.size();
    for (size_t id = 0; id < changed; ++id)
        announce(id, HitsColumn);
}

QModelIndex SyntaxTreeModel::indexOf(const syntax::Node* node, int column) const {
    return node && node->parent ? createIndex(m_rows[node->id], column, node) : QModelIndex();
}

QModelIndex SyntaxTreeModel::index(int row, int column, const QModelIndex& parent) const {
    return hasIndex(row, column, parent)
               ? createIndex(row, column, m_children[parent.isValid() ? nodeAt(parent)->id : 0][row])
               : QModelIndex();
}

QModelIndex SyntaxTreeModel::parent(const QModelIndex& child) const {
    return child.isValid() ? indexOf(nodeAt(child)->parent) : QModelIndex();
}

int SyntaxTreeModel::rowCount(const QModelIndex& parent) const {
    return m_tree && parent.column() <= 0
               ? static_cast<int>(m_children[parent.isValid() ? nodeAt(parent)->id : 0].size())
               : 0;
}

QString SyntaxTreeModel::textAt(const QModelIndex& index) const {
    const syntax::Node& node = *nodeAt(index);
    if (index.column() == NodeColumn)
        return toQt(kindName(node.kind)) + "  " + oneLine(m_tree->source().slice(node.range), 40);
    if (index.column() == HitsColumn)
        return node.id < m_hits.size() && m_hits[node.id] > 0 ? count(m_hits[node.id]) : QString();
    const auto found = std::ranges::find(m_values, node.id, &debug::ExpressionValue::node);
    return found == m_values.end() ? QString() : oneLine(found->value);
}

QVariant SyntaxTreeModel::data(const QModelIndex& index, int role) const {
    if (!index.isValid())
        return {};
    switch (role) {
    case Qt::DisplayRole: return textAt(index);
    case Qt::ToolTipRole: return plainToolTip(textAt(index));
    case Qt::ForegroundRole:
        return index.column() == NodeColumn ? QVariant()
                                            : colorOf(index.column() == ValueColumn ? Tone::Accent : Tone::Muted);
    default: return {};
    }
}

QVariant SyntaxTreeModel::headerData(int section, Qt::Orientation orientation, int role) const {
    const QStringList headers = {tr("Node"), tr("Value"), tr("Hits")};
    return orientation == Qt::Horizontal && role == Qt::DisplayRole ? headers.value(section) : QVariant();
}

} // namespace gatewalk::gui
