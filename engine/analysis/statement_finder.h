#pragma once

#include "syntax/source.h"

#include <memory>
#include <optional>

struct TSParser;
struct TSTree;

namespace gatewalk::analysis {

/// Tells where statements begin and end in a text that is not valid Python. It asks tree-sitter, and keeps the tree
/// so that the next version of the same text is parsed incrementally.
class StatementFinder {
public:
    StatementFinder();

    void update(const syntax::Source& source);
    /// The innermost statement around `offset`, or only its header if it has a block. Nothing where tree-sitter is
    /// lost too.
    std::optional<syntax::Range> statementAt(uint32_t offset) const;

private:
    std::unique_ptr<TSParser, void (*)(TSParser*)> m_parser;
    std::unique_ptr<TSTree, void (*)(TSTree*)> m_tree;
    syntax::Source m_source;
};

} // namespace gatewalk::analysis
