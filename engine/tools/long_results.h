#pragma once

#include "policy/policy.h"

namespace gatewalk::tools {

/// A result that is too long for a model is saved in the workspace, and gives way to its path, size and start.
std::string withinLimit(const policy::Policy& policy, std::string_view tool, std::string text);

} // namespace gatewalk::tools
