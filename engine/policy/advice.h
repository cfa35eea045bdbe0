#pragma once

// The sentences that gates add to a refusal.

#include "policy/block.h"

namespace gatewalk::policy {

/// How to do without the refused subject, or empty if there is no general way.
std::string_view rewriteFor(Gate gate, std::string_view subject);

} // namespace gatewalk::policy
