#pragma once

#include "syntax/syntax_error.h"
#include "syntax/tree.h"

#include <optional>

namespace gatewalk::syntax {

/// Holds a tree or an error.
struct ParseResult {
    std::shared_ptr<const Tree> tree;
    std::optional<SyntaxError> error;
};

/// As `ast.parse`. The errors that CPython finds later, when it compiles, come from `analyzeScopes`.
ParseResult parseModule(Source source);
/// As `ast.parse(mode="eval")`.
ParseResult parseExpression(Source source);

} // namespace gatewalk::syntax
