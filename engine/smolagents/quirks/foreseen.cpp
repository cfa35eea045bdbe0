#include "smolagents/quirks/foreseen.h"

#include "base/strings.h"
#include "syntax/tree.h"

#include <algorithm>

namespace gatewalk::smolagents {

using ast::NodeKind;
using strings::isAmong;

namespace {

/// The variable at the bottom of `a.b[c].d`, or null.
const ast::Name* rootOf(const ast::Node& node) {
    if (const auto* attribute = node.tryAs<ast::Attribute>())
        return rootOf(*attribute->value);
    if (const auto* item = node.tryAs<ast::Subscript>())
        return rootOf(*item->value);
    return node.tryAs<ast::Name>();
}

/// The variable whose object a call or a store changes, or null.
const ast::Name* changedBy(const ast::Node& node) {
    if (const auto* call = node.tryAs<ast::Call>()) {
        if (call->func->is<ast::Name>())
            return finalName(*call->func) == "next" && !call->args.empty() ? rootOf(*call->args[0]) : nullptr;
        const bool mutates =
            isAmong(finalName(*call->func), "append appendleft add extend insert update remove discard "
                                            "pop popleft popitem clear put write readline random choice "
                                            "randint randrange");
        return mutates ? rootOf(*call->func) : nullptr;
    }
    const auto* attribute = node.tryAs<ast::Attribute>();
    const auto* item = node.tryAs<ast::Subscript>();
    const bool stores =
        (attribute && attribute->ctx == ast::Context::Store) || (item && item->ctx == ast::Context::Store);
    return stores ? rootOf(node) : nullptr;
}

bool changesWhatIsReadIn(const ast::Node& node, const ast::Node& other) {
    const ast::Name* changed = changedBy(node);
    bool found = changed != nullptr && readsName(other, changed->name);
    ast::forEachChild(node, [&](const ast::Node& child) { found = found || changesWhatIsReadIn(child, other); });
    return found;
}

bool isPrivate(std::string_view name) {
    return name.starts_with("__") && !name.ends_with("__");
}

bool isInAugmentedTarget(const ast::Node& node) {
    const ast::Node* part = &node;
    while (part->parent != nullptr && part->parent->isExpression())
        part = part->parent;
    const auto* statement = part->parent != nullptr ? part->parent->tryAs<ast::AugAssign>() : nullptr;
    return statement != nullptr && statement->target == part && part != &node;
}

class Foresight {
public:
    explicit Foresight(const Unit& unit) : m_unit(unit), m_scopes(*unit.scopes) {}

    void run() {
        for (const ast::Node* node : m_unit.script->tree->nodes()) {
            NodeFacts& facts = m_unit[*node];
            facts.certainQuirk = certainQuirk(*node);
            facts.isLocal = node->is<ast::Name>() && !outlivesCall(node->as<ast::Name>());
            facts.isMember = node->is<ast::Name>() && isMember(node->as<ast::Name>());
            const ast::Name* changed = changedBy(*node);
            facts.hasEffect = changed != nullptr && (outlivesCall(*changed) || isInAugmentedTarget(*node));
        }
    }

private:
    bool outlivesCall(const ast::Name& name) const {
        const ast::Scope& scope = m_scopes.scopeOf(name);
        const ast::Symbol* symbol = scope.find(name.name);
        return scope.kind != ast::ScopeKind::Function || symbol == nullptr || !symbol->isAssigned ||
               symbol->isParameter;
    }

    bool isMember(const ast::Name& name) const {
        const ast::Scope& scope = m_scopes.scopeOf(name);
        if (scope.kind != ast::ScopeKind::Class || name.ctx != ast::Context::Load)
            return false;
        const auto body = scope.node->as<ast::ClassDef>().body;
        return std::any_of(body.begin(), body.end(), [&](const ast::Node* statement) {
            const auto* plain = statement->tryAs<ast::Assign>();
            const auto* annotated = statement->tryAs<ast::AnnAssign>();
            const ast::Node* target = plain                           ? plain->targets[0]
                                      : annotated && annotated->value ? annotated->target
                                                                      : nullptr;
            return target != nullptr && statement->range.end <= name.range.begin && finalName(*target) == name.name;
        });
    }

