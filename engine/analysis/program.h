#pragma once

#include "analysis/recovery.h"
#include "policy/policy.h"
#include "syntax/queries.h"
#include "syntax/scopes.h"

#include <memory_resource>
#include <unordered_set>

namespace gatewalk::analysis {

class InstalledLibraries;

/// A place where a variable's name is written.
struct Occurrence {
    /// A `Name`, or the definition, parameter, import, handler, pattern or declaration that holds the name.
    const syntax::Node* node;
    syntax::Range range;
};

/// All that a text does with one name in one scope. Built-ins and tools are globals without a binding.
struct Variable {
    std::string_view name;
    const syntax::Scope* scope;
    std::pmr::vector<Occurrence> bindings;
    /// Reads, `del`, `global` and `nonlocal`.
    std::pmr::vector<Occurrence> uses;

    bool isGlobal() const { return scope->kind == syntax::ScopeKind::Module; }
};

/// A text, parsed as far as it can be, with its variables. Every check and editor feature starts from one. It never
/// changes and runs none of the code; later `# %%` cells see the variables of earlier ones, as later steps do.
class Program {
public:
    /// `libraries` must outlive it. Without them, nothing is known of the host's modules.
    Program(syntax::Source source, policy::Policy policy, InstalledLibraries* libraries = nullptr);
    Program(const Program&) = delete;
    Program& operator=(const Program&) = delete;

    /// No other program of this process has the same.
    uint64_t serial() const { return m_serial; }
    const syntax::Source& source() const { return m_source; }
    const policy::Policy& policy() const { return m_policy; }
    InstalledLibraries* libraries() const { return m_libraries; }
    bool isSmolagents() const { return m_policy.profile == policy::Profile::Smolagents; }
    const syntax::Tree& tree() const { return *m_parsed.tree; }
    const syntax::Scopes& scopes() const { return m_scopes; }
    const std::vector<syntax::SyntaxError>& syntaxErrors() const { return m_parsed.errors; }

    const std::pmr::deque<Variable>& variables() const { return m_variables; }
    const Variable& variableOf(const syntax::Name& name) const { return *m_variableByNode[name.id]; }
    /// The variable that a definition, parameter or import binds, or null.
    const Variable* variableBoundBy(const syntax::Node& node) const { return m_variableByNode[node.id]; }
    /// The variable that belongs to `scope` itself, or null.
    const Variable* findVariable(const syntax::Scope& scope, std::string_view name) const;
    const Variable* findGlobal(std::string_view name) const { return findVariable(m_scopes.module(), name); }
    /// The bound variables that code in `scope` can read, innermost first.
    std::vector<const Variable*> visibleVariables(const syntax::Scope& scope) const;

    /// Whether `offset` lies in a statement that does not parse.
    bool isSkipped(uint32_t offset) const;
    /// Whether such a statement holds this word, and so might define it.
    bool mentionsInSkipped(std::string_view word) const { return m_skippedWords.contains(word); }
    /// Whether any class defines, or any statement assigns, an attribute of this name.
    bool definesAttribute(std::string_view name) const { return m_attributes.contains(name); }
    size_t attributeDefinitions(std::string_view name) const { return m_attributes.count(name); }
    /// Whether the host supplies `name`: a tool, or one of `tools.variables`.
    bool isProvided(std::string_view name) const;
    /// Whether the code mentions the built-in `name` and has not rebound it.
    bool usesBuiltin(std::string_view name) const;
    /// Whether `node` is such a mention.
    bool isBuiltin(const syntax::Node* node, std::string_view name) const;

private:
    void index(const syntax::Node& node);
    void record(const syntax::Node& node, syntax::Identifier name, bool binds);

    uint64_t m_serial;
    syntax::Source m_source;
    policy::Policy m_policy;
    InstalledLibraries* m_libraries;
    Recovered m_parsed;
    syntax::Scopes m_scopes;
    /// A program is made at each keystroke. Its many small parts are released at once.
    std::pmr::monotonic_buffer_resource m_memory;
    std::pmr::deque<Variable> m_variables{&m_memory};
    std::pmr::unordered_map<const syntax::Symbol*, Variable*> m_variableBySymbol{&m_memory};
    std::pmr::unordered_map<std::string_view, Variable*> m_globals{&m_memory};
    std::vector<const Variable*> m_variableByNode;
    std::unordered_set<std::string_view> m_skippedWords;
    std::unordered_multiset<std::string_view> m_attributes;
};

/// The tools, host variables and allowed built-ins: what code can read without binding it.
std::vector<std::string> providedNames(const policy::Policy& policy);

} // namespace gatewalk::analysis
