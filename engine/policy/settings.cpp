#include "policy/settings.h"

#include "syntax/ast.h"

#include <fmt/core.h>

#include <algorithm>

namespace gatewalk::policy {
namespace {

constexpr Setting::RuleList allowList(Rules Policy::* section) {
    return {section, &Rules::allow};
}
constexpr Setting::RuleList denyList(Rules Policy::* section) {
    return {section, &Rules::deny};
}

constexpr Setting kSettings[] = {
    {"version", Setting::Version{}, "The version of the policy format."},
    {"profile", &Policy::profile,
     "standard gives Python 3.12's meaning; smolagents gives that library's executor, faults included."},
    {"include", &Policy::include, "The files, relative to this one, that editors treat as an agent's code."},
    {"imports.allow", allowList(&Policy::imports),
     "Modules added to the profile's list. pkg.* includes submodules; * is everything.", false, Gate::Import},
    {"imports.deny", denyList(&Policy::imports),
     "Modules that are refused, with their submodules, even if they are allowed."},
    {"builtins.allow", allowList(&Policy::builtins), "Built-ins added to the profile's list.", false, Gate::Builtin},
    {"builtins.deny", denyList(&Policy::builtins), "Built-ins that are refused even if they are allowed."},
    {"dunders.allow", allowList(&Policy::dunders), "Double-underscore attributes that code may use freely.", false,
     Gate::Dunder},
    {"dunders.deny", denyList(&Policy::dunders),
     "Double-underscore attributes that are refused even if they are allowed."},
    {"syntax.allow", allowList(&Policy::syntax),
     "Has no effect: all syntax that the profile can run is allowed unless it is denied."},
    {"syntax.deny", denyList(&Policy::syntax),
     "Nodes and operators that are refused, named as in Python's ast module."},
    {"values.allow", allowList(&Policy::values),
     "Modules and functions that an expression may yield although the profile refuses them.", false, Gate::Value},
    {"values.deny", denyList(&Policy::values),
     "Modules and functions that no expression may yield, such as os.system."},
    {"limits.operations", &Limits::operations, "Nodes evaluated in one step; 0 lifts the limit."},
    {"limits.while_iterations", &Limits::whileIterations, "Turns of one while loop; 0 lifts the limit."},
    {"limits.seconds", &Limits::seconds, "Running time of one step, without that in tools; 0 lifts the limit."},
    {"limits.memory_mb", &Limits::memoryMb, "Memory for all values, in megabytes; 0 lifts the limit."},
    {"limits.depth", &Limits::depth, "Depth of nested calls; 0 lifts the limit."},
    {"limits.output_chars", &Limits::outputChars, "Printed characters kept from one step; 0 lifts the limit."},
    {"host.python", &Policy::hostPython, "The Python that serves allowed modules which the engine lacks.", true},
    {"tools.enable", &Policy::enabledTools, "Built-in tools that run live.", true},
    {"tools.declare", &Policy::toolFiles, "JSON files of function definitions, as sent to a model."},
    {"tools.variables", &Policy::variables,
     "Names that the host defines before the first step, so that checks know them."},
};

template <class Operator>
void addOperatorNames(std::vector<std::string_view>& names, Operator last) {
    for (int op = 0; op <= static_cast<int>(last); ++op)
        names.push_back(syntax::operatorName(static_cast<Operator>(op)));
}

} // namespace

std::span<const Setting> settings() {
    return kSettings;
}

const Setting* findSetting(std::string_view key) {
    const auto* found =
        std::find_if(std::begin(kSettings), std::end(kSettings), [&](const Setting& s) { return s.key == key; });
    return found == std::end(kSettings) ? nullptr : found;
}

const Entries* listOf(const Policy& policy, const Setting& setting) {
    if (const auto* rules = std::get_if<Setting::RuleList>(&setting.field))
        return &(policy.*rules->section.*rules->list);
    const auto* entries = std::get_if<Entries Policy::*>(&setting.field);
    return entries ? &(policy.**entries) : nullptr;
}

Entries* listOf(Policy& policy, const Setting& setting) {
    return const_cast<Entries*>(listOf(static_cast<const Policy&>(policy), setting));
}

double numberOf(const Policy& policy, const Setting& setting) {
    const auto* count = std::get_if<uint64_t Limits::*>(&setting.field);
    return count ? static_cast<double>(policy.limits.**count) : policy.limits.seconds;
}

std::vector<std::string_view> choicesOf(const Setting& setting) {
    if (setting.key == "profile")
        return {profileName(Profile::Standard), profileName(Profile::Smolagents)};
    if (setting.key == "tools.enable")
        return {"read_file", "write_file", "list_dir", "exec", "web_fetch"};
    std::vector<std::string_view> names;
    if (setting.key.starts_with("syntax.")) {
        for (unsigned kind = 0; kind < syntax::kNodeKindCount; ++kind)
            names.push_back(kindName(static_cast<syntax::NodeKind>(kind)));
        addOperatorNames(names, syntax::BoolOperator::Or);
        addOperatorNames(names, syntax::UnaryOperator::USub);
        addOperatorNames(names, syntax::BinaryOperator::FloorDiv);
        addOperatorNames(names, syntax::CompareOperator::NotIn);
    }
    return names;
}

std::string spellValue(const Policy& policy, const Setting& setting) {
    if (const Entries* entries = listOf(policy, setting)) {
        std::string items;
        for (const Entry& entry : *entries)
            items += (items.empty() ? "" : ", ") + spellString(entry.value);
        return '[' + items + ']';
    }
    if (const auto* text = std::get_if<std::string Policy::*>(&setting.field))
        return spellString(policy.**text);
    if (std::holds_alternative<Profile Policy::*>(setting.field))
        return spellString(profileName(policy.profile));
    return spellNumber(std::holds_alternative<Setting::Version>(setting.field) ? kFormatVersion
                                                                               : numberOf(policy, setting));
}

std::string spellNumber(double number) {
    return fmt::format("{}", number);
}

std::string spellString(std::string_view text) {
    std::string spelt = "\"";
    for (const char c : text) {
        if (c == '"' || c == '\\')
            spelt += '\\';
        if (static_cast<unsigned char>(c) < ' ' || c == '\x7F')
            spelt += fmt::format("\\u{:04X}", static_cast<int>(c));
        else
            spelt += c;
    }
    return spelt + '"';
}

} // namespace gatewalk::policy
