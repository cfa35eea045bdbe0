#pragma once

// Lifting a block, which several panels offer.

#include "gui/core/workspace.h"

class QWidget;

namespace gatewalk::gui {

/// The button's text for a block's fix: "Allow csv".
QString fixLabel(const policy::Block& block);
/// Applies the block's fix, after a question if that is dangerous.
void allow(Workspace& workspace, const policy::Block& block, QWidget* parent);

} // namespace gatewalk::gui
