#pragma once

#include "syntax/source.h"

#include <optional>

namespace gatewalk::analysis {

/// Asks tree-sitter for the innermost statement around `offset` in a text that is not valid Python; only its header if
/// it has a block. Nothing where tree-sitter is lost too. Only `window` is read, because its error recovery is slow.
std::optional<syntax::Range> findStatement(const syntax::Source& source, syntax::Range window, uint32_t offset);

} // namespace gatewalk::analysis
