#pragma once

#include "gui/core/workbench.h"

class QMenu;
class QToolBar;

namespace gatewalk::gui {

class CodePanel;

/// Fills the menu and the tool bar with the ways to move. Shift with a key moves backwards.
void addDebugActions(QMenu* menu, QToolBar* toolBar, Workbench& workbench, CodePanel* code);

} // namespace gatewalk::gui
