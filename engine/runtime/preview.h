#pragma once

// Looking at values without disturbing the program: none of the user's code runs, and the cost is bounded.

#include "runtime/vector.h"

#include <string>

namespace gatewalk::runtime {

/// Much like `repr`, cut to about `limit` code points. An instance of the user's class shows its attributes.
std::string preview(Value value, size_t limit = 120);

/// An item or attribute, labelled "[0]", "['key']" or ".name".
struct Part {
    Value label;
    Value value;
};

size_t partCount(Value value);
/// Up to `count` parts from number `first` on.
Vector<Part> parts(Value value, size_t first, size_t count);

} // namespace gatewalk::runtime
