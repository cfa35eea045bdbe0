#pragma once

// Judges a call by what its tool's name says that it does, without making it.

#include "base/json.h"
#include "guards/surroundings.h"
#include "policy/policy.h"

namespace gatewalk::guards {

struct CallVerdict {
    /// The argument that was refused.
    std::string argument;
    policy::Block block;
};

/// Asks the shell, path or network guard, for the built-in tools and their usual namesakes in other agents.
/// An argument that is missing or is not text passes.
std::optional<CallVerdict> judgeCall(const policy::Policy& policy, const Surroundings& surroundings,
                                     std::string_view tool, const Json& arguments);

} // namespace gatewalk::guards
