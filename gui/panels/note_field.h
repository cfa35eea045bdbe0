#pragma once

#include "gui/core/workbench.h"

class QLineEdit;

namespace gatewalk::gui {

/// The user's note on the current run. It is kept as it is typed.
QLineEdit* makeNoteField(Workbench& workbench);

} // namespace gatewalk::gui
