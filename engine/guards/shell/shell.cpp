#include "guards/shell/shell.h"

#include "base/regex.h"
#include "base/strings.h"
#include "guards/paths.h"
#include "guards/shell/deny_rules.h"
#include "guards/shell/reach.h"

#include <fmt/core.h>

#include <algorithm>

namespace gatewalk::guards {

using policy::Block;
using policy::Entry;
using policy::Fix;
using policy::Policy;

namespace {

Block refusal(std::string_view subject, std::string reason, std::string_view why) {
    return {.gate = policy::Gate::Shell,
            .subject = std::string(subject),
            .rule = "shell.deny",
            .origin = policy::Origin::builtInRules(),
            .message = fmt::format("the command {} {}", strings::quote(subject), why),
            .reason = std::move(reason)};
}

/// The texts of the simple commands that no pattern of `shell.allow` matches.
std::vector<std::string> unlistedIn(const Policy& policy, const shell::Script& script) {
    std::vector<Regex> patterns;
    for (const Entry& entry : policy.shell.rules.allow)
        patterns.push_back({entry.value, {.ignoresCase = true, .isWhole = true}});
    std::vector<std::string> unlisted;
    for (const shell::SimpleCommand& command : script.commands) {
        const auto matches = [&](const Regex& pattern) { return pattern.search(command.text) == Regex::Result::Found; };
        if (!command.text.empty() && std::ranges::none_of(patterns, matches))
            unlisted.push_back(command.text);
    }
    return unlisted;
}

Fix allowing(const Policy& policy, const std::vector<std::string>& commands) {
    std::string pattern;
    for (const std::string& command : commands)
        pattern += (pattern.empty() ? "" : "|") + Regex::escape(command);
    return {"shell.allow", Fix::Action::Add, pattern,
            policy.shell.rules.allow.empty() ? "Once shell.allow has an entry, commands that it lacks are refused."
                                             : ""};
}

std::optional<Block> checkRules(const Policy& policy, std::string_view text, const shell::Script& script) {
    const policy::Rules& rules = policy.shell.rules;
    const std::vector<std::string> unlisted = unlistedIn(policy, script);
    if (!rules.allow.empty() && unlisted.empty())
        return std::nullopt;
    for (const shell::SimpleCommand& command : script.commands) {
        if (const std::string harm = harmOf(policy, command); !harm.empty()) {
            Block block = refusal(command.text.empty() || command.multiplies ? text : command.text, "deny", harm);
            block.fix = allowing(policy, unlisted);
            block.warning = "What such a command does cannot be undone.";
            block.rewrite = "Do without it, or ask the user to run it.";
            return block;
        }
    }
    for (const Entry& entry : rules.deny) {
        if (Regex(entry.value, {.ignoresCase = true}).search(text) != Regex::Result::Absent) {
            Block block = refusal(text, "deny", "matches the denied pattern " + strings::quote(entry.value));
            block.origin = entry.origin;
            block.fix = {"shell.deny", Fix::Action::Remove, entry.value, "This allows every command that it matches."};
            return block;
        }
    }
    if (rules.allow.empty())
        return std::nullopt;
    Block block = refusal(unlisted.front(), "allowlist", "matches no allowed pattern");
    block.rule = "shell.allow";
    block.origin = rules.allow.front().origin;
    block.fix = allowing(policy, unlisted);
    for (const Entry& entry : rules.allow)
        block.rewrite += (block.rewrite.empty() ? "Use commands that match " : " or ") + strings::quote(entry.value);
    block.rewrite += '.';
    return block;
}

} // namespace

std::optional<Block> checkCommand(const Policy& policy, const Surroundings& surroundings, std::string_view command,
                                  std::string_view folder) {
    // A jail hides what is outside the workspace anyway, and a refusal explains that better than the command's own
    // error.
    const bool isRestricted = policy.workspace.isRestricted || policy.host.jail;
    const std::string workspace = workspaceOf(policy, surroundings);
    const std::string start = resolvePath(surroundings, workspace, expandHome(surroundings, folder)).value_or("");
    if (isRestricted && !isWithin(start, workspace)) {
        Block block = outsideBlock(policy, folder, start, Access::Read);
        block.fix.reset();
        return block;
    }
    shell::Script script;
    try {
        if (command.find('\0') != std::string_view::npos)
            throw shell::SyntaxError("it holds a NUL byte");
        script = shell::parseScript(command);
    } catch (const shell::SyntaxError& error) {
        Block block = refusal(command, "syntax", fmt::format("cannot be read: {}", error.what()));
        block.rule = "shell";
        block.rewrite = "Write a shell command, with every quote and bracket closed.";
        return block;
    }
    if (std::optional<Block> block = checkRules(policy, command, script))
        return block;
    if (std::optional<Block> block = checkUrlsIn(policy, surroundings, script))
        return block;
    return isRestricted ? checkPathsIn(policy, surroundings, script, start) : std::nullopt;
}

} // namespace gatewalk::guards
