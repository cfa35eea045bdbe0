#pragma once

// How a recording spells what a step did with files.

#include "documents/json_writer.h"
#include "workspace/request.h"

namespace gatewalk::recording {

/// Null if it did nothing.
documents::JsonText filesJson(const workspace::FileJournal& journal);
workspace::FileJournal readFiles(const documents::Data& fields);

} // namespace gatewalk::recording
