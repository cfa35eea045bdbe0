#include "base/strings.h"
#include "cli/commands.h"
#include "cli/json_output.h"
#include "cli/terminal.h"
#include "policy/gates.h"
#include "policy/settings.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <memory>

namespace gatewalk::cli {
namespace {

using policy::Block;
using policy::Policy;

/// What the policy says about one reading of a name.
struct Verdict {
    /// "module", "built-in" and so on.
    std::string kind;
    std::optional<Block> block;
    /// For a name that is not refused.
    std::string remark;
};

std::string allowedBy(const Policy& policy, const policy::Entries& allowList, std::string_view name) {
    for (const policy::Entry& entry : allowList) {
        if (entry.value == "*" || strings::before(entry.value, ".") == strings::before(name, "."))
            return fmt::format("is allowed by \"{}\", from {}", entry.value, entry.origin.describe());
    }
    return fmt::format("is allowed by the {} profile", profileName(policy.profile));
}

Verdict verdictOn(const Policy& policy, const std::string& name) {
    if (const policy::Setting* setting = policy::findSetting(name))
        return {"setting", {}, fmt::format("is {}. {}", spellValue(policy, *setting), setting->description)};
    if (const policy::QuirkInfo* quirk = policy::findQuirk(strings::after(name, "quirk/").value_or(name)))
        return {"quirk", {}, fmt::format("is a departure of smolagents. {} {}", quirk->smolagents, quirk->python)};
    if (name == "final_answer" || policy.findTool(name))
        return {"tool", {}, "can be called, and its name cannot be rebound"};
    if (policy::isPythonBuiltin(name))
        return {"built-in", checkBuiltin(policy, name), allowedBy(policy, policy.builtins.allow, name)};
    if (policy::isDunder(name) && name != "__future__")
        return {"attribute", checkDunder(policy, name, policy::DunderUse::Read),
                allowedBy(policy, policy.dunders.allow, name)};
    if (const auto nodes = choicesOf(*policy::findSetting("syntax.deny"));
        std::count(nodes.begin(), nodes.end(), name) > 0)
        return {"syntax", checkSyntaxNamed(policy, name), allowedBy(policy, {}, name)};
    if (std::optional<Block> block = strings::contains(name, ".") ? checkFunctionValue(policy, name) : std::nullopt)
        return {"function", std::move(block)};
    return {"module", checkImport(policy, name), allowedBy(policy, policy.imports.allow, name)};
}

ExitStatus explain(const std::string& name, const CommonOptions& common) {
    const Verdict verdict = verdictOn(common.policyFor(".").policy, name);
    const std::string message =
        verdict.block ? verdict.block->message : fmt::format("the {} '{}' {}", verdict.kind, name, verdict.remark);
    if (common.json) {
        printJsonLine({{"name", name},
                       {"kind", verdict.kind},
                       {"allowed", !verdict.block},
                       {"message", message},
                       {"block", verdict.block ? toJson(*verdict.block, nullptr) : Json()}});
    } else if (verdict.block) {
        Terminal(stdout).report(reportOf(*verdict.block, nullptr));
    } else {
        Terminal(stdout).write(message + '\n');
    }
    return ExitStatus::Ok;
}

} // namespace

Command policyExplainCommand() {
    auto name = std::make_shared<std::string>();
    return {"policy explain",
            "Say whether a name is allowed, by which rule, and how to change that",
            {{.name = "NAME",
              .target = name.get(),
              .help = "A module, built-in, dunder, function, node, tool, setting or quirk",
              .isRequired = true}},
            [name](const CommonOptions& common) { return explain(*name, common); },
            {{"gatewalk policy explain os", "Say why it is refused, and what allowing it would let through"},
             {"gatewalk policy explain return-caught-by-except", "Describe one of smolagents' quirks"}}};
}

} // namespace gatewalk::cli
