#pragma once

// Changes to a policy file that keep its comments and layout.

#include "policy/block.h"
#include "syntax/source.h"
#include "syntax/text_edit.h"

namespace gatewalk::policy {

/// The edit that makes `fix` in the text of the policy file at `file.name()`, which may be empty. It changes nothing
/// if the fix is there already. Throws `PolicyError` if the text is not TOML or has no place for the fix.
syntax::TextEdit editForFix(const syntax::Source& file, const Fix& fix);

} // namespace gatewalk::policy
