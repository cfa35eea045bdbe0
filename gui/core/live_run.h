#pragma once

// The window runs a script again at each edit and each step back, so its tools are called once, on request, and all
// later runs take their results from that one.

#include "gui/core/run_entry.h"
#include "tools/hooks.h"

namespace gatewalk::gui {

/// The script with its edits, as a run whose steps hold their journals. Throws if the tools cannot be set up.
transcript::Run runWithLiveTools(const RunEntry& script, const policy::Policy& policy, const tools::Warn& warn,
                                 const tools::Ask& ask, const std::atomic<bool>& cancelled);

} // namespace gatewalk::gui
