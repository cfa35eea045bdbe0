#include "analysis/types/declared.h"
#include "base/interruption.h"
#include "base/strings.h"
#include "cli/commands.h"
#include "cli/json_output.h"
#include "cli/live_tools.h"
#include "cli/replay/batch_command.h"
#include "cli/terminal.h"
#include "cli/tool_stub.h"
#include "findings/result_shapes.h"
#include "policy/builtin_tools.h"
#include "policy/tool_declarations.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

namespace gatewalk::cli {
namespace {

struct ToolsOptions {
    std::string name;
    std::string call;
    bool definitions = false;
    bool stub = false;
    std::vector<std::string> logs;
    ToolFlags tools;
};

enum class State : uint8_t {
    Live,
    Declared,
    /// Built in, and not enabled.
    Off,
    /// Known only from a log.
    Recorded,
};
constexpr const char* kStateNames[] = {"live", "declared", "off", "recorded"};

struct Listed {
    policy::ToolDeclaration definition;
    /// Null for a tool that cannot be called.
    const tools::LiveTool* live = nullptr;
    State state;
};

std::vector<Listed> allTools(const policy::Policy& policy, const tools::Registry& registry) {
    std::vector<Listed> all;
    for (const tools::LiveTool* tool : registry.listed())
        all.push_back({tool->definition, tool, State::Live});
    for (const policy::ToolDeclaration& tool : policy.tools) {
        if (!registry.find(tool.name) && !isBuiltinTool(tool))
            all.push_back({tool, nullptr, State::Declared});
    }
    for (const policy::ToolDeclaration& tool : policy::builtinTools()) {
        if (std::ranges::none_of(all, [&](const Listed& listed) { return listed.definition.name == tool.name; }))
            all.push_back({tool, nullptr, State::Off});
    }
    return all;
}

/// A log names the parameters at most, so none has a type or is required.
policy::ToolDeclaration declarationOf(const std::string& name, const transcript::ToolDefinition& seen) {
    Json definition{{"name", name}, {"description", seen.description}, {"output_type", seen.resultType}};
    for (const std::string& parameter : seen.parameters)
        definition["parameters"]["properties"][parameter] = Json::object();
    return policy::parseToolDeclarations(dumpJson(definition)).at(0);
}

/// Gives the tools that the logs show the shapes of their results. False if a log could not be read.
bool learnFromLogs(const std::vector<std::string>& logs, const CommonOptions& common, std::vector<Listed>& all) {
    findings::SeenTools seen;
    const bool isWhole = runBatch({.paths = logs}, common, [&](const std::string&, const transcript::Run& run) {
        return [&seen, more = findings::toolsSeenIn(run, replay::replayRun(run, {policyForRun(run, common)}))] {
            merge(seen, more);
        };
    });
    for (const auto& [name, tool] : seen) {
        std::erase_if(all,
                      [&](const Listed& each) { return each.definition.name == name && each.state == State::Off; });
        auto listed = std::ranges::find(all, name, [](const Listed& each) { return each.definition.name; });
        if (listed == all.end())
            listed = all.insert(all.end(), {declarationOf(name, tool.definition), nullptr, State::Recorded});
        if (std::string schema = tool.commonSchema(); !schema.empty() && listed->definition.resultSchema.empty()) {
            listed->definition.resultSchema = std::move(schema);
            listed->definition.returns.clear();
        }
    }
    return isWhole;
}

Json schemaOrNull(const std::string& schema) {
    return schema.empty() ? Json() : Json::parse(schema);
}

/// As MCP spells them, which has a place for the result.
Json definitionsOf(std::span<const policy::ToolDeclaration> tools) {
    Json list = Json::array();
    for (const policy::ToolDeclaration& tool : tools) {
        list.push_back({{"name", tool.name}, {"description", tool.description}});
        for (const auto& [key, schema] : {std::pair("inputSchema", tool.schema), {"outputSchema", tool.resultSchema}}) {
            if (!schema.empty())
                list.back()[key] = Json::parse(schema);
        }
        if (!tool.returns.empty())
            list.back()["output_type"] = tool.returns;
    }
    return list;
}

void printToolJson(const Listed& tool) {
    const guards::ToolConcurrency flags = tool.live ? tool.live->flags : guards::ToolConcurrency();
    printJsonLine({{"name", tool.definition.name},
                   {"state", kStateNames[static_cast<size_t>(tool.state)]},
                   {"source", tool.live ? Json(tool.live->source) : Json()},
                   {"description", tool.definition.description},
                   {"parameters", schemaOrNull(tool.definition.schema)},
                   {"result", schemaOrNull(tool.definition.resultSchema)},
                   {"read_only", tool.live ? Json(flags.isReadOnly) : Json()},
                   {"exclusive", tool.live ? Json(flags.isExclusive) : Json()}});
}

std::string remarkOn(const Listed& tool) {
    if (tool.state == State::Recorded)
        return "seen in the logs";
    if (!tool.live)
        return tool.state == State::Off ? "built-in, and off until tools.enable lists it"
                                        : "only declared, in " + tool.definition.origin.describe();
    return fmt::format("{}{}{}", tool.live->source, tool.live->flags.isReadOnly ? ", read-only" : "",
                       tool.live->flags.isExclusive ? ", exclusive" : "");
}

void printText(const Listed& tool, bool inFull) {
    const Terminal out(stdout);
    const std::string_view description = strings::trim(tool.definition.description);
    out.write(policy::signatureOf(tool.definition), Style::Bold).write("  " + remarkOn(tool) + '\n', Style::Dim);
    if (!tool.definition.resultSchema.empty() && analysis::resultOfTool(tool.definition))
        out.write(fmt::format("    returns {}\n", spell(analysis::resultOfTool(tool.definition))));
    for (const std::string_view line : strings::lines(inFull ? description : strings::before(description, "\n")))
        out.write(fmt::format("    {}\n", line));
    for (const policy::ToolParameter& parameter : tool.definition.parameters) {
        if (inFull && !parameter.description.empty())
            out.write(fmt::format("    {}: {}\n", parameter.name, parameter.description));
    }
}

void printAll(const std::vector<Listed>& all) {
    std::string off;
    for (const Listed& tool : all) {
        if (tool.state == State::Off)
            off += (off.empty() ? "" : ", ") + tool.definition.name;
        else
            printText(tool, false);
    }
    if (!off.empty())
        Terminal(stdout).write(fmt::format("Built in, and off until tools.enable lists them: {}\n", off), Style::Dim);
}

ExitStatus callTool(const ToolsOptions& options, tools::Registry& registry, bool json) {
    std::atomic<bool> cancelled = false;
    const Interruption interruption(cancelled);
    const tools::Result result = registry.call(options.name, options.call, &cancelled);
    if (json) {
        printJsonLine({{"text", result.text},
                       {"is_error", result.isError},
                       {"block", result.refusal ? toJson(*result.refusal, nullptr) : Json()}});
    } else if (result.refusal) {
        Terminal(stderr).report(reportOf(*result.refusal, nullptr));
    } else if (result.isError) {
        Terminal(stderr).message(Severity::Error, result.text);
    } else {
        Terminal(stdout).write(result.text).write(result.text.ends_with('\n') ? "" : "\n");
    }
    registry.flushHooks();
    return result.refusal ? ExitStatus::Blocked : (result.isError ? ExitStatus::Failed : ExitStatus::Ok);
}

ExitStatus run(const ToolsOptions& options, const CommonOptions& common) {
    if (options.name.empty() && !options.call.empty())
        throw std::invalid_argument("--call needs the NAME of a tool");
    const policy::Policy policy = common.policyFor(".").policy;
    const std::unique_ptr<tools::Registry> registry = options.tools.open(policy);
    if (options.definitions && options.logs.empty()) {
        std::puts(dumpAsciiJson(parseJson(registry->definitions()), common.json ? -1 : 2).c_str());
        return ExitStatus::Ok;
    }
    std::vector<Listed> all = allTools(policy, *registry);
    if (!options.logs.empty() && !learnFromLogs(options.logs, common, all))
        return ExitStatus::BadInput;
    if (options.definitions || options.stub) {
        std::vector<policy::ToolDeclaration> known;
        for (const Listed& tool : all) {
            if (tool.state != State::Off)
                known.push_back(tool.definition);
        }
        const std::string text =
            options.stub ? stubOf(known) : dumpAsciiJson(definitionsOf(known), common.json ? -1 : 2) + "\n";
        Terminal(stdout).write(text);
        return ExitStatus::Ok;
    }
    std::erase_if(all,
                  [&](const Listed& tool) { return !options.name.empty() && tool.definition.name != options.name; });
    if (all.empty())
        throw std::invalid_argument(registry->describeUnknown(options.name));
    if (!options.call.empty() && !all.front().live)
        throw std::invalid_argument(fmt::format("{} cannot be called: it is {}", options.name, remarkOn(all.front())));
    if (!options.call.empty())
        return callTool(options, *registry, common.json);
    if (common.json)
        std::ranges::for_each(all, printToolJson);
    else if (options.name.empty())
        printAll(all);
    else
        printText(all.front(), true);
    return ExitStatus::Ok;
}

} // namespace

Command toolsCommand() {
    auto options = std::make_shared<ToolsOptions>();
    return {"tools",
            "List the policy's tools, or call one",
            options->tools.options({
                {"NAME", &options->name, "Show only this tool, in full"},
                {"--call", &options->call, "Call that tool with these arguments", "JSON"},
                {"--definitions", &options->definitions, "Print the live tools as a model or tools.declare takes them"},
                {"--stub", &options->stub, "Print a .pyi that declares the tools to a type checker"},
                {"--from", &options->logs, "Add the tools of these logs, with the shapes of their results", "PATH"},
            }),
            [options](const CommonOptions& common) { return run(*options, common); },
            {{"gatewalk tools", "List the tools that code can call here"},
             {R"(gatewalk tools list_dir --call '{"recursive": true}' --set 'tools.enable=["list_dir"]')",
              "Enable one and try it, behind its guards"},
             {"gatewalk tools --definitions > tools.json",
              "Write the definitions of plugins' tools for checks and editors"},
             {"gatewalk tools --from logs --definitions > tools.json", "Do the same for the tools that logs show"},
             {"gatewalk tools --stub > __builtins__.pyi", "Let pyright and ty know the tools"}}};
}

} // namespace gatewalk::cli
