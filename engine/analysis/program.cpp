#include "analysis/program.h"

#include "base/strings.h"
#include "policy/gates.h"

#include <algorithm>
#include <atomic>

namespace gatewalk::analysis {

using namespace syntax;

namespace {

uint64_t nextSerial() {
    static std::atomic<uint64_t> count = 0;
    return ++count;
}

const Symbol* symbolIn(const Scope& scope, const Scope& user, std::string_view name) {
    return name.starts_with("__") ? scope.find(user.mangle(name)) : scope.find(name);
}

/// The scope whose variable `name` means in `user`, and its symbol there; no symbol for a global.
std::pair<const Scope*, const Symbol*> ownerOf(const Scope& user, std::string_view name) {
    const Scope* scope = &user;
    for (bool seesClass = true; scope->parent; seesClass = scope->seesClassScope, scope = scope->parent) {
        const Symbol* symbol = scope->kind != ScopeKind::Class || seesClass ? symbolIn(*scope, user, name) : nullptr;
        if (symbol && (symbol->binding == Binding::Local || symbol->binding == Binding::Cell))
            return {scope, symbol};
        if (symbol && symbol->binding == Binding::GlobalExplicit)
            break;
    }
    while (scope->parent)
        scope = scope->parent;
    return {scope, nullptr};
}

} // namespace

Program::Program(Source source, policy::Policy policy, InstalledLibraries* libraries)
    : m_serial(nextSerial()), m_source(std::move(source)), m_policy(std::move(policy)), m_libraries(libraries),
      m_parsed(parseTolerantly(m_source)), m_scopes(analyzeScopes(*m_parsed.tree)),
      m_variableByNode(m_parsed.tree->nodes().size()) {
    m_variableBySymbol.reserve(m_variableByNode.size() / 8);
    for (const Node* node : tree().nodes())
        index(*node);
    for (const Range range : m_parsed.skipped) {
        for (std::string_view rest = m_source.slice(range); !rest.empty();) {
            const std::string_view word = *m_skippedWords.insert(strings::leadingWord(rest)).first;
            rest.remove_prefix(std::max<size_t>(word.size(), 1));
        }
    }
}

void Program::index(const Node& node) {
    switch (node.kind) {
    case NodeKind::Name: return record(node, {node.as<Name>().name, node.range}, node.as<Name>().ctx == Context::Store);
    case NodeKind::FunctionDef:
    case NodeKind::AsyncFunctionDef: return record(node, node.as<FunctionDef>().name, true);
    case NodeKind::ClassDef: return record(node, node.as<ClassDef>().name, true);
    case NodeKind::Arg: return record(node, node.as<Arg>().arg, true);
    case NodeKind::Alias: return record(node, boundName(node.as<Alias>()), true);
    case NodeKind::ExceptHandler: return record(node, node.as<ExceptHandler>().name, true);
    case NodeKind::MatchAs: return record(node, node.as<MatchAs>().name, true);
    case NodeKind::MatchStar: return record(node, node.as<MatchStar>().name, true);
    case NodeKind::MatchMapping: return record(node, node.as<MatchMapping>().rest, true);
    case NodeKind::TypeVar:
    case NodeKind::ParamSpec:
    case NodeKind::TypeVarTuple: return record(node, node.as<TypeVar>().name, true);
    case NodeKind::Global:
    case NodeKind::Nonlocal:
        for (const Identifier& name : node.is<Global>() ? node.as<Global>().names : node.as<Nonlocal>().names)
            record(node, name, false);
        return;
    case NodeKind::Attribute:
        if (node.as<Attribute>().ctx == Context::Store)
            m_attributes.insert(node.as<Attribute>().attr.text);
        return;
    default: return;
    }
}

void Program::record(const Node& node, Identifier name, bool binds) {
    if (!name || name.text == "*")
        return;
    const auto [scope, symbol] = ownerOf(m_scopes.scopeOf(node), name.text);
    GATEWALK_ASSERT(symbol || scope == &m_scopes.module());
    Variable*& variable = symbol ? m_variableBySymbol[symbol] : m_globals[name.text];
    if (!variable)
        variable = &m_variables.emplace_back(Variable{name.text, scope, std::pmr::vector<Occurrence>(&m_memory),
                                                      std::pmr::vector<Occurrence>(&m_memory)});
    (binds ? variable->bindings : variable->uses).push_back({&node, name.range});
    m_variableByNode[node.id] = variable;
    if (binds && scope->kind == ScopeKind::Class)
        m_attributes.insert(name.text);
}

const Variable* Program::findVariable(const Scope& scope, std::string_view name) const {
    const auto find = [](const auto& map, auto key) {
        const auto found = map.find(key);
        return found == map.end() ? nullptr : found->second;
    };
    return scope.parent ? find(m_variableBySymbol, symbolIn(scope, scope, name)) : find(m_globals, name);
}

std::vector<const Variable*> Program::visibleVariables(const Scope& scope) const {
    std::vector<const Variable*> visible;
    for (const Scope* owner = &scope; owner; owner = owner->parent) {
        for (const Variable& variable : m_variables) {
            if (variable.scope == owner && !variable.bindings.empty() && ownerOf(scope, variable.name).first == owner)
                visible.push_back(&variable);
        }
    }
    return visible;
}

bool Program::isSkipped(uint32_t offset) const {
    return std::any_of(m_parsed.skipped.begin(), m_parsed.skipped.end(),
                       [&](Range range) { return range.touches(offset); });
}

bool Program::isProvided(std::string_view name) const {
    return name == "final_answer" || m_policy.findTool(name) ||
           std::any_of(m_policy.variables.begin(), m_policy.variables.end(),
                       [&](const auto& entry) { return entry.value == name; });
}

bool Program::usesBuiltin(std::string_view name) const {
    const Variable* variable = findGlobal(name);
    return variable && variable->bindings.empty() && !isProvided(name) && !mentionsInSkipped(name);
}

bool Program::isBuiltin(const Node* node, std::string_view name) const {
    const Name* mention = node ? node->tryAs<Name>() : nullptr;
    return mention && mention->name == name && variableOf(*mention).isGlobal() && usesBuiltin(name);
}

std::vector<std::string> providedNames(const policy::Policy& policy) {
    std::vector<std::string> names{"final_answer"};
    for (const policy::ToolDeclaration& tool : policy.tools)
        names.push_back(tool.name);
    for (const policy::Entry& variable : policy.variables)
        names.push_back(variable.value);
    for (const std::string_view name : policy::pythonBuiltins()) {
        if (isBuiltinAllowed(policy, name) && !name.starts_with('_'))
            names.emplace_back(name);
    }
    return names;
}

} // namespace gatewalk::analysis
