#pragma once

// The `path` gate: the workspace's boundary, devices and protected files.

#include "guards/surroundings.h"
#include "policy/policy.h"

namespace gatewalk::guards {

enum class Access : uint8_t { Read, Write };

struct PathVerdict {
    /// Absolute, and without links. A tool must use this, and not what it was given.
    std::string resolved;
    /// Its reason is "invalid", "device", "outside" or "protected".
    std::optional<policy::Block> block;
};

/// A relative `path` starts from the workspace.
PathVerdict checkPath(const policy::Policy& policy, const Surroundings& surroundings, std::string_view path,
                      Access access);

std::string workspaceOf(const policy::Policy& policy, const Surroundings& surroundings);
std::string expandHome(const Surroundings& surroundings, std::string_view path);
/// `path` as seen from the absolute `folder`, with every link followed, also one that dangles. Parts may be missing.
/// Nothing for a NUL byte or a loop of links.
std::optional<std::string> resolvePath(const Surroundings& surroundings, std::string_view folder,
                                       std::string_view path);
/// The same by the text alone.
std::string normalPath(std::string_view folder, std::string_view path);
std::string_view baseName(std::string_view path);
/// Whether `path` is `root` or lies beneath it.
bool isWithin(std::string_view path, std::string_view root);

/// Whether the workspace or a grant covers a path, given as its `normalPath` and resolved.
bool isGranted(const policy::Policy& policy, const Surroundings& surroundings, const std::string& normal,
               const std::string& resolved, Access access);
policy::Block outsideBlock(const policy::Policy& policy, std::string_view given, const std::string& resolved,
                           Access access);
/// The entry of `workspace.protected` that covers `path`, or null.
const policy::Entry* findProtection(const policy::Policy& policy, std::string_view path);

} // namespace gatewalk::guards
