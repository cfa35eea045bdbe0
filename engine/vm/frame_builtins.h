#pragma once

#include "vm/code.h"

namespace gatewalk::syntax {
class Source;
struct SyntaxError;
} // namespace gatewalk::syntax

namespace gatewalk::vm {

/// `eval`, `exec` and the other built-ins that look at the calling frame; absent for any other name.
Value findFrameBuiltin(std::string_view name, bool isLibrary = false);

[[noreturn]] void raiseSyntaxError(const syntax::SyntaxError& error, const syntax::Source& source);

} // namespace gatewalk::vm
