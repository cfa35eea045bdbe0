#pragma once

// What code might do if it ran. Only code that did not run is judged so: the branch that was not taken, or the rest of
// a step that failed.

#include "syntax/ast.h"

#include <vector>

namespace gatewalk::flow {

/// A name, and the node in whose scope it is to be looked up.
struct NameAt {
    std::string_view name;
    const syntax::Node* node;
};

/// A `def` counts as a store to its name. Its body does not count.
struct Effects {
    struct BareCall {
        /// The variables at the root of its receiver and of its first argument; either may be empty.
        NameAt receiver;
        NameAt argument;
    };

    /// The names that it binds, and those whose items or attributes it sets.
    std::vector<NameAt> stores;
    /// Calls whose result is dropped, which are made for what they change.
    std::vector<BareCall> bareCalls;
    bool hasStarImport = false;
    bool hasCall = false;
    /// It may return, yield or give the final answer.
    bool returns = false;
    /// It holds a `break` or `continue` of a loop around it.
    bool leavesTurn = false;
};

Effects effectsOf(const syntax::Node& node);

} // namespace gatewalk::flow
