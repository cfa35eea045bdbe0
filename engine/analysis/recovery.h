#pragma once

#include "syntax/syntax_error.h"
#include "syntax/tree.h"

namespace gatewalk::analysis {

/// The statements of a text that parse.
struct Recovered {
    /// Never null. Its source has the same lines and offsets as the original, with placeholders for what was skipped.
    std::shared_ptr<const syntax::Tree> tree;
    /// The error that CPython reports comes first.
    std::vector<syntax::SyntaxError> errors;
    std::vector<syntax::Range> skipped;
};

/// Skips one broken statement after another until the parser accepts the rest.
Recovered parseTolerantly(const syntax::Source& source);

} // namespace gatewalk::analysis
