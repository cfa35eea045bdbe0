#pragma once

// The window runs a script again at each edit and each step back, which must not call its tools again. So they are
// called in one run, on request, and all later runs take their results from that run's journal.

#include "gui/core/run_entry.h"
#include "tools/hooks.h"

namespace gatewalk::gui {

/// The script with its edits, as a run whose steps hold their journals. Throws if the tools cannot be set up.
transcript::Run runWithLiveTools(const RunEntry& script, const policy::Policy& policy, const tools::Warn& warn,
                                 const tools::Ask& ask, const std::atomic<bool>& cancelled);

} // namespace gatewalk::gui
