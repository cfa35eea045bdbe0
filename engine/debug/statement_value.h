#pragma once

// The one value that stands for what a statement did.

#include "runtime/value.h"

namespace gatewalk::syntax {
struct Node;
}

namespace gatewalk::debug {

/// The expression that the statement assigns, returns or tests, or the object that it changes. Null if there is none.
const syntax::Node* shownPartOf(const syntax::Node& statement);
/// For `x += 1` as it ends, where no expression has the result: the value of `x`. Otherwise absent.
runtime::Value updatedVariableOf(const syntax::Node& statement);

} // namespace gatewalk::debug
