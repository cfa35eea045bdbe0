#include "gui/panels/runs_panel.h"

#include "gui/core/text.h"
#include "gui/widgets/views.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QLineEdit>
#include <QPainter>
#include <QStyledItemDelegate>

#include <algorithm>

namespace gatewalk::gui {
namespace {

/// A step's badges as named pills after its text, and a run's as dots.
class BadgeDelegate : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& /*index*/) const override {
        return {100, option.fontMetrics.height() + 9};
    }

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        const bool isRun = !index.parent().isValid();
        const unsigned badges = index.data(RunTreeModel::BadgesRole).toUInt();
        QFont small = option.font;
        small.setPointSizeF(small.pointSizeF() * 0.85);
        const QFontMetrics metrics(small);

        painter->save();
        painter->setRenderHint(QPainter::Antialiasing);
        if (option.state & QStyle::State_Selected)
            painter->fillRect(option.rect, option.palette.highlight());
        painter->setFont(small);
        QRectF room = option.rect.adjusted(3, 0, -4, 0);
        for (auto badge = kBadges.rbegin(); badge != kBadges.rend(); ++badge) {
            if (!(badges & *badge))
                continue;
            const bool isNamed = !isRun && room.width() > option.rect.width() * 0.6;
            const QSizeF size = isNamed
                                    ? QSizeF(metrics.horizontalAdvance(badgeName(*badge)) + 10, metrics.height() + 2)
                                    : QSizeF(8, 8);
            const QRectF pill({room.right() - size.width(), room.center().y() - size.height() / 2}, size);
            painter->setPen(Qt::NoPen);
            painter->setBrush(isNamed ? tintOf(badgeTone(*badge)) : colorOf(badgeTone(*badge)));
            painter->drawRoundedRect(pill, size.height() / 2, size.height() / 2);
            painter->setPen(colorOf(badgeTone(*badge)));
            painter->drawText(pill, Qt::AlignCenter, isNamed ? badgeName(*badge) : QString());
            room.setRight(pill.left() - 3);
        }
        QFont font = option.font;
        font.setBold(isRun);
        painter->setFont(font);
        painter->setPen(colorOf(Tone::Normal));
        painter->drawText(
            room, Qt::AlignVCenter,
            QFontMetrics(font).elidedText(index.data().toString(), Qt::ElideRight, static_cast<int>(room.width())));
        painter->restore();
    }
};

} // namespace

RunsPanel::RunsPanel(Workbench& workbench, RunFilter& filter)
    : m_workbench(workbench), m_filter(filter), m_runs(*static_cast<RunTreeModel*>(filter.sourceModel())),
      m_search(new QLineEdit), m_badge(new QComboBox),
      m_tree(new TreeView(&filter, tr("Runs and steps"), tr("No step matches."))) {
    m_search->setAccessibleName(tr("Search runs"));
    m_search->setPlaceholderText(tr("Search"));
    m_search->setClearButtonEnabled(true);
    m_badge->setAccessibleName(tr("Filter steps"));
    m_badge->addItem(tr("all steps"), 0);
    for (const Badge badge : kBadges)
        m_badge->addItem(badgeName(badge), badge);
    m_tree->setHeaderHidden(true);
    m_tree->setItemDelegate(new BadgeDelegate(this));
    setLayout(column({holding(row({m_search, m_badge}, 4)), m_tree}));
    setFocusProxy(m_tree);

    m_typingPause.setSingleShot(true);
    m_typingPause.setInterval(200);
    connect(m_search, &QLineEdit::textChanged, &m_typingPause, qOverload<>(&QTimer::start));
    connect(&m_typingPause, &QTimer::timeout, this, &RunsPanel::applyCriteria);
    connect(m_badge, &QComboBox::currentIndexChanged, this, &RunsPanel::applyCriteria);
    connect(&filter, &RunFilter::criteriaChanged, this, &RunsPanel::showCriteria);
    connect(&workbench.session, &Session::moved, this, &RunsPanel::followSession);
    connect(&workbench.runs, &RunCollection::wasReset, this, [this] {
        m_search->clear();
        m_badge->setCurrentIndex(0);
        m_filter.setCriteria({});
    });

    const auto open = [this](const QModelIndex& index) {
        const QModelIndex source = m_filter.mapToSource(index);
        if (source.isValid())
            m_workbench.show(m_runs.itemAt(source).entry, RunTreeModel::stepAt(source));
    };
    connect(m_tree, &TreeView::chosen, this, open);
    connect(m_tree, &TreeView::browsed, this, open);
}

void RunsPanel::applyCriteria() {
    m_filter.setCriteria({m_search->text(), m_badge->currentData().toUInt()});
}

void RunsPanel::showCriteria() {
    constexpr int kMostExpanded = 300;
    const RunFilter::Criteria criteria = m_filter.criteria();
    for (int row = 0; row < std::min(m_filter.rowCount(), kMostExpanded); ++row)
        m_tree->setExpanded(m_filter.index(row, 0), !criteria.isEmpty());
    followSession();
}

void RunsPanel::followSession() {
    const Session& session = m_workbench.session;
    if (!session.isSettled())
        return;
    const QModelIndex step = m_filter.mapFromSource(m_runs.indexOf(session.run()->entry, session.step()));
    m_tree->expand(step.parent());
    // Someone who is browsing the runs by keyboard stays on the run's own row.
    if (!m_tree->hasFocus() || !step.isValid() || m_tree->currentIndex() != step.parent())
        m_tree->setCurrentIndex(step);
}

} // namespace gatewalk::gui
