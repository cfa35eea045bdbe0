#pragma once

// Which quirk a refusal is an instance of. An empty id means that it is the user's own policy, or no departure.

#include "policy/block.h"
#include "syntax/node.h"

namespace gatewalk::smolagents {

std::string_view quirkBehind(const policy::Block& block);
std::string_view quirkOfUnsupported(syntax::NodeKind kind);

} // namespace gatewalk::smolagents
