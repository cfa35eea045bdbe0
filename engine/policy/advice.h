#pragma once

// The sentences that gates add to a refusal.

#include "policy/block.h"

namespace gatewalk::policy {

/// How to do without the refused subject, or empty if there is no general way.
std::string_view rewriteFor(Gate gate, std::string_view subject);

/// The warning that goes with allowing a module, a built-in, a function or a pattern; empty if it is harmless.
std::string dangerOfAllowing(Gate gate, std::string_view subject);

} // namespace gatewalk::policy
