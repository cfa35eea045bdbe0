#pragma once

#include "syntax/node.h"
#include "syntax/source.h"

#include <memory>
#include <vector>

namespace gatewalk::syntax {

class Arena;

/// No tree is deeper, so a pass may recurse over it.
constexpr uint32_t kMaxTreeDepth = 1500;

/// A parsed source, which owns its text and its nodes.
class Tree {
public:
    explicit Tree(Source source);
    ~Tree();

    const Source& source() const { return m_source; }
    /// A `Module` or an `Expression`.
    const Node& root() const { return *m_nodes.front(); }
    /// Every node, at the index of its id.
    const std::vector<const Node*>& nodes() const { return m_nodes; }
    /// The innermost node that a cursor at `offset` touches.
    const Node& nodeAt(uint32_t offset) const;

    /// For the parser: where nodes are made.
    Arena& arena() { return *m_arena; }
    /// For the parser: numbers the nodes and links them to their parents. Returns a node that lies too deep, if any.
    const Node* adopt(const Node& root);

private:
    Source m_source;
    std::unique_ptr<Arena> m_arena;
    std::vector<const Node*> m_nodes;
};

} // namespace gatewalk::syntax
