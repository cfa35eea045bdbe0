#pragma once

// What `[transcripts]` in a policy file says about a project's own logs.

#include "formats/readers.h"

namespace gatewalk::formats {

/// Throws ReadError, which names the key.
void validateHints(const Hints& hints);

/// Copies the project's fields to the keys that readers know, and gives its roles their usual names.
void applyOwnNames(Data& record, const Hints& hints);
void applyOwnExecutor(Run& run, const Hints& hints);

} // namespace gatewalk::formats
