#include "gui/models/survey_model.h"

#include "gui/core/text.h"
#include "gui/core/text_search.h"
#include "gui/models/sort_key.h"

#include <QDir>
#include <QFileInfo>
#include <QModelIndex>
#include <QVariant>

#include <algorithm>

namespace gatewalk::gui {

namespace {

using findings::Grade;

const findings::Incident* incidentOf(const RunCollection::Item& item, const findings::Finding& finding) {
    if (!item.summary)
        return nullptr;
    const auto& incidents = item.summary->graded.examination.incidents;
    const auto found =
        std::ranges::find_if(incidents, [&](const findings::Incident& each) { return finding.covers(each); });
    return found != incidents.end() ? &*found : nullptr;
}

} // namespace

SurveyModel::SurveyModel(Workbench& workbench) : m_workbench(workbench) {
    const RunCollection& runs = workbench.runs;
    const auto start = [this] { beginResetModel(); };
    const auto finish = [this] {
        m_groups = groupsToShow();
        endResetModel();
    };
    connect(&runs, &RunCollection::aboutToReset, this, start);
    connect(&runs, &RunCollection::wasReset, this, finish);
    connect(&runs, &RunCollection::aboutToChange, this, start);
    connect(&runs, &RunCollection::changed, this, finish);
    // A branch moves the runs after it. Those that are read join the table at the next tally.
    connect(&runs, &RunCollection::inserted, this, [this](int first, int last) {
        for (std::vector<int>& group : m_groups) {
            for (int& place : group)
                place += place >= first ? last - first + 1 : 0;
        }
    });
    connect(&runs, &RunCollection::tallyIsDue, this, [this] {
        search();
        arrange();
    });
    connect(&workbench.annotations, &Annotations::changed, this, &SurveyModel::arrange);
}

void SurveyModel::setFinding(std::optional<findings::Finding> finding) {
    m_finding = std::move(finding);
    arrange();
}

void SurveyModel::setSearch(const QString& words) {
    m_words = words;
    m_searcher.cancelAll();
    m_searched.clear();
    if (words.isEmpty())
        arrange();
    search();
}

void SurveyModel::search() {
    std::vector<RunHandle> unsearched;
    for (const RunCollection::Item& item : m_workbench.runs.items()) {
        if (!m_words.isEmpty() && m_searched.try_emplace(item.entry, false).second)
            unsearched.push_back(item.entry);
    }
    if (unsearched.empty())
        return;
    m_searcher.post([this, unsearched, words = m_words](const JobQueue::Channel& channel) {
        const TextSearch search(words);
        std::vector<RunHandle> found;
        std::ranges::copy_if(unsearched, std::back_inserter(found), [&](const RunHandle& entry) {
            return !channel.cancelled() &&
                   (QFileInfo(entry->file).fileName().contains(words, Qt::CaseInsensitive) || search.isIn(*entry->run));
        });
        channel.deliver([this, found] {
            for (const RunHandle& entry : found)
                m_searched[entry] = true;
            arrange();
        });
    });
}

void SurveyModel::setGroupsByFile(bool groupsByFile) {
    beginResetModel();
    m_groupsByFile = groupsByFile;
    m_groups = groupsToShow();
    endResetModel();
}

void SurveyModel::sort(int column, Qt::SortOrder order) {
    m_sortColumn = column;
    m_order = order;
    arrange();
}

SurveyModel::Groups SurveyModel::groupsToShow() const {
    const auto& items = m_workbench.runs.items();
    std::vector<std::pair<SortKey, int>> rows;
    for (int place = 0; place < std::ssize(items); ++place) {
        const RunCollection::Item& item = items[place];
        const auto searched = m_searched.find(item.entry);
        const bool isFound = m_words.isEmpty() || (searched != m_searched.end() && searched->second) ||
                             m_workbench.annotations.of(*item.entry).note.contains(m_words, Qt::CaseInsensitive);
        if (isFound && (!m_finding || incidentOf(item, *m_finding)))
            rows.emplace_back(SortKey(m_sortColumn <= RunColumn ? place : valueOf(item, m_sortColumn)), place);
    }
    std::ranges::stable_sort(
        rows, [this](const auto& one, const auto& other) { return one.first.precedes(other.first, m_order); });
    std::map<QString, std::vector<int>> byFile;
    for (const auto& [key, place] : rows)
        byFile[m_groupsByFile ? items[place].entry->file : QString()].push_back(place);
    Groups groups;
    for (auto& [file, places] : byFile)
        groups.push_back(std::move(places));
    groups.resize(m_groupsByFile ? groups.size() : 1);
    return groups;
}

void SurveyModel::arrange() {
    Groups groups = groupsToShow();
    if (groups != m_groups) {
        beginResetModel();
        m_groups = std::move(groups);
        return endResetModel();
    }
    if (rowCount() > 0)
        Q_EMIT dataChanged(index(0, 0), index(rowCount() - 1, ColumnCount - 1));
}

int SurveyModel::shownCount() const {
    size_t total = 0;
    for (const std::vector<int>& group : m_groups)
        total += group.size();
    return static_cast<int>(total);
}

/// The id of a run's index is one more than its group, and that of a file's is 0.
const RunCollection::Item* SurveyModel::itemAt(const QModelIndex& index) const {
    return index.internalId() == 0 ? nullptr : &m_workbench.runs.items()[m_groups[index.internalId() - 1][index.row()]];
}

RunHandle SurveyModel::entryAt(const QModelIndex& index) const {
    return itemAt(index) ? itemAt(index)->entry : nullptr;
}

QModelIndex SurveyModel::indexOf(const RunHandle& entry) const {
    const int place = m_workbench.runs.indexOf(entry);
    for (size_t group = 0; group < m_groups.size(); ++group) {
        if (const auto found = std::ranges::find(m_groups[group], place); found != m_groups[group].end())
            return createIndex(static_cast<int>(found - m_groups[group].begin()), 0, group + 1);
    }
    return {};
}

int SurveyModel::stepOfFinding(const QModelIndex& index) const {
    const findings::Incident* incident = m_finding && itemAt(index) ? incidentOf(*itemAt(index), *m_finding) : nullptr;
    return incident ? incident->step : 0;
}

QModelIndex SurveyModel::index(int row, int column, const QModelIndex& parent) const {
    return hasIndex(row, column, parent) ? createIndex(row, column, !m_groupsByFile ? 1 : parent.row() + 1)
                                         : QModelIndex();
}

QModelIndex SurveyModel::parent(const QModelIndex& child) const {
    return m_groupsByFile && child.internalId() != 0 ? createIndex(static_cast<int>(child.internalId() - 1), 0)
                                                     : QModelIndex();
}

int SurveyModel::rowCount(const QModelIndex& parent) const {
    if (!parent.isValid())
        return static_cast<int>(m_groupsByFile ? m_groups.size() : m_groups[0].size());
    return parent.internalId() == 0 && parent.column() == 0 ? static_cast<int>(m_groups[parent.row()].size()) : 0;
}

QVariant SurveyModel::valueOf(const RunCollection::Item& item, int column) const {
    const transcript::Run& run = *item.entry->run;
    const findings::Examination* found = item.summary ? &item.summary->graded.examination : nullptr;
    const auto orNothing = [](const auto& number) {
        return number ? QVariant(static_cast<double>(*number)) : QVariant();
    };
    switch (column) {
    case RunColumn:
        // In a folder of files with one run each, the number says nothing.
        return !m_groupsByFile &&
                       m_workbench.runs.items().front().entry->file != m_workbench.runs.items().back().entry->file
                   ? QVariant(QFileInfo(item.entry->file).completeBaseName() +
                              (run.number > 1 ? QString(" %1").arg(run.number) : ""))
                   : run.number;
    case ResultColumn: return found && found->grade != Grade::Unjudged ? toQt(gradeName(found->grade)) : QString();
    case TaskColumn: return (run.caller || item.entry->branch != 0 ? "↳ " : "") + item.entry->title();
    case AnswerColumn: return oneLine((found ? found->answer : run.answer).value_or(""));
    case ExpectedColumn: return oneLine(run.expectedAnswer.value_or(""));
    case StepsColumn: return static_cast<int>(run.steps.size());
    case ErrorsColumn: return found ? static_cast<int>(found->failedSteps) : QVariant();
    case ModelColumn: return oneLine(run.usage.model);
    case TokensColumn: return orNothing(run.usage.tokens());
    case TimeColumn: return orNothing(run.seconds);
    default: return m_workbench.annotations.of(*item.entry).note;
    }
}

QString SurveyModel::summaryOfFile(const std::vector<int>& group) const {
    const auto& items = m_workbench.runs.items();
    const auto failed = std::ranges::count_if(group, [&](int place) {
        return items[place].summary && hasFailed(items[place].summary->graded.examination.grade);
    });
    const QDir opened(m_workbench.runs.path());
    const QString& file = items[group[0]].entry->file;
    return tr("%1: %2 of %3 failed")
        .arg(opened.exists() ? opened.relativeFilePath(QFileInfo(file).absoluteFilePath()) : QFileInfo(file).fileName(),
             count(failed), count(group.size()));
}

QVariant SurveyModel::data(const QModelIndex& index, int role) const {
    const RunCollection::Item* item = itemAt(index);
    if (!item)
        return index.isValid() && index.column() == 0 && role == Qt::DisplayRole ? summaryOfFile(m_groups[index.row()])
                                                                                 : QVariant();
    const int column = index.column();
    switch (role) {
    case Qt::DisplayRole: {
        const QVariant value = valueOf(*item, column);
        return value.isNull()           ? value
               : column == TimeColumn   ? tr("%1 s").arg(value.toDouble(), 0, 'f', 1)
               : column == TokensColumn ? count(value.toULongLong())
                                        : value;
    }
    case Qt::ToolTipRole:
        return plainToolTip(column == RunColumn    ? item->entry->file
                            : column == TaskColumn ? toQt(item->entry->run->task)
                                                   : valueOf(*item, column).toString());
    case Qt::ForegroundRole:
        return column == ResultColumn && item->summary ? colorOf(toneOf(item->summary->graded.examination.grade))
               : column == RunColumn                   ? colorOf(Tone::Muted)
                                                       : QVariant();
    case Qt::TextAlignmentRole: return headerData(column, Qt::Horizontal, role);
    default: return {};
    }
}

QVariant SurveyModel::headerData(int section, Qt::Orientation orientation, int role) const {
    const QStringList headers = {tr("Run"),    tr("Result"), tr("Task"),   tr("Answer"), tr("Expected"), tr("Steps"),
                                 tr("Errors"), tr("Model"),  tr("Tokens"), tr("Time"),   tr("Note")};
    if (role == Qt::TextAlignmentRole) {
        const bool isNumber =
            section == StepsColumn || section == ErrorsColumn || section == TokensColumn || section == TimeColumn;
        return static_cast<int>((isNumber ? Qt::AlignRight : Qt::AlignLeft) | Qt::AlignVCenter);
    }
    return orientation == Qt::Horizontal && role == Qt::DisplayRole ? headers.value(section) : QVariant();
}

} // namespace gatewalk::gui
