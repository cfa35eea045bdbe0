#pragma once

#include "findings/triage/triage.h"
#include "gui/core/workbench.h"

#include <QAbstractItemModel>
#include <QModelIndex>
#include <QString>
#include <QVariant>

#include <map>

namespace gatewalk::gui {

/// The open runs as a table, sorted, filtered, and if wanted grouped by file.
class SurveyModel : public QAbstractItemModel {
    Q_OBJECT

public:
    enum Column {
        RunColumn,
        ResultColumn,
        TaskColumn,
        AnswerColumn,
        ExpectedColumn,
        StepsColumn,
        ErrorsColumn,
        ModelColumn,
        TokensColumn,
        TimeColumn,
        NoteColumn,
        ColumnCount
    };
    explicit SurveyModel(Workbench& workbench);

    void setFinding(std::optional<findings::Finding> finding);
    const std::optional<findings::Finding>& finding() const { return m_finding; }
    /// The search goes on in the background.
    void setSearch(const QString& words);
    void setGroupsByFile(bool groupsByFile);
    bool isBusy() const { return m_searcher.isBusy(); }

    int shownCount() const;
    /// Null for the row of a file.
    RunHandle entryAt(const QModelIndex& index) const;
    QModelIndex indexOf(const RunHandle& entry) const;
    /// The first step of the run that has the chosen finding; 0 if none is chosen.
    int stepOfFinding(const QModelIndex& index) const;

    QModelIndex index(int row, int column, const QModelIndex& parent = {}) const override;
    QModelIndex parent(const QModelIndex& child) const override;
    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& /*parent*/ = {}) const override { return ColumnCount; }
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;
    void sort(int column, Qt::SortOrder order) override;

private:
    /// The places of runs in the collection. There is one list for each file, or one for all.
    using Groups = std::vector<std::vector<int>>;

    void arrange();
    void search();
    Groups groupsToShow() const;
    const RunCollection::Item* itemAt(const QModelIndex& index) const;
    QVariant valueOf(const RunCollection::Item& item, int column) const;
    QString summaryOfFile(const std::vector<int>& group) const;

    Workbench& m_workbench;
    std::optional<findings::Finding> m_finding;
    QString m_words;
    /// The runs that have been searched, and whether they hold the words.
    std::map<RunHandle, bool> m_searched;
    bool m_groupsByFile = false;
    int m_sortColumn = RunColumn;
    Qt::SortOrder m_order = Qt::AscendingOrder;
    Groups m_groups{1};
    JobQueue m_searcher;
};

} // namespace gatewalk::gui
