#pragma once

#include "policy/block.h"
#include "policy/release.h"

#include <map>
#include <span>

namespace gatewalk::policy {

enum class Profile : uint8_t { Standard, Smolagents };

/// Which of Gatewalk's own rules and modules apply. A recording keeps the edition that it was made under.
enum class Edition : uint8_t {
    /// Few modules and dunders are allowed, and `open` and the newer modules are those of the host's Python.
    First = 1,
    Second,
};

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

/// Per step; 0 lifts a limit. These are smolagents' counts, and `limitsOf` gives those in force.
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
    /// The parameters' JSON Schema, as JSON; empty if none was given.
    std::string schema;
    /// The same for its result.
    std::string resultSchema;
    /// Where the definition itself stands, if in a file.
    Origin definedAt;

    bool operator==(const ToolDeclaration&) const = default;
};

/// `[host]`: the CPython worker, and the jail around it and around the `script` back end.
struct HostSettings {
    std::string python = "python3";
    bool jail = true;
    /// Paths that the jail shows.
    Entries read;
    Entries write;
    /// The hosts that libraries may connect to.
    Entries network;
    uint64_t memoryMb = 4096;
    uint64_t processes = 64;
    /// A folder of data for a replay, which takes the place of `workspace.root`. No policy file sets this or
    /// `isReadOnly`.
    std::string folder;
    /// Code and libraries change no file on the disk. What they write in the workspace stays in memory.
    bool isReadOnly = false;

    bool operator==(const HostSettings&) const = default;
};

/// `[script]` and `[sage]`. An empty `python` is `host.python`.
struct ScriptSettings {
    std::string python;
    std::string header;

    bool operator==(const ScriptSettings&) const = default;
};

/// `[docker]`. An empty `socket` is searched for.
struct DockerSettings {
    std::string socket;
    std::string image = "python:3.12-slim";
    uint64_t memoryMb = 256;
    double cpus = 0.5;
    bool network = false;
    double seconds = 30;
    uint64_t processes = 128;

    bool operator==(const DockerSettings&) const = default;
};

/// The keys of `[tools]` that say how live calls are made.
struct ToolCallSettings {
    /// Command lines of MCP servers.
    Entries plugins;
    /// Also load the tools that Python packages register.
    bool entryPoints = false;
    /// Tools whose calls the user approves one by one.
    Entries ask;
    bool concurrent = true;
    bool failOnError = false;

    bool operator==(const ToolCallSettings&) const = default;
};

/// `[workspace]`: what code, libraries, the file tools and the shell may touch.
struct WorkspaceSettings {
    /// Code and libraries get it only if `Policy::origins` has it, or a tool works there: see `grantWorkspace`.
    std::string root = ".";
    bool isRestricted = true;
    Entries readFolders;
    Entries writeFolders;
    Entries readFiles;
    Entries writeFiles;
    Entries protectedNames{{"history.jsonl", {}}, {".dream_cursor", {}}};
    /// For the log of an executor that had no such boundary: a path outside is missing, not refused. No file sets this.
    bool hidesOutside = false;

    bool operator==(const WorkspaceSettings&) const = default;
};

/// `[shell]`.
struct ShellSettings {
    Rules rules;
    std::string program = "bash";
    double seconds = 60;
    /// The environment variables that commands inherit, and folders added to their PATH.
    Entries environment;
    Entries path;

    bool operator==(const ShellSettings&) const = default;
};

/// `[network]`.
struct NetworkSettings {
    Entries allowCidrs;
    bool allowLoopback = false;

    bool operator==(const NetworkSettings&) const = default;
};

/// `[transcripts]`: how to read a project's own logs. What is empty is left to the readers.
struct TranscriptSettings {
    std::string format;
    /// Keys, or paths of keys with dots between them.
    std::string roleField;
    std::string contentField;
    std::string codeField;
    std::string outputField;
    std::string errorField;
    std::string taskField;
    std::string answerField;
    std::string expectedField;
    std::string scoreField;
    Entries assistantRoles;
    Entries toolRoles;
    /// Each is an opening and a closing mark.
    Entries codeTags;
    Entries outputTags;
    Entries pythonTools;
    Entries shellTools;
    std::string executor;
    std::string state;
    std::string echo;
    Entries cutMarks;

    bool operator==(const TranscriptSettings&) const = default;
};

struct Policy {
    Profile profile = Profile::Standard;
    /// Whose executor the `smolagents` profile imitates.
    Release release = newestRelease();
    Edition edition = Edition::Second;
    Rules imports;
    Rules builtins;
    Rules dunders;
    Rules syntax;
    Rules values;
    Limits limits;
    HostSettings host;
    ScriptSettings script;
    ScriptSettings sage;
    DockerSettings docker;
    WorkspaceSettings workspace;
    ShellSettings shell;
    NetworkSettings network;
    ToolCallSettings toolCalls;
    TranscriptSettings transcripts;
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

/// The policy's limits, with the profile's and the release's own in place of those that nobody has set.
Limits limitsOf(const Policy& policy);
/// Nobody has set `limits.depth`, so `sys.setrecursionlimit` may raise it.
bool isDepthOpen(const Policy& policy);
/// Makes `folder` the working folder of code, libraries and tools, to read and to write.
void grantWorkspace(Policy& policy, const std::string& folder, Origin origin);
/// Whether the engine's own version of a module serves under the policy's edition, if there is one.
bool takesOwnModule(const Policy& policy, std::string_view module);
/// The modules that the policy's profile and release allow by themselves.
std::span<const std::string_view> profileImports(const Policy& policy);
/// The functions and classes that the release offers without an import, leaving out exceptions.
std::span<const std::string_view> smolagentsBuiltins(Release release);

enum class Trait : uint8_t;
/// False under the `standard` profile.
bool hasTrait(const Policy& policy, Trait trait);

/// The names in CPython's `builtins` module, whether or not a profile provides them.
std::span<const std::string_view> pythonBuiltins();
bool isPythonBuiltin(std::string_view name);

} // namespace gatewalk::policy
