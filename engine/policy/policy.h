#pragma once

#include "policy/block.h"

#include <map>
#include <span>

namespace gatewalk::policy {

enum class Profile : uint8_t { Standard, Smolagents };

std::string_view profileName(Profile profile);
std::optional<Profile> profileNamed(std::string_view name);

struct Entry {
    std::string value;
    Origin origin;

    bool operator==(const Entry&) const = default;
};
using Entries = std::vector<Entry>;

/// Changes to a profile's own list. `deny` wins.
struct Rules {
    Entries allow;
    Entries deny;

    bool operator==(const Rules&) const = default;
};

/// Per step; 0 lifts a limit.
struct Limits {
    uint64_t operations = 10'000'000;
    uint64_t whileIterations = 1'000'000;
    double seconds = 30;
    uint64_t memoryMb = 256;
    uint64_t depth = 1000;
    uint64_t outputChars = 50'000;

    bool operator==(const Limits&) const = default;
};

struct ToolParameter {
    std::string name;
    /// A JSON Schema type such as "string"; empty if any will do.
    std::string type;
    std::string description;
    bool required = true;

    bool operator==(const ToolParameter&) const = default;
};

/// A tool that the model is told about.
struct ToolDeclaration {
    std::string name;
    std::string description;
    std::vector<ToolParameter> parameters;
    /// A JSON Schema type, or empty.
    std::string returns;
    Origin origin;

    bool operator==(const ToolDeclaration&) const = default;
};

struct Policy {
    Profile profile = Profile::Standard;
    Rules imports;
    Rules builtins;
    Rules dunders;
    Rules syntax;
    Rules values;
    Limits limits;
    /// `host.python`.
    std::string hostPython = "python3";
    /// `tools.enable`.
    Entries enabledTools;
    /// `tools.declare`, and the tools in those files.
    Entries toolFiles;
    std::vector<ToolDeclaration> tools;
    /// `tools.variables`: the names that the host defines before the first step.
    Entries variables;
    /// `include`: the files, relative to the policy file, that hold an agent's code.
    Entries include;
    /// Where each single-valued key was set, if not by the profile.
    std::map<std::string, Origin, std::less<>> origins;

    Origin originOf(std::string_view key) const;
    const ToolDeclaration* findTool(std::string_view name) const;
    bool operator==(const Policy&) const = default;
};

/// The modules that a profile allows by itself.
std::span<const std::string_view> profileImports(Profile profile);
/// The names of smolagents' `BASE_PYTHON_TOOLS`, in its order.
std::span<const std::string_view> smolagentsBuiltins();

} // namespace gatewalk::policy
