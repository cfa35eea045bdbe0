#include "gui/core/gate_checks.h"

#include "guards/calls.h"
#include "gui/core/session.h"
#include "gui/core/text.h"
#include "policy/builtin_tools.h"
#include "policy/gates.h"
#include "syntax/ast.h"

#include <QFileInfo>

#include <algorithm>

namespace gatewalk::gui {
namespace {

using policy::Block;
using policy::Gate;
using policy::Policy;

QString ruleOf(std::string_view key, const policy::Origin& origin) {
    return key == "profile" ? sourceOf(origin) : Words::tr("%1 (%2)").arg(toQt(key), sourceOf(origin));
}

class Checker {
public:
    explicit Checker(const OpenRun& run) : m_policy(run.policy()), m_boundNames(run.boundNames) {}

    /// To find the rule that admits the subject, it looks for the entry of `section`'s allow list without which `check`
    /// refuses.
    template <class Check>
    void meet(Gate gate, std::string_view subject, std::string_view key, policy::Rules Policy::* section, Check check) {
        if (const std::optional<Block> block = check(m_policy))
            return checks.push_back(refusedCheck(*block));
        QString rule = sourceOf({});
        Policy narrower = m_policy;
        for (policy::Entries& allowed = (narrower.*section).allow; !allowed.empty();) {
            const policy::Entry entry = allowed.back();
            allowed.pop_back();
            if (check(narrower)) {
                rule = ruleOf(key, entry.origin);
                break;
            }
        }
        checks.push_back({gate, toQt(subject), true, rule});
    }

    void meetImport(std::string_view module) {
        meet(Gate::Import, module, "imports.allow", &Policy::imports,
             [module](const Policy& policy) { return checkImport(policy, module); });
    }

    void meetBinding(std::string_view name) {
        meet(Gate::ToolName, name, {}, &Policy::syntax,
             [name](const Policy& policy) { return checkToolName(policy, name); });
    }

    void meetLimit(Gate gate, std::string_view key, uint64_t limit) {
        checks.push_back(
            {gate, limit == 0 ? Words::tr("no limit") : count(limit), true, ruleOf(key, m_policy.originOf(key))});
    }

    void meetAll(const syntax::Node& node) {
        meet(Gate::Syntax, kindName(node.kind), {}, &Policy::syntax,
             [&node](const Policy& policy) { return checkSyntax(policy, node); });
        if (const auto* import = node.tryAs<syntax::Import>()) {
            for (const syntax::Alias* alias : import->names)
                meetImport(alias->name.text);
        } else if (const auto* from = node.tryAs<syntax::ImportFrom>()) {
            meetImport(from->module.text);
        } else if (const auto* name = node.tryAs<syntax::Name>(); name && isBuiltin(name->name)) {
            meet(Gate::Builtin, name->name, "builtins.allow", &Policy::builtins,
                 [name](const Policy& policy) { return checkBuiltin(policy, name->name); });
        } else if (const auto* attribute = node.tryAs<syntax::Attribute>();
                   attribute && policy::isDunder(attribute->attr.text)) {
            const bool isCalled = node.parent->is<syntax::Call>() && node.parent->as<syntax::Call>().func == &node;
            meet(Gate::Dunder, attribute->attr.text, "dunders.allow", &Policy::dunders, [=](const Policy& policy) {
                return checkDunder(policy, attribute->attr.text,
                                   isCalled ? policy::DunderUse::CallOnBase : policy::DunderUse::Read);
            });
        } else if (const auto* assignment = node.tryAs<syntax::Assign>();
                   assignment && assignment->targets[0]->is<syntax::Name>()) {
            meetBinding(assignment->targets[0]->as<syntax::Name>().name);
        } else if (node.is<syntax::While>()) {
            meetLimit(Gate::Loop, "limits.while_iterations", limitsOf(m_policy).whileIterations);
        } else if (node.is<syntax::Call>()) {
            meetLimit(Gate::Depth, "limits.depth", m_policy.limits.depth);
        }
        meetLimit(Gate::Operations, "limits.operations", limitsOf(m_policy).operations);
    }

    std::vector<GateCheck> checks;

private:
    bool isBuiltin(std::string_view name) const {
        return policy::isPythonBuiltin(name) && !m_policy.findTool(name) && !m_boundNames.contains(name);
    }

    const Policy& m_policy;
    const std::set<std::string, std::less<>>& m_boundNames;
};

} // namespace

QString sourceOf(const policy::Origin& origin) {
    switch (origin.kind) {
    case policy::Origin::Kind::File:
        return QFileInfo(toQt(origin.where)).fileName() + ':' + QString::number(origin.line);
    case policy::Origin::Kind::Profile: return Words::tr("profile");
    case policy::Origin::Kind::Recording: return Words::tr("recording");
    default: return toQt(origin.describe());
    }
}

GateCheck refusedCheck(const Block& block) {
    return {block.gate, toQt(block.subject), false, ruleOf(block.rule, block.origin)};
}

std::vector<GateCheck> guardsPassedBy(std::string_view tool, const Policy& policy) {
    const policy::ToolDeclaration* declared = policy.findTool(tool);
    if (!declared || !isBuiltinTool(*declared))
        return {};
    std::vector<GateCheck> checks{{Gate::Schema, toQt(tool), true, Words::tr("its definition")}};
    for (const guards::Guard& guard : guards::guardsOf(policy, tool))
        checks.push_back({guard.gate, toQt(tool), true, toQt(guard.rule)});
    return checks;
}

std::vector<GateCheck> gatesMetBy(const syntax::Node& node, const OpenRun& run, int step,
                                  const std::optional<Block>& actual) {
    Checker checker(run);
    checker.meetAll(node);
    std::vector<GateCheck>& checks = checker.checks;
    // A node alone does not show all that a gate looks at, so a verdict that the run contradicts is left out.
    std::erase_if(checks, [&](const GateCheck& check) {
        const bool wasRefused = std::ranges::any_of(run.result(step).blocks, [&](const Block& block) {
            return block.gate == check.gate && toQt(block.subject) == check.subject;
        });
        return !policy::isLimit(check.gate) && check.hasPassed == wasRefused;
    });
    if (actual) {
        std::erase_if(checks, [&](const GateCheck& check) {
            return check.gate == actual->gate && (!check.hasPassed || policy::isLimit(check.gate));
        });
        checks.insert(checks.begin(), refusedCheck(*actual));
    }
    return checks;
}

} // namespace gatewalk::gui
