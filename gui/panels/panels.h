#pragma once

// The panels that only follow the session, and so need no class of their own.

#include "gui/core/workbench.h"

class QWidget;

namespace gatewalk::gui {

QWidget* makeVariablesPanel(Workbench& workbench);
QWidget* makeWatchesPanel(Workbench& workbench);
/// Opens a window with all of the value, as it is at the present moment.
void viewValue(Workbench& workbench, QWidget* parent, const QString& name, const debug::ValuePath& path);
/// The statements that made a value.
QWidget* makeWhyPanel(WhyTrail& trail);
QWidget* makeStackPanel(Session& session);
QWidget* makeSyntaxPanel(Session& session);
QWidget* makeTimelinePanel(Session& session);
/// The task, the model's reasoning and its raw reply.
QWidget* makeContextPanel(Session& session);
/// What was recorded beside what the replay gives.
QWidget* makeOutputPanel(Session& session);
QWidget* makeToolCallsPanel(Workbench& workbench);
/// The gates that the current node meets, and all blocks of the run.
QWidget* makeGatesPanel(Workbench& workbench);

} // namespace gatewalk::gui
