#pragma once

// The definitions of the built-in tools. They stand here so that checks know the tools without running anything.

#include "policy/policy.h"

namespace gatewalk::policy {

const std::vector<ToolDeclaration>& builtinTools();
/// Whether it is one of those, and not a namesake.
bool isBuiltinTool(const ToolDeclaration& tool);
/// Adds the one of this name to `policy.tools`, if there is one.
void declareBuiltinTool(Policy& policy, std::string_view name, const Origin& origin);

} // namespace gatewalk::policy
