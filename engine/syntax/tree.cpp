#include "syntax/tree.h"

#include "syntax/arena.h"
#include "syntax/ast.h"

namespace gatewalk::syntax {
namespace {

struct Adoption {
    std::vector<const Node*>& nodes;
    const Node* tooDeep = nullptr;

    void visit(const Node& node, const Node* parent, uint32_t depth) {
        // The nodes are the tree's own, and nobody else has seen them yet.
        auto& owned = const_cast<Node&>(node);
        owned.id = static_cast<uint32_t>(nodes.size());
        owned.parent = parent;
        nodes.push_back(&node);
        if (depth == kMaxTreeDepth)
            tooDeep = &node;
        else
            forEachChild(node, [&](const Node& child) { visit(child, &node, depth + 1); });
    }
};

} // namespace

Tree::Tree(Source source) : m_source(std::move(source)), m_arena(std::make_unique<Arena>()) {}

Tree::~Tree() = default;

const Node* Tree::adopt(const Node& root) {
    Adoption adoption{m_nodes};
    adoption.visit(root, nullptr, 1);
    return adoption.tooDeep;
}

const Node& Tree::nodeAt(uint32_t offset) const {
    // Decorators lie outside their definition's range, so a descent from the root would miss them.
    const Node* best = &root();
    for (const Node* node : m_nodes) {
        if (node->range.touches(offset) && node->range.size() <= best->range.size())
            best = node;
    }
    return *best;
}

} // namespace gatewalk::syntax
