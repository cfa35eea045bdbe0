#pragma once

#include "syntax/node.h"

#include <string>

namespace gatewalk::syntax {

/// An expression as `ast.unparse` writes it.
std::string unparse(const Node& expression);

} // namespace gatewalk::syntax
