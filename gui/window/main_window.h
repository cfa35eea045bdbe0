#pragma once

#include "gui/core/workbench.h"

#include <QMainWindow>

class QActionGroup;
class QComboBox;
class QMimeData;
class QStackedWidget;

namespace gatewalk::gui {

class CodePanel;
class DockLayout;
class Notice;
class ReadPage;
class SurveyPage;

class MainWindow : public QMainWindow {
    Q_OBJECT

public:
    explicit MainWindow(policy::PolicyFlags flags = {});
    ~MainWindow() override;

    /// Asks first if that would lose edits.
    void open(const QString& path);
    Workbench& workbench() { return *m_workbench; }

protected:
    void closeEvent(QCloseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    void addFileMenu();
    void addEditMenu();
    void addViewMenu();
    void addModes(QMenu* menu);
    void addViewpointChooser();
    /// An action that is enabled while a run is open.
    QAction* addRunAction(QMenu* menu, const QString& text, const QKeySequence& keys, const std::function<void()>& run);

    void showOpened();
    void showMode();
    void letModelGoOn();
    void showViewpoint();
    void offerWrites();
    void withdraw(const QString& message);
    void report(Tone tone, const QString& message);

    void paste(const QMimeData* data);
    /// Asks, if any are open.
    bool mayReplaceOpenRuns();
    void saveRecording();
    void exportReport();
    /// False if the user wants to keep what is open.
    bool settleUnsavedWork();

    std::unique_ptr<Workbench> m_workbench;
    Notice* m_message;
    /// What `offerWrites` has put there.
    QString m_offer;
    QStackedWidget* m_pages;
    CodePanel* m_code;
    SurveyPage* m_survey;
    ReadPage* m_reading;
    QToolBar* m_toolBar;
    /// The buttons that only the debugger needs.
    QList<QAction*> m_steppers;
    QActionGroup* m_modes;
    QComboBox* m_viewpoint;
    DockLayout* m_docks = nullptr;
    QAction* m_goOn = nullptr;
    QAction* m_openFile = nullptr;
    QAction* m_openFolder = nullptr;
    QList<QAction*> m_runActions;
};

} // namespace gatewalk::gui
