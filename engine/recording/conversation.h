#pragma once

// The lines of a recording that say what the model was told and what it said. Replay needs none of them.

#include "documents/json_writer.h"
#include "transcript/model.h"

namespace gatewalk::recording {

/// Each gives the members of a line, to follow its kind and the run's id.
documents::JsonObject aboutMembers(const transcript::Run& run);
documents::JsonObject messageMembers(const transcript::Utterance& utterance, const transcript::ModelUsage& usage);

void readAbout(const documents::Data& line, transcript::Run& run);
/// A reply's line comes after that of its step.
void readMessage(const documents::Data& line, transcript::Run& run);

} // namespace gatewalk::recording
