#pragma once

#include "backends/backend.h"

#include <functional>

namespace gatewalk::backends {

/// Calls `run`, which makes a container or a sandbox, and then `remove` whatever came of that. `remove` says why the
/// thing is still there, if it is, and the user is told along with the outcomes or the error.
std::vector<Outcome> runThenRemove(const std::function<std::vector<Outcome>()>& run,
                                   const std::function<std::string()>& remove);

} // namespace gatewalk::backends
