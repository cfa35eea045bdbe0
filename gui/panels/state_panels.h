#pragma once

// The panels that show the program's state at the current position.

#include "gui/core/session.h"

class QWidget;

namespace gatewalk::gui {

QWidget* makeVariablesPanel(Session& session);
QWidget* makeWatchesPanel(Session& session);
QWidget* makeStackPanel(Session& session);
/// Evaluates expressions at the current position, without any effect on the run.
QWidget* makeConsolePanel(Session& session);
QWidget* makeSyntaxPanel(Session& session);
QWidget* makeTimelinePanel(Session& session);

} // namespace gatewalk::gui
