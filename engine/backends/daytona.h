#pragma once

#include "backends/backend.h"

namespace gatewalk::backends {

/// A new sandbox at Daytona, which is deleted whatever happens. The key, from DAYTONA_API_KEY, is in no message.
std::vector<Outcome> runDaytona(const Job& job);

} // namespace gatewalk::backends
