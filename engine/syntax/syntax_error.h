#pragma once

#include "syntax/source.h"

namespace gatewalk::syntax {

/// An error as CPython reports it.
struct SyntaxError {
    /// "SyntaxError", "IndentationError" or "TabError".
    std::string_view type = "SyntaxError";
    std::string message;
    Range range;
    /// `lineno` and `offset`.
    Position start;
    /// `end_lineno` and `end_offset`.
    Position end;
    /// The line of `start`, ending in "\n" as in CPython.
    std::string text;
};

SyntaxError makeSyntaxError(const Source& source, Range range, std::string message,
                            std::string_view type = "SyntaxError");

} // namespace gatewalk::syntax
