#pragma once

// The `shell` gate. It reads a command's text, so it catches mistakes; only the jail holds against intent.

#include "guards/surroundings.h"
#include "policy/policy.h"

namespace gatewalk::guards {

/// Its own reasons are "syntax", "deny" and "allowlist". A URL or a path in the command is refused by that one's gate.
/// `folder` is where the command would start, from the workspace.
std::optional<policy::Block> checkCommand(const policy::Policy& policy, const Surroundings& surroundings,
                                          std::string_view command, std::string_view folder = {});

} // namespace gatewalk::guards
