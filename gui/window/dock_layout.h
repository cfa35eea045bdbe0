#pragma once

#include "gui/core/workspace.h"

class QDockWidget;
class QMainWindow;
class QMenu;

namespace gatewalk::gui {

/// The panels around the code: where they are by default, and where the user has put them.
class DockLayout : public QObject {
    Q_OBJECT

public:
    /// Lists the panels in `menu`, each with a key that brings it forward.
    DockLayout(QMainWindow* window, Workspace& workspace, QMenu* menu);

    /// The panels are hidden until this is called, while the start page is up.
    void show();
    void save();

private:
    QDockWidget* add(const char* name, const QString& title, QWidget* content);
    void arrange();

    QMainWindow* m_window;
    QMenu* m_menu;
    std::map<std::string, QDockWidget*> m_docks;
    bool m_isShown = false;
};

} // namespace gatewalk::gui
