#pragma once

#include "documents/json_writer.h"
#include "interpreter/interpreter.h"

namespace gatewalk::recording {

/// The members of a run's first line that say how it was set up.
documents::JsonObject setupMembers(const interpreter::Setup& setup);

/// A step's journal as a recording holds it.
documents::JsonText journalJson(const interpreter::Journal& journal);
/// All but the rejection, which needs the code.
interpreter::Journal readJournal(const documents::Data& fields);

} // namespace gatewalk::recording
