#pragma once

#include "guards/shell/script.h"
#include "policy/policy.h"

namespace gatewalk::guards::shell {

/// What a command does that the built-in rules deny, such as "deletes a folder with all that is in it". Empty if
/// nothing.
std::string harmOf(const policy::Policy& policy, const SimpleCommand& command);

} // namespace gatewalk::guards::shell
