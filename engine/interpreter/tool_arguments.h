#pragma once

#include "interpreter/tool_dispatch.h"
#include "runtime/native.h"
#include "runtime/place.h"

namespace gatewalk::interpreter {

/// The call as plain data, checked by the tool's schema if it has one.
ToolRequest makeRequest(const Tool& tool, runtime::Args args, runtime::Place place);

} // namespace gatewalk::interpreter
