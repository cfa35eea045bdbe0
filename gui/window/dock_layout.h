#pragma once

#include "gui/core/workbench.h"

class QDockWidget;
class QMainWindow;
class QMenu;

namespace gatewalk::gui {

/// The panels around the code: where they are by default, and where the user has put them.
class DockLayout : public QObject {
    Q_OBJECT

public:
    /// Lists the panels in `menu`, each with a key that brings it forward.
    DockLayout(QMainWindow* window, Workbench& workbench, QMenu* menu);

    /// They are for debugging, and make way for the other pages.
    void setShown(bool isShown);
    void save();

private:
    QDockWidget* add(const char* name, const QString& title, QWidget* content);
    void bringForward(QDockWidget* dock);
    void arrange();

    QMainWindow* m_window;
    Workbench& m_workbench;
    QMenu* m_menu;
    std::map<std::string, QDockWidget*> m_docks;
    bool m_isShown = false;
    bool m_isArranged = false;
};

} // namespace gatewalk::gui
