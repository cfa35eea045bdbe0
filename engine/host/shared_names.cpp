#include "host/shared_names.h"

#include "base/strings.h"
#include "runtime/builtins/builtins.h"
#include "runtime/module.h"
#include "runtime/objects/classes.h"
#include "runtime/str.h"

#include <fmt/core.h>

#include <algorithm>

namespace gatewalk::host {
namespace {

using namespace runtime;

/// Built-ins that are not shared with the worker, although the engine knows their names.
constexpr std::string_view kLackingBuiltins = "breakpoint help input memoryview open";

constexpr std::pair<std::string_view, std::string_view> kClasses[] = {
    {"collections", "Counter OrderedDict defaultdict deque"},
    {"collections.abc", "Callable Collection Container Generator Hashable Iterable Iterator Mapping MutableMapping "
                        "MutableSequence MutableSet Sequence Set Sized"},
    {"datetime", "date datetime time timedelta timezone tzinfo"},
    {"decimal", "Clamped Decimal DecimalException DivisionByZero FloatOperation Inexact InvalidOperation Overflow "
                "Rounded Subnormal Underflow"},
    {"enum", "Enum"},
    {"fractions", "Fraction"},
    {"io", "UnsupportedOperation"},
    {"json.decoder", "JSONDecodeError"},
    {"numbers", "Complex Integral Number Rational Real"},
    {"pathlib", "Path PurePath"},
    {"re", "Match Pattern"},
    {"uuid", "UUID"},
    {"zoneinfo", "ZoneInfo"},
};

std::string listNames() {
    std::string all;
    for (const std::string_view name : builtinNames()) {
        if (!strings::isAmong(name, kLackingBuiltins))
            all += fmt::format("builtins.{} ", name);
    }
    for (const auto& [module, names] : kClasses)
        all += fmt::format("{0}.{1} ", module, strings::replaceAll(names, " ", fmt::format(" {}.", module)));
    all.pop_back();
    return all;
}

bool isSharedClass(std::string_view module, std::string_view name) {
    return std::ranges::any_of(
        kClasses, [&](const auto& entry) { return entry.first == module && strings::isAmong(name, entry.second); });
}

} // namespace

const std::string& sharedNames() {
    static const std::string names = listNames();
    return names;
}

Value findShared(std::string_view name) {
    const std::string_view member = strings::afterLast(name, ".").value_or("");
    const std::string_view module = name.substr(0, name.rfind('.'));
    if (module == "builtins")
        return strings::isAmong(member, kLackingBuiltins) ? kAbsent : findBuiltin(member);
    return isSharedClass(module, member) ? importFrom(Str::make(module), Str::make(member)) : kAbsent;
}

std::string sharedNameOf(Value value) {
    if (const auto* function = value.exactly<NativeFunction>()) {
        // The functions of other modules have state, such as a generator's, which is the engine's own.
        const bool isPure = strings::isAmong(function->module, "math cmath operator");
        const bool isShared = isPure || findBuiltin(function->name).is(value);
        return isShared ? fmt::format("{}.{}", function->module, function->name) : "";
    }
    Type* type = value.as<Type>();
    if (!type)
        return {};
    if (type->isNative() && findBuiltin(type->name).is(value))
        return fmt::format("builtins.{}", type->name);
    const Str* module = moduleNameOf(type).as<Str>();
    return module && isSharedClass(module->view(), type->name) ? fullName(type) : "";
}

} // namespace gatewalk::host
