#pragma once

class QStatusBar;

namespace gatewalk::gui {

class Workbench;

/// Says what is being done in the background, with a button that cancels it.
void addProgressDisplay(QStatusBar* statusBar, Workbench& workbench);

} // namespace gatewalk::gui
