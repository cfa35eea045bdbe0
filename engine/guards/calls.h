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

struct Guard {
    policy::Gate gate;
    /// The policy key that decides what it lets through.
    std::string_view rule;
};

/// The guards that `judgeCall` asks about this tool.
std::vector<Guard> guardsOf(const policy::Policy& policy, std::string_view tool);

} // namespace gatewalk::guards
