#pragma once

// The classes and built-in functions that both sides have. They cross by name, so that `int` stays `int`.

#include "runtime/value.h"

#include <string>

namespace gatewalk::host {

/// Such as "datetime.date", separated by spaces.
const std::string& sharedNames();

/// Absent unless `name` is one of them.
runtime::Value findShared(std::string_view name);
/// The name under which the host has this class or function of the engine's; empty if it has none.
std::string sharedNameOf(runtime::Value value);

} // namespace gatewalk::host
