#pragma once

// Where a script's words point: its URLs and its paths.

#include "guards/shell/script.h"
#include "guards/surroundings.h"
#include "policy/policy.h"

namespace gatewalk::guards::shell {

std::optional<policy::Block> checkUrlsIn(const policy::Policy& policy, const Surroundings& surroundings,
                                         const Script& script);
/// `folder` is where the script starts, resolved.
std::optional<policy::Block> checkPathsIn(const policy::Policy& policy, const Surroundings& surroundings,
                                          const Script& script, const std::string& folder);

} // namespace gatewalk::guards::shell
