#include "policy/import_rules.h"

#include "base/strings.h"
#include "policy/traits.h"

#include <fmt/core.h>

#include <algorithm>

namespace gatewalk::policy {
namespace {

constexpr std::string_view kRiskyWords[] = {
    "_os", "os",      "subprocess", "_subprocess", "pty",     "system", "popen", "spawn",          "shutil",
    "sys", "pathlib", "io",         "socket",      "compile", "eval",   "exec",  "multiprocessing"};

/// Whether `matches` holds for one of the profile's modules or an entry of `imports.allow`.
bool anyListed(const Policy& policy, auto matches) {
    return std::ranges::any_of(profileImports(policy), matches) ||
           std::ranges::any_of(policy.imports.allow, matches, &Entry::value);
}

bool lists(const Policy& policy, std::string_view name) {
    return anyListed(policy, [&](std::string_view entry) { return entry == name; });
}

bool allowsEverything(const Policy& policy) {
    return !hasTrait(policy, Trait::NoImportWildcard) && lists(policy, "*");
}

bool hasPart(std::string_view dottedName, std::string_view part) {
    for (std::optional rest = dottedName; rest; rest = strings::after(*rest, ".")) {
        if (isWithin(*rest, part))
            return true;
    }
    return false;
}

} // namespace

bool isWithin(std::string_view name, std::string_view package) {
    return name.starts_with(package) && (name.size() == package.size() || name[package.size()] == '.');
}

bool covers(std::string_view pattern, std::string_view name) {
    return pattern == "*" || isWithin(name, strings::before(pattern, ".*"));
}

bool isImportListed(const Policy& policy, std::string_view module) {
    if (hasTrait(policy, Trait::ImportsByExactName))
        return lists(policy, module);
    if (hasTrait(policy, Trait::ImportsByPrefix))
        return allowsEverything(policy) ||
               anyListed(policy, [&](std::string_view entry) { return isWithin(module, entry); });
    return anyListed(policy, [&](std::string_view entry) {
        return isWithin(entry, module) || (entry.ends_with('*') && covers(entry, module));
    });
}

std::string_view riskyPartOf(const Policy& policy, std::string_view module) {
    if (!hasTrait(policy, Trait::HidesRiskyNames) || allowsEverything(policy))
        return {};
    const auto* word = std::ranges::find_if(kRiskyWords, [&](std::string_view risky) {
        return hasPart(module, risky) && (hasTrait(policy, Trait::HidesRiskySubstrings) || !lists(policy, risky));
    });
    return word != std::end(kRiskyWords) ? *word : std::string_view();
}

bool admitsImport(const Policy& policy, std::string_view module) {
    // It is an attribute of `os` rather than a submodule, and can do less.
    if (policy.profile == Profile::Standard && policy.edition != Edition::First &&
        strings::isAmong(module, "os.path posixpath") && isImportListed(policy, "os"))
        return true;
    return isImportListed(policy, module) && riskyPartOf(policy, module).empty();
}

bool admitsModuleValue(const Policy& policy, std::string_view module) {
    if (hasTrait(policy, Trait::ModuleValuesByExactName))
        return allowsEverything(policy) || lists(policy, module);
    if (admitsImport(policy, module))
        return true;
    if (!hasTrait(policy, Trait::RefusesFewModuleValues))
        return false;
    // These releases let nearly any module through. We let through the standard profile's, which are harmless
    // unless the host serves them, and those of a package that is allowed in part.
    const std::string_view package = module == "posixpath" ? "os" : strings::before(module, ".");
    return (admitsImport(Policy(), module) && takesOwnModule(policy, module)) ||
           anyListed(policy, [&](std::string_view entry) { return isWithin(entry, package); });
}

bool hidesAttribute(const Policy& policy, std::string_view module, std::string_view attribute) {
    // These releases hand the code a filtered copy of the module. Any module has these three names, so the copy does
    // too.
    if (!hasTrait(policy, Trait::HidesRiskyNames) || strings::isAmong(attribute, "__name__ __doc__ __dict__"))
        return false;
    const std::string fullName = fmt::format("{}.{}", module, attribute);
    if (hasTrait(policy, Trait::HidesRiskySubstrings))
        return std::ranges::any_of(kRiskyWords,
                                   [&](std::string_view word) { return strings::contains(fullName, word); });
    if (allowsEverything(policy) && !hasTrait(policy, Trait::WildcardHidesRiskyNames))
        return false;
    return std::ranges::any_of(kRiskyWords,
                               [&](std::string_view word) { return hasPart(fullName, word) && !lists(policy, word); });
}

} // namespace gatewalk::policy
