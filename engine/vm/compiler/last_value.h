#pragma once

// smolagents shows the model the value of a step's last statement, whatever its kind: what an assignment stored, or the
// last value other than None that a statement gave in a `for` or an `if`. A step asks for that with its last line.

#include "runtime/place.h"
#include "syntax/ast.h"
#include "vm/compiler/emitter.h"

namespace gatewalk::vm {

/// Where a module's code has its result.
constexpr Register kModuleResult = Register::number(0);

bool asksForLastValue(const Script& script);
/// Whether the value of this simple statement may be that of the step.
bool givesLastValue(const syntax::Node& statement, const Script& script);
/// Makes `value` the step's if the statement gives that.
void keepLastValue(Emitter& out, const syntax::Node& statement, const Script& script, Register value);

} // namespace gatewalk::vm
