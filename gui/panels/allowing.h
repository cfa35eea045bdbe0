#pragma once

// Lifting a block, which several panels offer.

#include "gui/core/workbench.h"

class QWidget;

namespace gatewalk::gui {

/// The button's text for a block's fix: "Allow csv".
QString fixLabel(const policy::Block& block);
/// Whether the run is shown as recorded, and the user's own policy has the fix already.
bool isLifted(const Workbench& workbench, const policy::Block& block);
/// Whether the user's own policy has it.
bool hasFix(const Workbench& workbench, const policy::Fix& fix);
/// Applies the block's fix, after a question if that is dangerous.
void allow(Workbench& workbench, const policy::Block& block, QWidget* parent);

} // namespace gatewalk::gui
