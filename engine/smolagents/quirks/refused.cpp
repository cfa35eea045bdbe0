#include "smolagents/quirks/refused.h"

#include "base/strings.h"
#include "policy/gates.h"
#include "runtime/runtime.h"

namespace gatewalk::smolagents {

using strings::isAmong;

namespace {

std::string_view quirkOfBuiltin(std::string_view name) {
    if (name == "super")
        return "super-refused";
    if (isAmong(name, "open input exit quit help breakpoint"))
        return "io-builtins-refused";
    if (isAmong(name, "dir vars id locals globals eval exec compile __import__"))
        return "introspection-builtins-refused";
    if (isAmong(name, "object bytes bytearray frozenset slice memoryview property staticmethod classmethod "
                      "NotImplemented Ellipsis"))
        return "builtin-types-and-constants-missing";
    return isAmong(name, "repr format hex bin oct hash ascii delattr aiter anext")
               ? "harmless-builtin-functions-missing"
               : "";
}

std::string_view quirkOfImport(std::string_view module) {
    const std::string_view package = strings::before(module, ".");
    if (package != module && policy::isImportAllowed(runtime::Runtime::current().policy, package))
        return "submodule-needs-own-entry";
    const bool isCommon = isAmong(module, "json typing functools string fractions decimal heapq bisect operator copy "
                                          "dataclasses enum textwrap cmath __future__");
    return isCommon ? "common-stdlib-import-refused" : "";
}

} // namespace

std::string_view quirkBehind(const policy::Block& block) {
    using policy::Gate;
    if (block.rule.ends_with(".deny") || block.origin.kind != policy::Origin::Kind::Profile)
        return {};
    switch (block.gate) {
    case Gate::Import: return quirkOfImport(block.subject);
    case Gate::Builtin: return quirkOfBuiltin(block.subject);
    case Gate::Dunder: return "dunder-attribute-refused";
    case Gate::ToolName: return "assignment-to-builtin-name-refused";
    case Gate::Operations: return "operation-cap";
    case Gate::Loop: return "while-iteration-cap";
    default: return {};
    }
}

std::string_view quirkOfUnsupported(syntax::NodeKind kind) {
    using syntax::NodeKind;
    switch (kind) {
    case NodeKind::NamedExpr: return "walrus-unsupported";
    case NodeKind::Global: return "global-unsupported";
    case NodeKind::Nonlocal: return "nonlocal-unsupported";
    case NodeKind::Yield:
    case NodeKind::YieldFrom: return "yield-unsupported";
    case NodeKind::Match: return "match-unsupported";
    case NodeKind::TryStar: return "except-star-unsupported";
    case NodeKind::TypeAlias: return "type-alias-unsupported";
    default: return "async-unsupported";
    }
}

} // namespace gatewalk::smolagents
