#pragma once

#include "gui/core/workbench.h"

namespace gatewalk::gui {

/// Has `gatewalk triage` write its report on what is open, under the policy that is shown. `done` gets the error, or
/// nothing if there was none.
void exportHtmlReport(Workbench& workbench, const QString& path, const std::function<void(const QString&)>& done);

} // namespace gatewalk::gui
