#include "gui/window/progress_display.h"

#include "gui/core/text.h"
#include "gui/core/workbench.h"
#include "gui/widgets/views.h"

#include <QProgressBar>
#include <QStatusBar>
#include <QTimer>
#include <QToolButton>

namespace gatewalk::gui {
namespace {

/// Most moves are over before anyone could see a bar.
constexpr int kMoveDelayMilliseconds = 300;

QString activityOf(const Workbench& workbench) {
    const int total = static_cast<int>(workbench.runs.items().size());
    if (workbench.isCallingTools())
        return workbench.liveActivity();
    if (workbench.runs.isLoading())
        return Words::tr("Reading: %1 runs so far").arg(count(total));
    if (workbench.runs.replayedCount() < total)
        return Words::tr("Replayed %1 of %2 runs").arg(count(workbench.runs.replayedCount()), count(total));
    return total > 1 ? Words::tr("%1 runs").arg(count(total)) : QString();
}

} // namespace

void addProgressDisplay(QStatusBar* statusBar, Workbench& workbench) {
    QLabel* activity = plainLabel();
    auto* bar = new QProgressBar;
    bar->setAccessibleName(Words::tr("Progress"));
    bar->setFixedSize(160, statusBar->fontMetrics().height() - 2);
    bar->setTextVisible(false);
    auto* cancel = new QToolButton;
    cancel->setText(Words::tr("Cancel"));
    cancel->setAutoRaise(true);
    for (QWidget* widget : std::initializer_list<QWidget*>{activity, bar, cancel})
        statusBar->addPermanentWidget(widget);
    statusBar->setMinimumHeight(cancel->sizeHint().height() + 6);

    const auto refresh = [activity, bar, cancel, &workbench] {
        const RunCollection& runs = workbench.runs;
        const int total = static_cast<int>(runs.items().size());
        const bool isBusy =
            runs.isBusy() || workbench.session.isBusy() || workbench.isCallingTools() || workbench.console.isBusy();
        bar->setVisible(isBusy);
        cancel->setVisible(isBusy);
        bar->setRange(0, runs.isBusy() && !runs.isLoading() && total > 1 ? total : 0);
        bar->setValue(runs.replayedCount());
        activity->setText(activityOf(workbench));
    };
    QObject::connect(cancel, &QToolButton::clicked, &workbench, [&workbench] {
        workbench.cancelCalls();
        workbench.console.drop();
        workbench.runs.cancel();
        workbench.session.pause();
    });
    QObject::connect(&workbench.runs, &RunCollection::progressed, bar, refresh);
    QObject::connect(&workbench, &Workbench::callingChanged, bar, refresh);
    QObject::connect(&workbench.console, &ScratchPad::busyChanged, bar,
                     [bar, refresh] { QTimer::singleShot(kMoveDelayMilliseconds, bar, refresh); });
    QObject::connect(&workbench.session, &Session::busyChanged, bar, [bar, refresh, &workbench] {
        QTimer::singleShot(workbench.session.isBusy() ? kMoveDelayMilliseconds : 0, bar, refresh);
    });
    refresh();
}

} // namespace gatewalk::gui
