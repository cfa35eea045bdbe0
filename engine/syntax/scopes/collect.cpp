#include "syntax/queries.h"
#include "syntax/scopes/passes.h"

#include <fmt/core.h>

#include <utility>

namespace gatewalk::syntax {
namespace {

/// How messages name a scope in which `yield`, `await` and `:=` are not allowed; empty for the others.
std::string_view describeTypeScope(const Scope& scope) {
    if (scope.kind == ScopeKind::TypeParameters)
        return "the definition of a generic";
    if (scope.kind == ScopeKind::LazyType)
        return scope.node->is<TypeAlias>() ? "a type alias" : "a TypeVar bound";
    return {};
}

class Collector {
public:
    explicit Collector(ScopeAnalysis& analysis) : m_analysis(analysis), m_scopes(analysis.scopes) {}

    void run() {
        const Node& root = m_analysis.tree.root();
        m_scopes.enclosing.resize(m_analysis.tree.nodes().size());
        enter(ScopeKind::Module, root);
        visit(&root);
    }

private:
    void enter(ScopeKind kind, const Node& node) {
        Scope& scope = m_scopes.all.emplace_back(Scope{kind, &node, m_scope});
        if (m_scope) {
            m_scope->children.push_back(&scope);
            scope.className = kind == ScopeKind::Class ? node.as<ClassDef>().name.text : m_scope->className;
            scope.seesClassScope =
                !describeTypeScope(scope).empty() && (m_scope->kind == ScopeKind::Class || m_scope->seesClassScope);
        }
        m_scope = &scope;
        m_scopes.opened[node.id] = &scope;
    }

    void leaveTo(Scope* scope) { m_scope = scope; }
    void place(const Node& node) { m_scopes.enclosing[node.id] = m_scope; }

    Symbol& symbol(const Scope& scope, std::string_view name) {
        if (!m_scope->className.empty() && name.starts_with("__"))
            name = m_scopes.mangledNames.emplace_back(m_scope->mangle(name));
        return m_analysis.symbol(scope, name);
    }
    Symbol& symbol(std::string_view name) { return symbol(*m_scope, name); }

    void bind(Identifier name) {
        if (name)
            symbol(name.text).isAssigned = true;
    }

    template <class T>
    void visit(Nodes<T> nodes) {
        for (const T* node : nodes)
            visit(node);
    }

    void visit(const Node* node) {
        if (!node)
            return;
        place(*node);
        if (!visitSpecially(*node))
            forEachChild(*node, [this](const Node& child) { visit(&child); });
    }

    /// Returns whether the children have been visited too.
    bool visitSpecially(const Node& node) {
        switch (node.kind) {
        case NodeKind::Name: name(node.as<Name>()); return true;
        case NodeKind::FunctionDef:
        case NodeKind::AsyncFunctionDef: function(node.as<FunctionDef>()); return true;
        case NodeKind::ClassDef: classDefinition(node.as<ClassDef>()); return true;
        case NodeKind::Lambda: lambda(node.as<Lambda>()); return true;
        case NodeKind::ListComp:
        case NodeKind::SetComp:
        case NodeKind::DictComp:
        case NodeKind::GeneratorExp: comprehension(node.as<AnyComp>()); return true;
        case NodeKind::TypeAlias: typeAlias(node.as<TypeAlias>()); return true;
        case NodeKind::AnnAssign: annotatedAssignment(node.as<AnnAssign>()); return true;
        case NodeKind::NamedExpr: namedExpression(node.as<NamedExpr>()); return false;
        case NodeKind::Global: declare(node, node.as<Global>().names, "global"); return false;
        case NodeKind::Nonlocal: declare(node, node.as<Nonlocal>().names, "nonlocal"); return false;
        case NodeKind::Alias: alias(node.as<Alias>()); return false;
        case NodeKind::ExceptHandler: bind(node.as<ExceptHandler>().name); return false;
        case NodeKind::MatchAs: bind(node.as<MatchAs>().name); return false;
        case NodeKind::MatchStar: bind(node.as<MatchStar>().name); return false;
        case NodeKind::MatchMapping: bind(node.as<MatchMapping>().rest); return false;
        case NodeKind::Yield:
        case NodeKind::YieldFrom: yield(node); return false;
        case NodeKind::Await: forbidInTypeScope(node); [[fallthrough]];
        case NodeKind::AsyncFor:
        case NodeKind::AsyncWith: noteAwait(); return false;
        default: return false;
        }
    }

