#pragma once

// The panels that show the current step as a whole.

#include "gui/core/workspace.h"

class QWidget;

namespace gatewalk::gui {

/// The task, the model's reasoning and its raw reply.
QWidget* makeContextPanel(Session& session);
/// What was recorded beside what the replay gives.
QWidget* makeOutputPanel(Session& session);
QWidget* makeToolCallsPanel(Workspace& workspace);
/// The gates that the current node meets, and all blocks of the run.
QWidget* makeGatesPanel(Workspace& workspace);

} // namespace gatewalk::gui
