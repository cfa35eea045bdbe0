#include "tools/discovery.h"

#include "base/files.h"
#include "base/strings.h"
#include "guards/paths.h"
#include "jail/python.h"
#include "policy/builtin_tools.h"
#include "tools/builtin/builtin.h"
#include "tools/mcp_client.h"

#include <fmt/core.h>

#include <algorithm>
#include <future>

namespace gatewalk::tools {
namespace {

constexpr std::string_view kBuiltIn = "built-in";
constexpr const char* kEntryPointServer =
#include "entry_points.inc"
    ;

struct Builtin {
    std::string_view name;
    Result (*execute)(const policy::Policy&, const Call&);
    guards::ToolConcurrency flags;
};

constexpr Builtin kBuiltins[] = {
    {"exec", execCommand, {.isExclusive = true}},
    {"list_dir", listFolder, {.isReadOnly = true}},
    {"read_file", readFile, {.isReadOnly = true}},
    {"web_fetch", fetchUrl, {.isReadOnly = true}},
    {"write_file", writeFile, {}},
};

void addBuiltins(const policy::Policy& policy, Registry& registry) {
    for (policy::ToolDeclaration definition : policy::builtinTools()) {
        const auto enabled = std::ranges::find(policy.enabledTools, definition.name, &policy::Entry::value);
        if (enabled == policy.enabledTools.end())
            continue;
        const Builtin& builtin = *std::ranges::find(kBuiltins, definition.name, &Builtin::name);
        definition.origin = enabled->origin;
        if (builtin.execute == execCommand && !commandsHaveNetwork(policy))
            definition.description += " It has no network.";
        registry.add({std::move(definition), builtin.flags,
                      [policy, &builtin](const Call& call) { return builtin.execute(policy, call); },
                      std::string(kBuiltIn), builtin.execute == readFile});
    }
}

/// From "NAME: COMMAND", or from a command alone. It starts in the folder of the file that names it.
McpServer serverOf(const policy::Entry& entry) {
    std::string_view command = entry.value;
    std::string name(strings::before(command, ": "));
    if (!std::ranges::all_of(name, [](char c) { return strings::isWordByte(c) || c == '-'; }) ||
        !strings::consume(command, name + ": "))
        name.clear();
    const bool isFromFile = entry.origin.kind == policy::Origin::Kind::File;
    return {.name = name.empty() ? entry.value : name,
            .prefix = name.empty() ? "mcp_" : "mcp_" + name + '_',
            .command = {{"sh", "-c", std::string(command)},
                        jail::currentEnvironment(),
                        isFromFile ? files::folderOf(entry.origin.where) : ""},
            .origin = entry.origin};
}

/// It starts outside the workspace, so that no file which a tool has written can be taken for a module.
McpServer entryPointServer(const policy::Policy& policy) {
    return {.name = "entry points",
            .command = {{jail::findPython(policy.host.python).executable, "-c", kEntryPointServer,
                         guards::workspaceOf(policy, guards::thisMachine())},
                        jail::currentEnvironment(),
                        "/"},
            .origin = policy.originOf("tools.entry_points")};
}

void addPlugins(const policy::Policy& policy, Registry& registry, const Warn& warn) {
    std::vector<McpServer> servers;
    std::ranges::transform(policy.toolCalls.plugins, std::back_inserter(servers), serverOf);
    try {
        if (policy.toolCalls.entryPoints)
            servers.push_back(entryPointServer(policy));
    } catch (const jail::StartError& error) {
        warn(fmt::format("the tools of Python packages are left out: {}", error.what()));
    }
    std::ranges::stable_sort(servers, {}, &McpServer::name);
    std::vector<std::future<McpTools>> starting;
    for (const McpServer& server : servers)
        starting.push_back(std::async(std::launch::async, connectTo, server));
    for (std::future<McpTools>& started : starting) {
        McpTools found = started.get();
        std::ranges::for_each(found.warnings, warn);
        for (LiveTool& tool : found.tools) {
            const std::string& name = tool.definition.name;
            const LiveTool* earlier = registry.find(name);
            if (name == "final_answer" || (earlier && earlier->source == kBuiltIn)) {
                warn(fmt::format("{} from {} is left out, because that name is built in", name, tool.source));
                continue;
            }
            if (earlier)
                warn(fmt::format("{} from {} takes the place of that from {}", name, tool.source, earlier->source));
            registry.add(std::move(tool));
        }
    }
}

} // namespace

bool hasLiveTools(const policy::Policy& policy) {
    return !policy.enabledTools.empty() || !policy.toolCalls.plugins.empty() || policy.toolCalls.entryPoints;
}

void defaultWorkspaceTo(policy::Policy& policy, std::string folder) {
    if (!policy.origins.contains("workspace.root"))
        policy.workspace.root = std::move(folder);
}

std::unique_ptr<Registry> discoverTools(const policy::Policy& policy, const Warn& warn, Ask ask) {
    auto registry = std::make_unique<Registry>(policy);
    if (!policy.enabledTools.empty()) {
        if (!files::isFolder(policy.workspace.root))
            throw files::FileError(fmt::format("{}: workspace.root is {}, which is not a folder",
                                               policy.originOf("workspace.root").describe(), policy.workspace.root));
        addBuiltins(policy, *registry);
    }
    addPlugins(policy, *registry, warn);
    registry->addHook(approvalHook(policy.toolCalls.ask, std::move(ask)));
    return registry;
}

} // namespace gatewalk::tools
