#pragma once

// Completion and hover inside a policy file. They go by lines, so that they work while the TOML is half typed.

#include "analysis/features/completion.h"
#include "analysis/features/hover.h"

namespace gatewalk::lsp {

analysis::Completions completePolicy(const syntax::Source& text, uint32_t offset);
std::optional<analysis::Hover> describeSetting(const syntax::Source& text, uint32_t offset);

} // namespace gatewalk::lsp
