#pragma once

#include "recording/recording.h"
#include "replay/replay.h"

namespace gatewalk::replay {

/// Appends what `replayed` made of `run` to the recording at `path`. Throws `files::FileError`.
void recordReplay(const std::string& path, const Run& run, const ReplayedRun& replayed);
/// Writes the replayed steps and the conversation to a recording that is already open.
void recordSteps(recording::Recorder& recorder, const Run& run, const ReplayedRun& replayed);

} // namespace gatewalk::replay
