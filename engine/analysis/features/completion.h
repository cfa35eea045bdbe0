#pragma once

#include "analysis/program.h"

namespace gatewalk::analysis {

/// What a name stands for, as editors draw it.
enum class NameKind : uint8_t {
    Variable,
    Parameter,
    Function,
    Method,
    Class,
    Module,
    Property,
    Constant,
    Tool,
    Keyword,
    Key
};

struct Completion {
    std::string label;
    NameKind kind = NameKind::Variable;
    /// A signature or a class; may be empty.
    std::string detail;
};

struct Completions {
    /// What a chosen label replaces.
    syntax::Range range;
    /// The nearest first. They are not filtered by what has been typed.
    std::vector<Completion> items;
};

/// What can be written at `offset`, leaving out all that the policy refuses.
Completions complete(const Program& program, uint32_t offset);

struct Inferred;
NameKind kindOf(const Inferred& value);

} // namespace gatewalk::analysis
