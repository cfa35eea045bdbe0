#pragma once

// The built-in tools, whose definitions are in policy/builtin_tools.cpp.

#include "tools/tool.h"

namespace gatewalk::tools {

Result readFile(const policy::Policy& policy, const Call& call);
Result writeFile(const policy::Policy& policy, const Call& call);
Result listFolder(const policy::Policy& policy, const Call& call);
Result execCommand(const policy::Policy& policy, const Call& call);
Result fetchUrl(const policy::Policy& policy, const Call& call);

/// No guard can follow what a program connects to, so the jail has a network only if the policy gives tools one anyway.
bool commandsHaveNetwork(const policy::Policy& policy);

} // namespace gatewalk::tools
