#pragma once

// A row of a borrowed array (loans.h), such as the `a[i]` in `a[i][j]`, is made without asking the worker. Most are
// indexed once and dropped. The worker makes its own only when one has to cross, and from then on the two are one.

#include "host/objects.h"
#include "host/scalars.h"
#include "runtime/containers/tuple.h"

namespace gatewalk::host {

struct Row : Unnumbered {
    /// The worker's view of the whole array as it was lent. The code cannot reach it, and so cannot reshape it.
    Value whole;
    runtime::Tuple* indices = nullptr;
    /// Absent until the row has crossed.
    Value handle;
};

Value makeRow(Value whole, runtime::Tuple* indices);
/// Null unless `value` is one.
Row* asRow(Value value);
/// Has the worker make the row, if it has not yet.
Value handleOf(Row& row, ObjectTable& objects);

} // namespace gatewalk::host
