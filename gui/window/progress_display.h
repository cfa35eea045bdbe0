#pragma once

class QStatusBar;

namespace gatewalk::gui {

class Workspace;

/// Says what is being done in the background, with a button that cancels it.
void addProgressDisplay(QStatusBar* statusBar, Workspace& workspace);

} // namespace gatewalk::gui
