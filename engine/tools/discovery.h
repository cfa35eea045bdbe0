#pragma once

#include "tools/hooks.h"
#include "tools/registry.h"

namespace gatewalk::tools {

/// Whether the policy enables a built-in tool or names a plugin.
bool hasLiveTools(const policy::Policy& policy);

/// Makes `folder` the workspace, unless the policy names one.
void defaultWorkspaceTo(policy::Policy& policy, std::string folder);

/// The built-in tools that the policy enables, and then those of its plugins, which this starts. What cannot be loaded
/// is passed to `warn` and left out. `ask` approves the calls under `tools.ask`.
std::unique_ptr<Registry> discoverTools(const policy::Policy& policy, const Warn& warn, Ask ask = {});

} // namespace gatewalk::tools
