#pragma once

#include "transcript/code_facts.h"
#include "transcript/model.h"

namespace gatewalk::transcript {

/// Whether the recording executor had gates of its own.
bool wasGated(const Run& run);
/// The tools that the run's code could call, apart from `final_answer`.
Names toolsOf(const Run& run);

} // namespace gatewalk::transcript
