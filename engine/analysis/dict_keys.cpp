#include "analysis/dict_keys.h"

#include "analysis/flow.h"

#include <algorithm>

namespace gatewalk::analysis {

using namespace syntax;

namespace {

class KeyCollector {
public:
    explicit KeyCollector(const Program& program) : m_program(program) {}

    DictKeys collect(const Node& expression) {
        const Occurrence* binding = onlyBinding(&expression);
        if (const Node* value = binding ? assignedValue(*binding) : nullptr; value && value->is<Dict>()) {
            m_keys.areAll = isSoleTarget(*binding);
            addDisplay(*value);
            addUses(m_program.variableOf(expression.as<Name>()));
        } else if (const Occurrence* rows = binding ? onlyBinding(iteratedValue(*binding)) : nullptr) {
            addRows(*rows);
        }
        return std::move(m_keys);
    }

private:
    /// The binding of a variable that has just one.
    const Occurrence* onlyBinding(const Node* node) const {
        const Name* name = node ? node->tryAs<Name>() : nullptr;
        if (!name || m_program.mentionsInSkipped(name->name))
            return nullptr;
        const Variable& variable = m_program.variableOf(*name);
        return variable.bindings.size() == 1 && variable.scope->kind != ScopeKind::Class ? &variable.bindings.front()
                                                                                         : nullptr;
    }

    static bool isSoleTarget(const Occurrence& binding) {
        const Node& statement = *binding.node->parent;
        return statement.is<AnnAssign>() || (statement.is<Assign>() && statement.as<Assign>().targets.size() == 1);
    }

    void addKey(const Node* key) {
        const std::string_view* text = stringValue(key);
        if (!text)
            m_keys.areAll &= key && key->is<Constant>();
        else if (std::find(m_keys.names.begin(), m_keys.names.end(), *text) == m_keys.names.end())
            m_keys.names.emplace_back(*text);
    }

    void addDisplay(const Node& node) {
        m_keys.areAll &= node.is<Dict>();
        for (const Node* key : node.is<Dict>() ? node.as<Dict>().keys : Nodes<>())
            addKey(key);
    }

    void addRows(const Occurrence& list) {
        const Node* value = assignedValue(list);
        if (!value || !value->is<AnySequence>() || value->as<AnySequence>().elts.empty())
            return;
        m_keys.areAll = isSoleTarget(list);
        for (const Node* row : value->as<AnySequence>().elts)
            addDisplay(*row);
        for (const Occurrence& use : m_program.variableOf(list.node->as<Name>()).uses) {
            const Node& parent = *use.node->parent;
            const Node* target = parent.is<For>()             ? parent.as<For>().target
                                 : parent.is<Comprehension>() ? parent.as<Comprehension>().target
                                                              : nullptr;
            if (target && target->is<Name>())
                addUses(m_program.variableOf(target->as<Name>()));
            else
                m_keys.areAll &= isOnlyShown(*use.node);
        }
    }

    void addUses(const Variable& variable) {
        for (const Occurrence& use : variable.uses) {
            const Node& parent = *use.node->parent;
            if (const auto* item = parent.tryAs<Subscript>()) {
                if (item->ctx == Context::Store && !item->parent->is<AugAssign>())
                    addKey(item->slice);
            } else if (const auto* method = parent.tryAs<Attribute>()) {
                const std::string_view name = method->attr.text;
                m_keys.areAll &= name == "keys" || name == "values" || name == "items" || name == "copy" ||
                                 (name == "get" && callOf(parent) && !isTested(*parent.parent));
            } else {
                m_keys.areAll &= parent.is<For>() || parent.is<Comprehension>() || isOnlyShown(*use.node);
            }
        }
    }

    /// `if row.get("key"): row["key"]` is safe whatever the key.
    static bool isTested(const Node& node) {
        const Node& parent = *node.parent;
        return parent.is<If>() || parent.is<IfExp>() || parent.is<BoolOp>() || parent.is<Compare>() ||
               parent.is<UnaryOp>() || parent.is<Comprehension>();
    }

    bool isOnlyShown(const Node& use) const {
        const Call* call = use.parent->tryAs<Call>();
        return use.parent->is<FormattedValue>() || use.parent->is<Expr>() ||
               (call && (m_program.isBuiltin(call->func, "print") || m_program.isBuiltin(call->func, "len")));
    }

    const Program& m_program;
    DictKeys m_keys;
};

} // namespace

DictKeys keysOf(const Program& program, const Node& expression) {
    return KeyCollector(program).collect(expression);
}

} // namespace gatewalk::analysis