    void name(const Name& node) {
        Symbol& entry = symbol(node.name);
        (node.ctx == Context::Load ? entry.isRead : entry.isAssigned) = true;
        if (m_iterationTargetScope == m_scope && node.ctx == Context::Store) {
            if (entry.declaration) {
                m_analysis.report(node.range, fmt::format("comprehension inner loop cannot rebind assignment "
                                                          "expression target '{}'",
                                                          node.name));
            }
            entry.isIterationVariable = true;
        }
        if (node.name == "super" && m_scope->kind != ScopeKind::Module && m_scope->kind != ScopeKind::Class)
            symbol("__class__").isRead = true;
    }

    void function(const FunctionDef& node) {
        Scope* outer = m_scope;
        bind(node.name);
        defaults(*node.args);
        visit(node.decoratorList);
        typeParameters(node, node.typeParams);
        forEachParameter(*node.args, [this](const Arg& parameter) { visit(parameter.annotation); });
        visit(node.returns);
        enter(ScopeKind::Function, node);
        m_scope->isCoroutine = node.is<AsyncFunctionDef>();
        parameters(*node.args);
        visit(node.body);
        leaveTo(outer);
    }

    void lambda(const Lambda& node) {
        Scope* outer = m_scope;
        defaults(*node.args);
        enter(ScopeKind::Lambda, node);
        parameters(*node.args);
        visit(node.body);
        leaveTo(outer);
    }

    void defaults(const Arguments& node) {
        visit(node.defaults);
        visit(node.kwDefaults);
    }

    void parameters(const Arguments& node) {
        place(node);
        forEachParameter(node, [this](const Arg& parameter) {
            place(parameter);
            Symbol& entry = symbol(parameter.arg.text);
            if (entry.isParameter)
                m_analysis.report(parameter.range,
                                  fmt::format("duplicate argument '{}' in function definition", parameter.arg.text));
            entry.isParameter = entry.isAssigned = true;
        });
    }

    void classDefinition(const ClassDef& node) {
        Scope* outer = m_scope;
        bind(node.name);
        visit(node.decoratorList);
        typeParameters(node, node.typeParams);
        visit(node.bases);
        visit(node.keywords);
        enter(ScopeKind::Class, node);
        visit(node.body);
        leaveTo(outer);
    }

    void typeAlias(const TypeAlias& node) {
        Scope* outer = m_scope;
        visit(node.name);
        typeParameters(node, node.typeParams);
        lazyType(node, node.value);
        leaveTo(outer);
    }

    /// Stays in the parameters' scope, if there are any.
    void typeParameters(const Node& owner, Nodes<TypeVar> variables) {
        if (!variables.empty())
            enter(ScopeKind::TypeParameters, owner);
        for (const TypeVar* variable : variables) {
            place(*variable);
            if (symbol(variable->name.text).isAssigned)
                m_analysis.report(variable->range, fmt::format("duplicate type parameter '{}'", variable->name.text));
            bind(variable->name);
            if (variable->bound)
                lazyType(*variable, variable->bound);
        }
    }

    void lazyType(const Node& owner, const Node* value) {
        Scope* outer = m_scope;
        enter(ScopeKind::LazyType, owner);
        visit(value);
        leaveTo(outer);
    }

    void comprehension(const AnyComp& node) {
        Scope* outer = m_scope;
        const bool isLazy = node.is<GeneratorExp>();
        iterable(node.generators.front()->iter);
        enter(isLazy ? ScopeKind::GeneratorExpression : ScopeKind::Comprehension, node);
        for (const Comprehension* clause : node.generators) {
            place(*clause);
            const Scope* before = std::exchange(m_iterationTargetScope, m_scope);
            visit(clause->target);
            m_iterationTargetScope = before;
            if (clause != node.generators.front())
                iterable(clause->iter);
            visit(clause->ifs);
            m_scope->isCoroutine |= clause->isAsync;
        }
        visit(node.value);
        visit(node.elt);
        m_scope->isGenerator = isLazy;
        const bool awaitsInParent = m_scope->isCoroutine && !isLazy;
        leaveTo(outer);
        if (awaitsInParent)
            noteAwait();
    }

    void iterable(const Node* node) {
        ++m_iterableDepth;
        visit(node);
        --m_iterableDepth;
    }

    void noteAwait() { m_scope->isCoroutine |= m_scope->kind == ScopeKind::Module || isComprehension(m_scope->kind); }

