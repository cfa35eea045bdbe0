#pragma once

// The standard library. A module is its C++ half (native_modules.h) and the files in resources/modules that are named
// after it: `copy.py`, or everything in `collections/`. Each such file is an internal module of its own, which is
// loaded only when a program first asks for a name in its `__all__`. Names there that start with an underscore are for
// other library files alone.

#include "runtime/module.h"

#include <optional>
#include <vector>

namespace gatewalk::modules {

/// Also finds internal modules.
std::optional<runtime::ModuleDefinition> findModule(std::string_view name);
/// Only library code may import these.
bool isInternal(std::string_view name);

// The rest needs no runtime.

std::vector<std::string_view> moduleNames();

/// A module that we lack and that CPython's version of one of ours has as an attribute, such as `os` for `random._os`.
struct Placeholder {
    std::string_view attribute;
    std::string_view module;
};

std::vector<Placeholder> placeholderModules(std::string_view name);
/// The public names of CPython's version of the module, including any that ours lacks.
std::vector<std::string_view> publicNames(std::string_view name);

} // namespace gatewalk::modules
