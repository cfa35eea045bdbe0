#include "policy/policy.h"

#include <algorithm>

namespace gatewalk::policy {
namespace {

// clang-format off
constexpr std::string_view kSmolagentsImports[] = {
    "collections", "datetime", "itertools", "math", "queue", "random", "re", "stat", "statistics", "time", "unicodedata"};

constexpr std::string_view kStandardImports[] = {
    "__future__", "asyncio", "bisect", "cmath", "collections", "collections.abc", "copy", "csv", "dataclasses",
    "datetime", "decimal", "enum", "fractions", "functools", "heapq", "itertools", "json", "math", "operator", "queue",
    "random", "re", "stat", "statistics", "string", "textwrap", "time", "typing", "unicodedata"};

constexpr std::string_view kSmolagentsBuiltins[] = {
    "print", "isinstance", "range", "float", "int", "bool", "str", "set", "list", "dict", "tuple", "round", "ceil",
    "floor", "log", "exp", "sin", "cos", "tan", "asin", "acos", "atan", "atan2", "degrees", "radians", "pow", "sqrt",
    "len", "sum", "max", "min", "abs", "enumerate", "zip", "reversed", "sorted", "all", "any", "map", "filter", "ord",
    "chr", "next", "iter", "divmod", "callable", "getattr", "hasattr", "setattr", "issubclass", "type", "complex"};
// clang-format on

} // namespace

std::string_view profileName(Profile profile) {
    return profile == Profile::Standard ? "standard" : "smolagents";
}

std::optional<Profile> profileNamed(std::string_view name) {
    for (const Profile profile : {Profile::Standard, Profile::Smolagents}) {
        if (name == profileName(profile))
            return profile;
    }
    return std::nullopt;
}

Origin Policy::originOf(std::string_view key) const {
    const auto found = origins.find(key);
    return found != origins.end() ? found->second : Origin{Origin::Kind::Profile, std::string(profileName(profile))};
}

const ToolDeclaration* Policy::findTool(std::string_view name) const {
    const auto found = std::find_if(tools.begin(), tools.end(), [&](const auto& tool) { return tool.name == name; });
    return found == tools.end() ? nullptr : &*found;
}

std::span<const std::string_view> profileImports(Profile profile) {
    if (profile == Profile::Standard)
        return kStandardImports;
    return kSmolagentsImports;
}

std::span<const std::string_view> smolagentsBuiltins() {
    return kSmolagentsBuiltins;
}

} // namespace gatewalk::policy
