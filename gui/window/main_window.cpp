#include "gui/window/main_window.h"

#include "gui/core/report_export.h"
#include "gui/core/text.h"
#include "gui/panels/code_panel.h"
#include "gui/panels/read_page.h"
#include "gui/panels/survey_page.h"
#include "gui/panels/trouble_panel.h"
#include "gui/widgets/icons.h"
#include "gui/widgets/questions.h"
#include "gui/widgets/views.h"
#include "gui/window/debug_menu.h"
#include "gui/window/dock_layout.h"
#include "gui/window/help_menu.h"
#include "gui/window/model_dialog.h"
#include "gui/window/progress_display.h"
#include "gui/window/start_page.h"
#include "gui/window/theme.h"

#include <QActionGroup>
#include <QBoxLayout>
#include <QClipboard>
#include <QCloseEvent>
#include <QComboBox>
#include <QFileDialog>
#include <QGuiApplication>
#include <QMenuBar>
#include <QMimeData>
#include <QScreen>
#include <QSettings>
#include <QStackedWidget>
#include <QStatusBar>
#include <QToolBar>

namespace gatewalk::gui {
namespace {

constexpr int kMessageMilliseconds = 5000;

} // namespace

MainWindow::MainWindow(policy::PolicyFlags flags)
    : m_workbench(std::make_unique<Workbench>(std::move(flags))), m_message(new Notice(tr("Message"))),
      m_pages(new QStackedWidget), m_code(new CodePanel(*m_workbench)), m_survey(new SurveyPage(*m_workbench)),
      m_reading(new ReadPage(*m_workbench)), m_toolBar(addToolBar(tr("Stepping"))), m_modes(new QActionGroup(this)),
      m_viewpoint(new QComboBox) {
    setWindowTitle(QCoreApplication::applicationName());
    setWindowIcon(applicationIcon());
    setAcceptDrops(true);
    apiKey();
    m_toolBar->setObjectName("stepping");
    m_toolBar->setMovable(false);
    m_toolBar->setIconSize({22, 22});
    m_toolBar->hide();

    addFileMenu();
    addEditMenu();
    addDebugActions(menuBar()->addMenu(tr("&Debug")), m_toolBar, *m_workbench, m_code);
    addViewMenu();
    addHelpMenu(this);
    addViewpointChooser();
    addProgressDisplay(statusBar(), *m_workbench);

    auto* start = new StartPage(m_openFile, m_openFolder);
    connect(start, &StartPage::chosen, this, &MainWindow::open);
    QBoxLayout* work = column({new TroublePanel(*m_workbench)});
    work->addWidget(m_code, 1);
    m_pages->addWidget(start);
    // In the order of the modes.
    for (QWidget* page : std::initializer_list<QWidget*>{m_survey, m_reading, holding(work)})
        m_pages->addWidget(page);
    m_pages->widget(m_pages->count() - 1)->setFocusProxy(m_code);
    QBoxLayout* centre = column({m_message});
    centre->addWidget(m_pages, 1);
    setCentralWidget(holding(centre));
    start->setFocus();

    RunCollection& runs = m_workbench->runs;
    connect(&runs, &RunCollection::wasReset, this, &MainWindow::showOpened);
    connect(&runs, &RunCollection::failed, this, [this](const QString& message) { report(Tone::Error, message); });
    connect(&runs, &RunCollection::warned, this, [this](const QString& message) { report(Tone::Quirk, message); });
    connect(m_workbench.get(), &Workbench::warned, this,
            [this](const QString& message) { report(Tone::Quirk, message); });
    m_workbench->approve = [this](const QString& call) {
        return confirm(this, tr("The script wants to call\n%1").arg(call), tr("Allow the Call"));
    };
    connect(&m_workbench->draft, &PolicyDraft::failed, this,
            [this](const QString& message) { report(Tone::Error, message); });
    connect(m_workbench.get(), &Workbench::modeChanged, this, &MainWindow::showMode);
    connect(&m_workbench->session, &Session::travelled, this, [this] { m_workbench->setMode(Mode::Debug); });
    connect(&m_workbench->session, &Session::remarked, this, [this](const QString& message) {
        report(Tone::Accent, message);
        connect(
            &m_workbench->session, &Session::moved, this, [this, message] { withdraw(message); },
            Qt::SingleShotConnection);
    });
    connect(&m_workbench->draft, &PolicyDraft::changed, this, &MainWindow::showViewpoint);
    connect(&m_workbench->session, &Session::runChanged, this, &MainWindow::showViewpoint);
    connect(&m_workbench->session, &Session::runChanged, this, &MainWindow::offerWrites);
    connect(&m_workbench->session, &Session::said, this,
            [this](const QString& message) { statusBar()->showMessage(message, kMessageMilliseconds); });
    showViewpoint();

    if (!restoreGeometry(QSettings().value("geometry").toByteArray()))
        resize(QSize(1600, 980).boundedTo(screen()->availableSize()));
}

MainWindow::~MainWindow() {
    // The panels refer to the workbench, so they go first. The layout still uses its tab bars and splitters meanwhile.
    QList<QWidget*> parts = findChildren<QWidget*>(Qt::FindDirectChildrenOnly);
    parts.removeIf([](QWidget* part) {
        return part->inherits("QTabBar") || part->objectName() == "qt_qmainwindow_extended_splitter";
    });
    qDeleteAll(parts);
    delete m_docks;
}

QAction* MainWindow::addRunAction(QMenu* menu, const QString& text, const QKeySequence& keys,
                                  const std::function<void()>& run) {
    m_runActions << menu->addAction(text, keys, this, run);
    return m_runActions.last();
}

void MainWindow::addFileMenu() {
    QMenu* menu = menuBar()->addMenu(tr("&File"));
    const auto folder = [] { return QFileInfo(recentFiles().value(0, ".")).path(); };
    m_openFile = menu->addAction(tr("&Open a File…"), QKeySequence::Open, this,
                                 [=, this] { open(QFileDialog::getOpenFileName(this, {}, folder())); });
    m_openFile->setIconText(tr("Open a File"));
    m_openFolder = menu->addAction(tr("Open a &Folder…"), Qt::CTRL | Qt::SHIFT | Qt::Key_O, this,
                                   [=, this] { open(QFileDialog::getExistingDirectory(this, {}, folder())); });
    m_openFolder->setIconText(tr("Open a Folder"));
    QMenu* recent = menu->addMenu(tr("Open &Recent"));
    connect(recent, &QMenu::aboutToShow, this, [this, recent] {
        recent->clear();
        for (const QString& path : recentFiles())
            recent->addAction(plainCaption(path), this, [this, path] { open(path); });
    });
    menu->addAction(tr("Open from the &Clipboard"), QKeySequence::Paste, this, [this] {
        if (mayReplaceOpenRuns())
            paste(QGuiApplication::clipboard()->mimeData());
    });
    menu->addSeparator();
    addRunAction(menu, tr("&Save Policy"), QKeySequence::Save, [this] {
        if (m_workbench->draft.isModified() && m_workbench->draft.save())
            statusBar()->showMessage(tr("Saved %1").arg(m_workbench->draft.path()), kMessageMilliseconds);
    });
    addRunAction(menu, tr("Save Run as Recor&ding…"), Qt::CTRL | Qt::SHIFT | Qt::Key_S, [this] { saveRecording(); });
    addRunAction(menu, tr("&Export HTML Report…"), {}, [this] { exportReport(); });
    menu->addSeparator();
    menu->addAction(tr("&Quit"), Qt::CTRL | Qt::Key_Q, this, &QWidget::close);
}

void MainWindow::addEditMenu() {
    QMenu* menu = menuBar()->addMenu(tr("&Edit"));
    addRunAction(menu, tr("&Undo Policy Edit"), QKeySequence::Undo, [this] { m_workbench->draft.undo(); });
    addRunAction(menu, tr("&Redo Policy Edit"), QKeySequence::Redo, [this] { m_workbench->draft.redo(); });
    menu->addSeparator();
    addRunAction(menu, tr("&Find"), QKeySequence::Find, [this] {
        switch (m_workbench->mode()) {
        case Mode::Survey: return m_survey->find();
        case Mode::Read: return m_reading->find();
        case Mode::Debug: return m_code->find();
        }
    });
    m_code->addAction(addRunAction(menu, tr("&Edit This Step"), Qt::Key_F2, [this] {
        m_workbench->setMode(Mode::Debug);
        m_code->startEditing();
    }));
    addRunAction(menu, tr("Run the Edits as a &Branch"), Qt::CTRL | Qt::Key_Return, [this] { m_code->runEdits(); });
    m_goOn = addRunAction(menu, tr("Let the &Model Go On…"), Qt::CTRL | Qt::Key_M, [this] { letModelGoOn(); });
    m_goOn->setIconText(tr("Let the Model Go On…"));
    addRunAction(menu, tr("Run with &Tools"), Qt::CTRL | Qt::Key_R, [this] {
        if (!m_workbench->canCallTools())
            report(Tone::Quirk, tr("Only a script can call tools, and only those that a trusted policy enables."));
        m_workbench->callTools();
    });
    addRunAction(menu, tr("Branch with the Other &Profile"), Qt::CTRL | Qt::Key_P, [this] {
        const bool isStandard = m_workbench->session.run()->policy().profile == policy::Profile::Standard;
        m_workbench->branchWithProfile(isStandard ? policy::Profile::Smolagents : policy::Profile::Standard);
    });
}

void MainWindow::addViewMenu() {
    QMenu* menu = menuBar()->addMenu(tr("&View"));
    addModes(menu);
    QMenu* themes = menu->addMenu(tr("&Theme"));
    auto* group = new QActionGroup(themes);
    for (const auto& [theme, name] :
         {std::pair(Theme::System, tr("As the &System")), {Theme::Light, tr("&Light")}, {Theme::Dark, tr("&Dark")}}) {
        QAction* action = group->addAction(themes->addAction(name, this, [theme] { applyTheme(theme); }));
        action->setCheckable(true);
        action->setChecked(theme == savedTheme());
    }
    menu->addAction(tr("Zoom &In"), this, [] { applyZoom(savedZoom() + 1); })
        ->setShortcuts({Qt::CTRL | Qt::Key_Plus, Qt::CTRL | Qt::Key_Equal});
    menu->addAction(tr("Zoom &Out"), Qt::CTRL | Qt::Key_Minus, this, [] { applyZoom(savedZoom() - 1); });
    menu->addAction(tr("&Actual Size"), this, [] { applyZoom(0); });
    menu->addSeparator();
    addRunAction(menu, tr("&Code"), Qt::CTRL | Qt::Key_L, [this] {
        m_workbench->setMode(Mode::Debug);
        m_code->setFocus();
    });
    m_docks = new DockLayout(this, *m_workbench, menu);
}

void MainWindow::addModes(QMenu* menu) {
    m_steppers = m_toolBar->actions();
    m_toolBar->clear();
    for (const auto& [mode, name] :
         {std::pair(Mode::Survey, tr("&Survey")), {Mode::Read, tr("R&ead")}, {Mode::Debug, tr("&Debug")}}) {
        const QKeySequence keys(QString("Alt+%1").arg(static_cast<int>(mode) + 1));
        QAction* action =
            m_modes->addAction(menu->addAction(name, keys, this, [this, mode] { m_workbench->setMode(mode); }));
        action->setCheckable(true);
        action->setToolTip(keys.toString(QKeySequence::NativeText));
        m_toolBar->addAction(action);
    }
    m_modes->setEnabled(false);
    m_toolBar->addSeparator();
    menu->addSeparator();
}

void MainWindow::addViewpointChooser() {
    QLabel* label = plainLabel(tr("Showing the run"));
    label->setContentsMargins(8, 0, 6, 0);
    m_viewpoint->setAccessibleName(tr("Policy to show the run under"));
    m_viewpoint->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    m_viewpoint->addItems({tr("as recorded"), {}});
    m_toolBar->addWidget(label);
    m_toolBar->addWidget(m_viewpoint);
    m_toolBar->addWidget(holding(row({nullptr})));
    m_toolBar->addAction(m_goOn);
    connect(m_viewpoint, &QComboBox::activated, this,
            [this](int index) { m_workbench->draft.setAsRecorded(index == 0); });
}

void MainWindow::showOpened() {
    if (const QString path = m_workbench->runs.path(); !path.isEmpty())
        addRecentFile(path);
    for (const policy::PolicyProblem& problem : m_workbench->draft.loaded().problems) {
        if (problem.kind == policy::PolicyProblem::Kind::Danger)
            continue;
        const QString message = tr("%1. See the Policy panel (Ctrl+3).").arg(toQt(problem.describe()));
        report(Tone::Quirk, message);
        // It may no longer hold once the policy has changed, and the panel goes on saying what does.
        connect(
            &m_workbench->draft, &PolicyDraft::changed, this, [this, message] { withdraw(message); },
            Qt::SingleShotConnection);
    }
}

void MainWindow::withdraw(const QString& message) {
    if (m_message->sentence() == message)
        m_message->say(Tone::Normal, {});
}

void MainWindow::showMode() {
    const int mode = static_cast<int>(m_workbench->mode());
    const bool isDebugging = m_workbench->mode() == Mode::Debug;
    // A stack is as wide as its widest page, which would leave the panels no room.
    for (int page = 0; page < m_pages->count(); ++page) {
        const QSizePolicy::Policy policy = page == mode + 1 ? QSizePolicy::Preferred : QSizePolicy::Ignored;
        m_pages->widget(page)->setSizePolicy(policy, policy);
    }
    m_pages->setCurrentIndex(mode + 1);
    m_toolBar->show();
    m_modes->setEnabled(true);
    m_modes->actions()[mode]->setChecked(true);
    for (QAction* stepper : m_steppers)
        m_toolBar->removeAction(stepper);
    if (isDebugging)
        m_toolBar->insertActions(m_toolBar->actions()[m_modes->actions().size() + 1], m_steppers);
    m_docks->setShown(isDebugging);
    m_pages->currentWidget()->setFocus();
    if (isDebugging && !m_workbench->session.run())
        connect(
            &m_workbench->session, &Session::moved, m_code, [this] { m_pages->currentWidget()->setFocus(); },
            Qt::SingleShotConnection);
}

void MainWindow::letModelGoOn() {
    if (m_workbench->session.run()->entry->isScript)
        return report(Tone::Quirk, tr("A script has no conversation for a model to go on with."));
    if (const std::optional<Continuation> wanted = askHowToGoOn(this, *m_workbench))
        m_workbench->letModelGoOn(*wanted);
}

void MainWindow::showViewpoint() {
    const PolicyDraft& draft = m_workbench->draft;
    const OpenRun* run = m_workbench->session.run();
    const bool isScript = run && run->entry->isScript;
    m_viewpoint->setItemText(1, draft.isModified() ? tr("under my policy (unsaved)") : tr("under my policy"));
    m_viewpoint->setCurrentIndex(draft.isAsRecorded() && !isScript ? 0 : 1);
    m_viewpoint->setEnabled(!isScript);
    m_viewpoint->setToolTip(plainToolTip(tr("Your policy is %1").arg(draft.path())));
    for (QAction* action : m_runActions)
        action->setEnabled(run != nullptr);
    if (!run)
        return;
    const QString name = m_workbench->runs.path().isEmpty()
                             ? tr("Clipboard")
                             : QFileInfo(QDir::cleanPath(m_workbench->runs.path())).fileName();
    setWindowTitle(tr("%1, %2 – %3").arg(name, m_viewpoint->currentText(), QCoreApplication::applicationName()));
}

void MainWindow::offerWrites() {
    Session& session = m_workbench->session;
    withdraw(std::exchange(m_offer, {}));
    if (!session.run() || !session.run()->withheld)
        return;
    const OpenRun::Withheld& host = *session.run()->withheld;
    QStringList paths;
    for (const std::string& path : host.write)
        paths << toQt(path);
    m_offer =
        host.jail
            ? tr("The run was kept from writing to %1, since every replay would write again.").arg(paths.join(", "))
            : tr("Libraries ran only in the jail. Outside it they can do all that you can, each time they run.");
    const auto runAgain = [&session] {
        if (session.run())
            session.open(session.run()->entry, session.step(), Purpose::DebuggingWithWrites);
    };
    m_message->say(Tone::Quirk, m_offer, {{host.jail ? tr("Run and Write") : tr("Run Outside the Jail"), runAgain}});
}

void MainWindow::report(Tone tone, const QString& message) {
    m_message->say(tone, message, {{tr("Dismiss"), [this] { m_message->say(Tone::Normal, {}); }}});
}

void MainWindow::open(const QString& path) {
    if (path.isEmpty() || !settleUnsavedWork())
        return;
    m_message->say(Tone::Normal, {});
    m_workbench->runs.open(path);
}

void MainWindow::paste(const QMimeData* data) {
    if (data && data->hasUrls() && data->urls().first().isLocalFile())
        return open(data->urls().first().toLocalFile());
    if (!data || data->text().trimmed().isEmpty())
        return report(Tone::Error, tr("There is no text to open."));
    if (!settleUnsavedWork())
        return;
    m_message->say(Tone::Normal, {});
    m_workbench->runs.openText(data->text());
}

void MainWindow::saveRecording() {
    const QString path =
        QFileDialog::getSaveFileName(this, tr("Save Run as Recording"), "recording.jsonl", tr("Recordings (*.jsonl)"));
    try {
        if (!path.isEmpty())
            m_workbench->saveRecording(path);
    } catch (const std::runtime_error& error) {
        report(Tone::Error, toQt(error.what()));
    }
}

void MainWindow::exportReport() {
    if (m_workbench->runs.path().isEmpty())
        return report(Tone::Error, tr("A report is made from files. Save this run as a recording, and open that."));
    const QString path =
        QFileDialog::getSaveFileName(this, tr("Export HTML Report"), "report.html", tr("Web pages (*.html)"));
    if (path.isEmpty())
        return;
    exportHtmlReport(*m_workbench, path, [this, path](const QString& error) {
        report(error.isEmpty() ? Tone::Good : Tone::Error,
               error.isEmpty() ? tr("The report is in %1.").arg(path) : error);
    });
}

bool MainWindow::mayReplaceOpenRuns() {
    if (m_workbench->runs.items().empty())
        return true;
    const QString path = m_workbench->runs.path();
    const QString open =
        path.isEmpty() ? tr("the text that you pasted before") : QFileInfo(QDir::cleanPath(path)).fileName();
    return confirm(this, tr("Close %1, and open this instead?").arg(open), tr("Open it"));
}

bool MainWindow::settleUnsavedWork() {
    if (!m_code->stopEditing())
        return false;
    if (m_workbench->draft.isModified()) {
        const Unsaved answer = askToSave(this, tr("Save your edits to %1?").arg(m_workbench->draft.path()));
        if (answer == Unsaved::Cancel || (answer == Unsaved::Save && !m_workbench->draft.save()))
            return false;
    }
    return !m_workbench->runs.hasUnsavedBranches() ||
           confirm(this, tr("Some branches have not been saved as recordings."), tr("Discard them"));
}

void MainWindow::closeEvent(QCloseEvent* event) {
    event->setAccepted(settleUnsavedWork());
    m_docks->save();
    QSettings().setValue("geometry", saveGeometry());
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
    if (event->mimeData()->hasUrls() || event->mimeData()->hasText())
        event->acceptProposedAction();
}

void MainWindow::dropEvent(QDropEvent* event) {
    // Text is easily dragged by accident, within the window too.
    if (event->mimeData()->hasUrls() || mayReplaceOpenRuns())
        paste(event->mimeData());
}

} // namespace gatewalk::gui
