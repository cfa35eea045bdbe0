#pragma once

#include "gui/core/workbench.h"

class QWidget;

namespace gatewalk::gui {

/// The key for the model's server, which is in no file. The first call takes it out of the environment, so that no
/// plugin or hook inherits it.
QString& apiKey();

/// Asks which model is to go on after the current step, and says what will be sent to it. Nothing if the user cancels.
std::optional<Continuation> askHowToGoOn(QWidget* parent, const Workbench& workbench);

} // namespace gatewalk::gui
