#pragma once

#include "debug/program.h"
#include "transcript/replay/replay.h"

namespace gatewalk::transcript {

/// The replay as a program that needs no first run. The steps keep their numbers: a turn without code is an empty one.
debug::Program programOf(const ReplayedRun& run);

} // namespace gatewalk::transcript
