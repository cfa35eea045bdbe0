#pragma once

#include "syntax/scopes.h"

namespace gatewalk::syntax {

/// The scope around `user` that holds the variable `name`, or null if it is a global. `name` must be mangled already.
const Scope* ownerOf(const Scope& user, std::string_view name);

} // namespace gatewalk::syntax
