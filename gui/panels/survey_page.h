#pragma once

#include "gui/models/survey_model.h"

#include <QModelIndex>
#include <QTimer>
#include <QWidget>

class QLabel;
class QLineEdit;

namespace gatewalk::gui {

class FindingsList;
class Notice;
class TreeView;

/// The findings beside a table of the runs. Choosing a finding filters the table, and choosing a run then goes to
/// where it happened.
class SurveyPage : public QWidget {
    Q_OBJECT

public:
    explicit SurveyPage(Workbench& workbench);

    void find();

private:
    void setUpTable();
    QWidget* makeControls();
    QWidget* makeFooter();
    void applyFinding();
    void restoreView();
    void hideEmptyColumns();
    void open(const QModelIndex& index);
    void compare();

    Workbench& m_workbench;
    SurveyModel* m_model;
    FindingsList* m_findings;
    Notice* m_fix;
    QLineEdit* m_search;
    QLabel* m_count;
    TreeView* m_table;
    QTimer m_typingPause;
    int m_scrolled = 0;
};

} // namespace gatewalk::gui
