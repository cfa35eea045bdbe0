#pragma once

// The check of an agent's step before any of it runs.

#include "interpreter/interpreter.h"

namespace gatewalk::analysis {

/// Rejects code that has an error, given the variables that earlier steps left in `interpreter` and the names of
/// `tools`. Syntax errors are left to the interpreter, which runs nothing then either.
std::optional<interpreter::Rejection> review(const syntax::Source& code, interpreter::Interpreter& interpreter,
                                             const std::vector<interpreter::Tool>& tools);

} // namespace gatewalk::analysis
