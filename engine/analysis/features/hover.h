#pragma once

#include "analysis/signature.h"

namespace gatewalk::analysis {

/// All three texts are plain, and the last two may be empty.
struct Hover {
    syntax::Range range;
    /// Python, such as a signature.
    std::string code;
    std::string documentation;
    /// What the policy says about it.
    std::string verdict;
};

std::optional<Hover> hover(const Program& program, uint32_t offset);

struct SignatureHelp {
    Signature signature;
    /// The parameter that the argument at the cursor goes to, if any.
    std::optional<size_t> active;
};

std::optional<SignatureHelp> signatureHelp(const Program& program, uint32_t offset);

} // namespace gatewalk::analysis
