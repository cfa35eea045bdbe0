#pragma once

// The structure of a program, as editors show it.

#include "analysis/features/completion.h"

namespace gatewalk::analysis {

struct OutlineItem {
    std::string name;
    NameKind kind;
    syntax::Range range;
    syntax::Range nameRange;
    std::vector<OutlineItem> children;
};

/// Functions and classes, and the variables of the top level and of classes.
std::vector<OutlineItem> outline(const Program& program);

/// Blocks, brackets, strings and cells that span several lines.
std::vector<syntax::Range> foldableRanges(const Program& program);

/// Ever larger ranges around `offset`.
std::vector<syntax::Range> enclosingRanges(const Program& program, uint32_t offset);

struct ClassifiedName {
    syntax::Range range;
    NameKind kind;
    bool isDefinition = false;
    /// From the engine or the host.
    bool isProvided = false;
};

/// Each variable's occurrences, in the order of the text.
std::vector<ClassifiedName> classifyNames(const Program& program);

} // namespace gatewalk::analysis
