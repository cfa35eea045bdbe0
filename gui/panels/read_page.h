#pragma once

#include "gui/core/workbench.h"

#include <QEvent>
#include <QSet>
#include <QShowEvent>
#include <QString>
#include <QUrl>
#include <QWidget>

class QLineEdit;
class QMenu;
class QTextBrowser;

namespace gatewalk::gui {

class Notice;
class Strip;

/// The current run's whole conversation, alone or beside another run's.
class ReadPage : public QWidget {
    Q_OBJECT

public:
    explicit ReadPage(Workbench& workbench);

    void find();

protected:
    void showEvent(QShowEvent* event) override;
    void changeEvent(QEvent* event) override;

private:
    std::vector<RunHandle> sides() const;
    void startOver();
    /// Keeps the place on the page.
    void rewrite();
    /// Says how the two runs differ, and gives the step where they part; 0 if they do not.
    int describePair();
    void scrollTo(int step);
    void offerComparisons(QMenu& menu);
    void follow(const QUrl& link);
    void goToNeighbour(int stride);

    Workbench& m_workbench;
    Strip* m_title;
    Notice* m_comparison;
    QTextBrowser* m_page;
    QLineEdit* m_search;
    QSet<QString> m_unfolded;
    bool m_isStale = true;
    int m_parting = 0;
};

} // namespace gatewalk::gui
