#pragma once

#include <QWidget>

namespace gatewalk::gui {

class RowsView;

QStringList recentFiles();
void addRecentFile(const QString& path);

/// What the window shows while nothing is open: examples, recent files, and the ways to open something.
class StartPage : public QWidget {
    Q_OBJECT

public:
    StartPage(QAction* openFile, QAction* openFolder);

Q_SIGNALS:
    void chosen(const QString& path);

protected:
    void showEvent(QShowEvent* event) override;

private:
    RowsView* m_recent;
};

} // namespace gatewalk::gui
