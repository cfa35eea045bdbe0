#include "gui/panels/blocked_list.h"

#include "gui/core/text.h"
#include "gui/panels/allowing.h"

#include <QHeaderView>
#include <QSize>
#include <QSizePolicy>

#include <algorithm>

namespace gatewalk::gui {

BlockedList::BlockedList(Workbench& workbench)
    : RowsView({tr("Blocked"), tr("Runs"), tr("Risk")}, tr("What was blocked"),
               tr("Nothing is blocked that a setting could allow.")),
      m_workbench(workbench) {
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
    viewport()->setCursor(Qt::PointingHandCursor);
    connect(&workbench.runs, &RunCollection::tallyIsDue, this, &BlockedList::refresh);
    connect(&workbench.draft, &PolicyDraft::changed, this, &BlockedList::refresh);
}

QSize BlockedList::sizeHint() const {
    constexpr int kMostRows = 5;
    return {200, header()->sizeHint().height() +
                     std::clamp(model()->rowCount(), 2, kMostRows) * (fontMetrics().height() + 4) + 4};
}

void BlockedList::refresh() {
    using Refusal = std::pair<const policy::Block*, std::set<const RunEntry*>>;
    std::map<std::string, Refusal> byFix;
    for (const RunCollection::Item& item : m_workbench.runs.items()) {
        for (size_t step = 0; item.summary && step < item.summary->steps.size(); ++step) {
            for (const policy::Block& block : item.summary->steps[step].blocks) {
                if (block.fix)
                    byFix.try_emplace(block.fix->describe(), Refusal(&block, {}))
                        .first->second.second.insert(item.entry.get());
            }
        }
    }
    std::vector<Refusal> refusals;
    for (auto& [fix, refusal] : byFix) {
        if (!hasFix(m_workbench, *refusal.first->fix))
            refusals.push_back(std::move(refusal));
    }
    std::ranges::stable_sort(refusals, std::greater(), [](const Refusal& each) { return each.second.size(); });
    std::vector<RowsModel::Row> rows;
    for (const auto& [block, runs] : refusals) {
        const QString risk = !block->warning.empty()       ? "⚠ " + toQt(block->warning)
                             : !block->fix->admits.empty() ? toQt(block->fix->admits)
                                                           : tr("None known");
        rows.push_back({{fixLabel(*block), count(runs.size()), risk},
                        block->warning.empty() ? Tone::Accent : Tone::Error,
                        [this, block = *block] { allow(m_workbench, block, this); },
                        tr("Click to %1.\n%2").arg(toQt(block->fix->describe()), risk)});
    }
    setRows(std::move(rows));
    updateGeometry();
}

} // namespace gatewalk::gui
