#pragma once

// The known ways in which smolagents 1.26 departs from Python.

#include "syntax/range.h"

#include <span>
#include <string>
#include <string_view>

namespace gatewalk::policy {

struct QuirkInfo {
    std::string_view id;
    /// The program goes on with another result; otherwise smolagents refuses what Python runs.
    bool isSilent;
    /// One sentence each.
    std::string_view smolagents;
    std::string_view python;
};

const QuirkInfo* findQuirk(std::string_view id);

/// A place where a program meets a quirk.
struct Quirk {
    /// From the catalogue.
    std::string_view id;
    syntax::Range range;
    std::string message;
};

/// `detail` says what happened here, as in "`return` on line 3 was caught by `except Exception`". Without it the
/// message is the catalogue's sentence. What Python does is in `findQuirk(id)`.
Quirk makeQuirk(std::string_view id, syntax::Range range, std::string detail = {});

} // namespace gatewalk::policy
