#pragma once

// What can be said of a recorded run's code without running it.

#include "analysis/diagnostics.h"
#include "transcript/model.h"

namespace gatewalk::findings {

/// `policy`, with the tools and variables that the run's code could use.
policy::Policy withNamesOf(const transcript::Run& run, policy::Policy policy);

/// Softens a diagnostic by what the recording shows. A problem that did not stop the step is no error, and an unknown
/// name may have been a tool's if the log lists no tools.
void weighByRecording(analysis::Diagnostic& diagnostic, const transcript::Run& run, const transcript::Step& step);

} // namespace gatewalk::findings
