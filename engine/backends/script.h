#pragma once

#include "backends/backend.h"

namespace gatewalk::backends {

/// A Python process in the jail. A step runs only if the policy allows each import that it spells out.
std::vector<Outcome> runScript(const Job& job);
/// The same, with Sage's names and through its preparser.
std::vector<Outcome> runSage(const Job& job);

} // namespace gatewalk::backends