    const char* certainQuirk(const ast::Node& node) const {
        switch (node.kind) {
        case NodeKind::Starred:
            if (node.as<ast::Starred>().ctx == ast::Context::Store)
                return "lone-starred-target-binds-nothing";
            return "starred-display-not-spread";
        case NodeKind::List:
            return node.as<ast::List>().ctx == ast::Context::Store ? "list-target-binds-nothing" : nullptr;
        case NodeKind::FunctionDef: return decoratorQuirk(node.as<ast::FunctionDef>());
        case NodeKind::ClassDef: return classQuirk(node.as<ast::ClassDef>());
        case NodeKind::Subscript: {
            const auto& item = node.as<ast::Subscript>();
            const bool interferes =
                changesWhatIsReadIn(*item.value, *item.slice) || changesWhatIsReadIn(*item.slice, *item.value);
            return item.ctx == ast::Context::Load && interferes && !item.value->is<ast::Name>()
                       ? "subscript-index-evaluated-first"
                       : nullptr;
        }
        case NodeKind::Attribute:
            return needsMangling(node.as<ast::Attribute>()) ? "private-names-not-mangled" : nullptr;
        case NodeKind::Constant:
            return isMangled(node.as<ast::Constant>().value.text) ? "private-names-not-mangled" : nullptr;
        default: return nullptr;
        }
    }

    /// Decorators that only cache or document change no result. Those that change how a method binds are watched in
    /// use.
    static const char* decoratorQuirk(const ast::FunctionDef& node) {
        const bool matters =
            std::any_of(node.decoratorList.begin(), node.decoratorList.end(), [](const ast::Node* decorator) {
                return !isAmong(finalName(*decorator), "cache lru_cache wraps abstractmethod override final property "
                                                       "cached_property staticmethod classmethod");
            });
        if (!matters)
            return nullptr;
        return node.parent->is<ast::ClassDef>() ? "method-decorator-ignored" : "function-decorator-ignored";
    }

    static const char* classQuirk(const ast::ClassDef& node) {
        if (!node.decoratorList.empty() && !isAmong(finalName(*node.decoratorList[0]), "final unique"))
            return "class-decorator-ignored";
        const bool onlyAbstract = node.keywords.size() == 1 && finalName(*node.keywords[0]->value) == "ABCMeta";
        return node.keywords.empty() || onlyAbstract ? nullptr : "class-keywords-ignored";
    }

    /// `_Account__pin`, for a class that this script defines.
    bool isMangled(std::string_view name) const {
        if (!strings::consume(name, "_") || !strings::contains(name, "__"))
            return false;
        return std::any_of(m_scopes.all.begin(), m_scopes.all.end(), [&](const ast::Scope& scope) {
            return !scope.className.empty() && scope.className == strings::before(name, "__");
        });
    }

    /// A private name means the same either way, unless it is used outside its class or a subclass has it too.
    bool needsMangling(const ast::Attribute& node) const {
        const std::string_view name = node.attr.text;
        if (!isPrivate(name))
            return isMangled(name);
        const std::string_view owner = m_scopes.scopeOf(node).className;
        const auto& nodes = m_unit.script->tree->nodes();
        return std::any_of(nodes.begin(), nodes.end(), [&](const ast::Node* other) {
            if ((!other->is<ast::Name>() && !other->is<ast::Attribute>()) || finalName(*other) != name)
                return false;
            const std::string_view rival = m_scopes.scopeOf(*other).className;
            return !rival.empty() && (owner.empty() || derives(rival, owner) || derives(owner, rival));
        });
    }

    bool derives(std::string_view derived, std::string_view base) const {
        return std::any_of(m_scopes.all.begin(), m_scopes.all.end(), [&](const ast::Scope& scope) {
            if (scope.kind != ast::ScopeKind::Class || scope.className != derived)
                return false;
            const auto bases = scope.node->as<ast::ClassDef>().bases;
            return std::any_of(bases.begin(), bases.end(),
                               [&](const ast::Node* named) { return finalName(*named) == base; });
        });
    }

    const Unit& m_unit;
    const ast::Scopes& m_scopes;
};

} // namespace

void foreseeQuirks(const Unit& unit) {
    Foresight(unit).run();
}

bool readsName(const ast::Node& node, std::string_view name) {
    bool found = false;
    forEachName(node, [&](const ast::Name& read) { found = found || read.name == name; });
    return found;
}

std::string_view finalName(const ast::Node& expression) {
    if (const auto* call = expression.tryAs<ast::Call>())
        return finalName(*call->func);
    if (const auto* attribute = expression.tryAs<ast::Attribute>())
        return attribute->attr.text;
    return expression.is<ast::Name>() ? expression.as<ast::Name>().name : std::string_view();
}

} // namespace gatewalk::smolagents
