#pragma once

// The panels that only follow the session, and so need no class of their own.

#include "gui/core/workspace.h"

class QWidget;

namespace gatewalk::gui {

QWidget* makeVariablesPanel(Session& session);
QWidget* makeWatchesPanel(Session& session);
/// Evaluates expressions at the current position, without any effect on the run.
QWidget* makeConsolePanel(Session& session);
QWidget* makeStackPanel(Session& session);
QWidget* makeSyntaxPanel(Session& session);
QWidget* makeTimelinePanel(Session& session);
/// The task, the model's reasoning and its raw reply.
QWidget* makeContextPanel(Session& session);
/// What was recorded beside what the replay gives.
QWidget* makeOutputPanel(Session& session);
QWidget* makeToolCallsPanel(Workspace& workspace);
/// The gates that the current node meets, and all blocks of the run.
QWidget* makeGatesPanel(Workspace& workspace);

} // namespace gatewalk::gui
