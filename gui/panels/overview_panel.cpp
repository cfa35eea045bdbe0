#include "gui/panels/overview_panel.h"

#include "gui/core/text.h"
#include "gui/widgets/views.h"

#include <QBoxLayout>
#include <QPainter>
#include <QStyledItemDelegate>

#include <algorithm>

namespace gatewalk::gui {
namespace {

class BarDelegate : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        if (option.state & QStyle::State_Selected)
            painter->fillRect(option.rect, option.palette.highlight());
        const int label = option.fontMetrics.horizontalAdvance("00,000");
        const QRect room = option.rect.adjusted(label + 6, 3, -6, -3);
        const int length = std::max(2, qRound(room.width() * index.data(RowsModel::ShareRole).toDouble()));
        painter->fillRect(QRect(room.topLeft(), QSize(length, room.height())),
                          colorOf(static_cast<Tone>(index.data(RowsModel::ToneRole).toInt())));
        painter->setPen(colorOf(Tone::Normal));
        painter->drawText(QRect(option.rect.topLeft(), QSize(label, option.rect.height())),
                          Qt::AlignRight | Qt::AlignVCenter, index.data().toString());
    }
};

} // namespace

OverviewPanel::OverviewPanel(const RunCollection& runs, RunFilter& filter)
    : m_runs(runs), m_filter(filter),
      m_chart(new RowsView({tr("Gate and subject"), tr("Steps")}, tr("Blocks and quirks in all runs"),
                           tr("No step was blocked or met a quirk."))) {
    m_chart->setItemDelegateForColumn(1, new BarDelegate(this));
    setLayout(column({m_chart}));
    setFocusProxy(m_chart);
    connect(&runs, &RunCollection::tallyIsDue, this, &OverviewPanel::refresh);
}

void OverviewPanel::refresh() {
    std::map<Subject, int> tally;
    for (const RunCollection::Item& item : m_runs.items()) {
        if (!item.summary || item.entry->branch != 0)
            continue;
        for (const StepSummary& step : item.summary->steps) {
            for (const Subject& subject : step.subjects)
                ++tally[subject];
        }
    }
    using Bar = std::pair<Subject, int>;
    std::vector<Bar> bars(tally.begin(), tally.end());
    std::ranges::stable_sort(bars, {}, [](const Bar& bar) { return std::pair(bar.first.isQuirk(), -bar.second); });
    const int most = bars.empty() ? 1 : std::ranges::max(bars, {}, &Bar::second).second;
    std::vector<RowsModel::Row> rows;
    for (const auto& [subject, steps] : bars) {
        const auto filter = [this, subject] { m_filter.setCriteria({m_filter.criteria().text, 0, subject}); };
        rows.push_back({{subject.label(), count(steps)},
                        subject.isQuirk() ? Tone::Quirk : Tone::Blocked,
                        filter,
                        {},
                        static_cast<double>(steps) / most});
    }
    m_chart->setRows(std::move(rows));
}

} // namespace gatewalk::gui
