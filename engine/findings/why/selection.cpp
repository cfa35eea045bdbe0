#include "findings/why/selection.h"

#include "syntax/ast.h"

#include <utility>

namespace gatewalk::findings {

using flow::FactId;
using syntax::Node;

namespace {

bool isSpecialMethod(const Node& node) {
    return node.is<syntax::FunctionDef>() && node.as<syntax::FunctionDef>().name.text.starts_with("__") &&
           node.as<syntax::FunctionDef>().name.text != "__init__";
}

class Selector {
public:
    Selector(const TracedRun& traced, Breadth breadth) : m_traced(traced), m_breadth(breadth) {
        for (FactId id = 1; id <= traced.graph().size(); ++id) {
            if (const Node* statement = traced.statementOf(traced.graph()[id]))
                m_executions[{traced.graph()[id].place.script->step, statement->id}].push_back(id);
        }
    }

    Selection run() {
        m_waiting = m_traced.subject();
        for (FactId id = 1; m_breadth == Breadth::Everything && id <= m_traced.graph().size(); ++id)
            m_waiting.push_back(id);
        while (!m_waiting.empty()) {
            const std::vector<FactId> next = std::exchange(m_waiting, {});
            for (const FactId id : m_traced.graph().slice(next, true, m_selection.facts)) {
                const flow::Fact& fact = m_traced.graph()[id];
                const Node* statement = m_traced.statementOf(fact);
                // A class needs all its methods' names, but those that never matter can go.
                if (statement && (!statement->parent->is<syntax::ClassDef>() || !statement->is<syntax::FunctionDef>() ||
                                  m_breadth != Breadth::Slice))
                    keep(fact.place.script->step, *statement, false);
            }
        }
        return std::move(m_selection);
    }

private:
    /// With `wholly`, all its executions are needed whatever the breadth.
    void keep(int step, const Node& node, bool wholly) {
        const bool isNew = m_selection.statements.insert({step, node.id}).second;
        if (const auto ran = m_executions.find({step, node.id});
            ran != m_executions.end() && (wholly || m_breadth != Breadth::Slice)) {
            m_waiting.insert(m_waiting.end(), ran->second.begin(), ran->second.end());
            m_executions.erase(ran);
        }
        if (!isNew)
            return;
        const bool isLoop = node.is<syntax::For>() || node.is<syntax::While>();
        if (isLoop || node.is<syntax::FunctionDef>())
            syntax::forEachChild(node, [&](const Node& child) { keepJumps(step, child, isLoop); });
        if (const auto* type = node.tryAs<syntax::ClassDef>()) {
            // Special methods such as `__repr__` are kept, as printing the value may call them after the trace has
            // ended.
            for (const Node* member : type->body) {
                if (isSpecialMethod(*member))
                    keepAllOf(step, *member);
            }
        }
        if (const auto* attempt = node.tryAs<syntax::Try>()) {
            for (const Node* handler : attempt->handlers)
                keep(step, *handler, true);
        }
        if (node.parent->parent)
            keep(step, *node.parent, false);
    }

    void keepJumps(int step, const Node& node, bool takesLoopJumps) {
        if (node.is<syntax::FunctionDef>() || node.is<syntax::ClassDef>() || node.isExpression())
            return;
        const bool isDeclaration = node.is<syntax::Global>() || node.is<syntax::Nonlocal>();
        const bool isYield = node.is<syntax::Expr>() && (node.as<syntax::Expr>().value->is<syntax::Yield>() ||
                                                         node.as<syntax::Expr>().value->is<syntax::YieldFrom>());
        const bool isJump = takesLoopJumps ? node.is<syntax::Break>() || node.is<syntax::Continue>()
                                           : node.is<syntax::Return>() || node.is<syntax::Raise>() || isYield;
        // Without its `yield`, even one that never ran, a function is no generator.
        if (isDeclaration || (isJump && (isYield || m_executions.contains({step, node.id}))))
            keep(step, node, takesLoopJumps || m_breadth != Breadth::Slice);
        if (!takesLoopJumps || !(node.is<syntax::For>() || node.is<syntax::While>()))
            syntax::forEachChild(node, [&](const Node& child) { keepJumps(step, child, takesLoopJumps); });
    }

    void keepAllOf(int step, const Node& node) {
        if (node.isExpression())
            return;
        m_selection.statements.insert({step, node.id});
        syntax::forEachChild(node, [&](const Node& child) { keepAllOf(step, child); });
    }

    const TracedRun& m_traced;
    Breadth m_breadth;
    /// The facts of each statement, for those statements whose executions have not all been selected yet.
    std::map<StatementId, std::vector<FactId>> m_executions;
    std::vector<FactId> m_waiting;
    Selection m_selection;
};

} // namespace

Selection selectStatements(const TracedRun& traced, Breadth breadth) {
    return Selector(traced, breadth).run();
}

} // namespace gatewalk::findings
