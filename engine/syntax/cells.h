#pragma once

#include "syntax/source.h"

namespace gatewalk::syntax {

/// The steps of a text, which lines that start with `# %%` separate. Cells without code are left out.
std::vector<Range> cells(const Source& source);

} // namespace gatewalk::syntax