    void yield(const Node& node) {
        forbidInTypeScope(node);
        if (isComprehension(m_scope->kind))
            m_analysis.report(node.range, fmt::format("'yield' inside {}", describeExpression(*m_scope->node)));
        m_scope->isGenerator = true;
    }

    void forbidInTypeScope(const Node& node) {
        if (const std::string_view where = describeTypeScope(*m_scope); !where.empty())
            m_analysis.report(node.range, fmt::format("{} cannot be used within {}", describeExpression(node), where));
    }

    void namedExpression(const NamedExpr& node) {
        forbidInTypeScope(node);
        if (m_iterableDepth > 0)
            m_analysis.report(node.range,
                              "assignment expression cannot be used in a comprehension iterable expression");
        if (isComprehension(m_scope->kind))
            bindOutsideComprehension(*node.target);
    }

    void bindOutsideComprehension(const Name& target) {
        const Scope* owner = m_scope;
        for (; isComprehension(owner->kind); owner = owner->parent) {
            if (const Symbol* entry = owner->find(m_scope->mangle(target.name)); entry && entry->isIterationVariable) {
                return m_analysis.report(target.range, fmt::format("assignment expression cannot rebind comprehension "
                                                                   "iteration variable '{}'",
                                                                   target.name));
            }
        }
        const std::string_view where = owner->kind == ScopeKind::Class ? "a class body" : describeTypeScope(*owner);
        if (!where.empty()) {
            return m_analysis.report(target.range,
                                     fmt::format("assignment expression within a comprehension cannot be used {} {}",
                                                 owner->kind == ScopeKind::TypeParameters ? "within" : "in", where));
        }
        Symbol& outer = symbol(*owner, target.name);
        outer.isAssigned = true;
        const bool isGlobal = owner->kind == ScopeKind::Module || outer.binding == Binding::GlobalExplicit;
        Symbol& inner = symbol(target.name);
        inner.binding = isGlobal ? Binding::GlobalExplicit : Binding::Free;
        inner.declaration = &target;
    }

    void annotatedAssignment(const AnnAssign& node) {
        const Name* target = node.target->tryAs<Name>();
        if (target && node.simple) {
            Symbol& entry = symbol(target->name);
            if (entry.declaration && m_scope->kind != ScopeKind::Module) {
                m_analysis.report(node.range, fmt::format("annotated name '{}' can't be {}", target->name,
                                                          entry.binding == Binding::Free ? "nonlocal" : "global"));
            }
            entry.isAnnotated = true;
        }
        if (target && !node.simple && !node.value)
            place(*target);
        else
            visit(node.target);
        visit(node.annotation);
        visit(node.value);
    }

    void declare(const Node& statement, std::span<const Identifier> names, std::string_view keyword) {
        const Binding binding = statement.is<Global>() ? Binding::GlobalExplicit : Binding::Free;
        for (const Identifier& declared : names) {
            Symbol& entry = symbol(declared.text);
            const auto report = [&](Range range, std::string_view pattern) {
                m_analysis.report(range, fmt::format(fmt::runtime(pattern), declared.text, keyword));
            };
            if (entry.isParameter)
                report(statement.range, "name '{}' is parameter and {}");
            else if (entry.isRead)
                report(statement.range, "name '{}' is used prior to {} declaration");
            else if (entry.isAnnotated)
                report(statement.range, "annotated name '{}' can't be {}");
            else if (entry.isAssigned && !entry.isImported)
                report(statement.range, "name '{}' is assigned to before {} declaration");
            else if (entry.declaration && entry.binding != binding)
                report(entry.declaration->range, "name '{}' is nonlocal and global");
            entry.binding = binding;
            if (!entry.declaration)
                entry.declaration = &statement;
        }
    }

    void alias(const Alias& node) {
        if (node.name.text == "*") {
            if (m_scope->kind != ScopeKind::Module)
                m_analysis.report(node.range, "import * only allowed at module level");
            m_scope->hasStarImport = true;
            return;
        }
        Symbol& entry = symbol(boundName(node).text);
        entry.isAssigned = entry.isImported = true;
    }

    ScopeAnalysis& m_analysis;
    Scopes& m_scopes;
    Scope* m_scope = nullptr;
    /// The comprehension whose `for` target is being visited.
    const Scope* m_iterationTargetScope = nullptr;
    uint32_t m_iterableDepth = 0;
};

} // namespace

void collectSymbols(ScopeAnalysis& analysis) {
    Collector(analysis).run();
}

} // namespace gatewalk::syntax
