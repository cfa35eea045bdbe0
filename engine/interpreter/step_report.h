#pragma once

// Turns the way in which a step ended, and what the runtime logged, into a StepResult.

#include "interpreter/step_result.h"
#include "runtime/place.h"

namespace gatewalk::runtime {
struct Error;
}
namespace gatewalk::syntax {
struct SyntaxError;
}

namespace gatewalk::interpreter {

Location locationOf(const runtime::Script* script, syntax::Range range);
Location locationOf(runtime::Place place);

/// Each of these sets the status and the error. They come after `reportLog`, whose blocks they refer to.
void reportSyntaxError(StepResult& result, const syntax::SyntaxError& error);
void reportRejection(StepResult& result, const Rejection& rejection);
void reportException(StepResult& result, runtime::Error* error);
void reportStop(StepResult& result);

/// Output, blocks, quirks and missing modules. Every block counts as caught until it turns out to have ended the step.
void reportLog(StepResult& result);

} // namespace gatewalk::interpreter
