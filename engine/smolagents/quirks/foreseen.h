#pragma once

#include "smolagents/unit.h"

namespace gatewalk::smolagents {

/// Fills in the facts that naming quirks needs and that the tree alone decides.
void foreseeQuirks(const Unit& unit);

/// Calls `visit` for each name that `node` reads.
template <class Visit>
void forEachName(const ast::Node& node, Visit visit) {
    if (const auto* name = node.tryAs<ast::Name>(); name != nullptr && name->ctx == ast::Context::Load)
        visit(*name);
    ast::forEachChild(node, [&](const ast::Node& child) { forEachName(child, visit); });
}

bool readsName(const ast::Node& node, std::string_view name);
/// The last name in `a.b.name` or `name(...)`, or nothing.
std::string_view finalName(const ast::Node& expression);

} // namespace gatewalk::smolagents
