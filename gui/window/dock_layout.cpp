#include "gui/window/dock_layout.h"

#include "gui/panels/backend_panel.h"
#include "gui/panels/console_panel.h"
#include "gui/panels/panels.h"
#include "gui/panels/policy_panel.h"
#include "gui/panels/runs_panel.h"
#include "gui/widgets/views.h"

#include <QDockWidget>
#include <QMainWindow>
#include <QMenu>
#include <QSettings>

#include <utility>

namespace gatewalk::gui {
namespace {

/// Raised when the set of panels changes, so that an old layout is not restored.
constexpr int kLayoutVersion = 2;

} // namespace

DockLayout::DockLayout(QMainWindow* window, Workbench& workbench, QMenu* menu)
    : QObject(window), m_window(window), m_workbench(workbench), m_menu(menu) {
    Session& session = workbench.session;
    auto* filter = new RunFilter(new RunTreeModel(workbench.runs, this));
    add("runs", tr("Runs"), new RunsPanel(workbench, *filter));
    QDockWidget* why = add("why", tr("Why"), makeWhyPanel(workbench.why));
    add("policy", tr("Policy"), new PolicyPanel(workbench));
    add("variables", tr("Variables"), makeVariablesPanel(workbench));
    add("watches", tr("Watches"), makeWatchesPanel(workbench));
    add("syntax", tr("Syntax"), makeSyntaxPanel(session));
    add("gates", tr("Gates"), makeGatesPanel(workbench));
    add("output", tr("Output"), makeOutputPanel(session));
    add("console", tr("Console"), new ConsolePanel(workbench.console));
    add("tools", tr("Tool calls"), makeToolCallsPanel(workbench));
    add("stack", tr("Call stack"), makeStackPanel(session));
    add("context", tr("Context"), makeContextPanel(session));
    add("backend", tr("Back end"), new BackendPanel(workbench));
    add("timeline", tr("Timeline"), makeTimelinePanel(session));
    connect(&workbench.why, &WhyTrail::asked, this, [this, why] { bringForward(why); });
    connect(window, &QMainWindow::tabifiedDockWidgetActivated, this,
            [](QDockWidget* dock) { dock->widget()->setFocus(); });

    window->setDockOptions(QMainWindow::AllowNestedDocks | QMainWindow::AllowTabbedDocks);
    window->setCorner(Qt::BottomLeftCorner, Qt::LeftDockWidgetArea);
    window->setCorner(Qt::BottomRightCorner, Qt::RightDockWidgetArea);
    menu->addSeparator();
    connect(menu->addAction(tr("&Reset Layout")), &QAction::triggered, this, [this] {
        if (m_isShown)
            arrange();
    });
}

QDockWidget* DockLayout::add(const char* name, const QString& title, QWidget* content) {
    auto* dock = new QDockWidget(title, m_window);
    dock->setObjectName(name);
    dock->setWidget(content);
    // A bare title is calmer than one with buttons. It still drags, and its menu hides panels.
    QLabel* heading = boldLabel(title);
    heading->setContentsMargins(6, 3, 6, 3);
    dock->setTitleBarWidget(heading);
    dock->hide();
    m_docks[name] = dock;
    QAction* action = m_menu->addAction(title);
    if (m_docks.size() <= 10)
        action->setShortcut(QKeySequence(QString("Ctrl+%1").arg(m_docks.size() % 10)));
    connect(action, &QAction::triggered, this, [this, dock] { bringForward(dock); });
    return dock;
}

void DockLayout::bringForward(QDockWidget* dock) {
    if (m_workbench.runs.items().empty())
        return;
    m_workbench.setMode(Mode::Debug);
    dock->show();
    dock->raise();
    dock->widget()->setFocus();
}

void DockLayout::arrange() {
    const auto group = [this](Qt::DockWidgetArea area, std::initializer_list<const char*> names) {
        QDockWidget* first = m_docks[*names.begin()];
        for (const char* name : names) {
            QDockWidget* dock = m_docks[name];
            dock->setFloating(false);
            if (dock == first)
                m_window->addDockWidget(area, dock, Qt::Vertical);
            else
                m_window->tabifyDockWidget(first, dock);
            dock->show();
        }
        first->raise();
        return first;
    };
    QDockWidget* runs = group(Qt::LeftDockWidgetArea, {"runs"});
    QDockWidget* gates = group(Qt::LeftDockWidgetArea, {"gates", "stack", "context"});
    QDockWidget* variables = group(Qt::RightDockWidgetArea, {"variables", "why", "watches", "policy", "syntax"});
    QDockWidget* timeline = group(Qt::BottomDockWidgetArea, {"timeline"});
    QDockWidget* output = group(Qt::BottomDockWidgetArea, {"output", "tools", "console", "backend"});
    // These are a key away.
    for (const char* name : {"context", "syntax", "backend"})
        m_docks[name]->hide();
    const int width = m_window->width();
    const int height = m_window->height();
    m_window->resizeDocks({runs, variables}, {width * 21 / 100, width * 28 / 100}, Qt::Horizontal);
    m_window->resizeDocks({runs, gates, timeline, output}, {height / 2, height * 3 / 10, 90, height / 5}, Qt::Vertical);
}

void DockLayout::setShown(bool isShown) {
    if (isShown == m_isShown)
        return;
    save();
    m_isShown = isShown;
    if (!isShown) {
        for (const auto& [name, dock] : m_docks)
            dock->hide();
        return;
    }
    if (!std::exchange(m_isArranged, true))
        arrange();
    m_window->restoreState(QSettings().value("layout").toByteArray(), kLayoutVersion);
}

void DockLayout::save() {
    if (m_isShown)
        QSettings().setValue("layout", m_window->saveState(kLayoutVersion));
}

} // namespace gatewalk::gui
