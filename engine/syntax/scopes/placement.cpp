#include "syntax/queries.h"
#include "syntax/scopes/passes.h"

#include <fmt/core.h>

#include <algorithm>
#include <unordered_set>

namespace gatewalk::syntax {
namespace {

constexpr std::string_view kFutureFeatures[] = {
    "nested_scopes",  "generators",       "division",       "absolute_import", "with_statement",
    "print_function", "unicode_literals", "barry_as_FLUFL", "generator_stop",  "annotations"};
constexpr size_t kMaxNestedBlocks = 20;
constexpr ptrdiff_t kMaxTargetsBeforeStar = 255;

bool isFutureImport(const Node& node) {
    const auto* import = node.tryAs<ImportFrom>();
    return import && import->level == 0 && import->module.text == "__future__";
}

Nodes<> loopBody(const Node& node) {
    return node.is<For>() ? node.as<For>().body : node.is<While>() ? node.as<While>().body : Nodes<>();
}

bool opensFrame(const Node& node) {
    return node.is<FunctionDef>() || node.is<ClassDef>() || !node.parent;
}

/// How many entries on CPython's block stack `parent` takes up while its `child` runs.
size_t blocksAround(const Node& child, const Node& parent) {
    if (const auto* with = parent.tryAs<With>())
        return with->items.size();
    if (const auto* attempt = parent.tryAs<Try>()) {
        const size_t forFinally = attempt->finalbody.empty() ? 0 : 1;
        if (child.is<ExceptHandler>())
            return forFinally + 2;
        return forFinally + (isAmong(child, attempt->body) && !attempt->handlers.empty());
    }
    return isAmong(child, loopBody(parent));
}

class PlacementChecker {
public:
    explicit PlacementChecker(ScopeAnalysis& analysis) : m_analysis(analysis) {}

    void run() {
        for (const Node* node : m_analysis.tree.nodes()) {
            if (m_analysis.scopes.error)
                return;
            if (node->isExpression())
                checkExpression(*node);
            else
                checkOther(*node);
        }
    }

private:
    void checkExpression(const Node& node) {
        switch (node.kind) {
        case NodeKind::Name: return checkTarget(node, node.as<Name>().name, node.as<Name>().ctx);
        case NodeKind::Attribute:
            if (node.as<Attribute>().ctx == Context::Store)
                checkTarget(node, node.as<Attribute>().attr.text);
            return;
        case NodeKind::Starred: return checkStarred(node.as<Starred>());
        case NodeKind::List:
        case NodeKind::Tuple: return checkUnpacking(node.as<AnySequence>());
        case NodeKind::Call: return checkKeywords(node.as<Call>().keywords);
        case NodeKind::Yield:
        case NodeKind::YieldFrom: return checkYield(node);
        case NodeKind::Await: return checkAwait(node);
        case NodeKind::ListComp:
        case NodeKind::SetComp:
        case NodeKind::DictComp:
            if (m_analysis.scopes.openedBy(node).isCoroutine && !mayAwait(node))
                report(node, "asynchronous comprehension outside of an asynchronous function");
            return;
        default: return;
        }
    }

    void checkOther(const Node& node) {
        switch (node.kind) {
        case NodeKind::Return: return checkReturn(node.as<Return>());
        case NodeKind::Break: return checkJump(node, "'break' outside loop");
        case NodeKind::Continue: return checkJump(node, "'continue' not properly in loop");
        case NodeKind::AsyncFor:
        case NodeKind::AsyncWith:
            if (!mayAwait(node))
                report(node, fmt::format("'async {}' outside async function", node.is<For>() ? "for" : "with"));
            [[fallthrough]];
        case NodeKind::For:
        case NodeKind::While:
        case NodeKind::With:
        case NodeKind::Try:
        case NodeKind::TryStar: return checkNesting(node);
        case NodeKind::ExceptHandler: return checkHandler(node.as<ExceptHandler>());
        case NodeKind::ImportFrom: return checkFutureImport(node.as<ImportFrom>());
        case NodeKind::Match: return checkPatterns(m_analysis, node.as<Match>());
        case NodeKind::ClassDef:
            checkKeywords(node.as<ClassDef>().keywords);
            return checkTarget(node, node.as<ClassDef>().name.text);
        case NodeKind::FunctionDef:
        case NodeKind::AsyncFunctionDef: return checkTarget(node, node.as<FunctionDef>().name.text);
        case NodeKind::Arg: return checkTarget(node, node.as<Arg>().arg.text);
        case NodeKind::Keyword: return checkTarget(node, node.as<Keyword>().arg.text);
        case NodeKind::Alias: return checkTarget(*node.parent, boundName(node.as<Alias>()).text);
        default: return;
        }
    }

    void report(const Node& node, std::string message) { m_analysis.report(node.range, std::move(message)); }
    const Scope& scopeOf(const Node& node) const { return m_analysis.scopes.scopeOf(node); }

    bool isInFunction(const Node& node) const {
        const ScopeKind kind = scopeOf(node).kind;
        return kind != ScopeKind::Module && kind != ScopeKind::Class;
    }

    bool mayAwait(const Node& node) const {
        const Scope& scope = scopeOf(node);
        if (scope.kind == ScopeKind::Module)
            return m_analysis.options.allowTopLevelAwait;
        return scope.isCoroutine;
    }

    void checkTarget(const Node& node, std::string_view name, Context context = Context::Store) {
        if (context != Context::Load && name == "__debug__")
            report(node, context == Context::Del ? "cannot delete __debug__" : "cannot assign to __debug__");
    }

    void checkStarred(const Starred& node) {
        const Node& parent = *node.parent;
        if (parent.is<AnySequence>() || parent.is<Set>() || parent.is<Call>() || parent.is<ClassDef>() ||
            parent.is<Arg>())
            return;
        report(node, node.ctx == Context::Store ? "starred assignment target must be in a list or tuple"
                                                : "can't use starred expression here");
    }

    void checkUnpacking(const AnySequence& node) {
        if (node.ctx != Context::Store)
            return;
        const auto first = std::ranges::find(node.elts, NodeKind::Starred, &Node::kind);
        if (first == node.elts.end())
            return;
        if (first - node.elts.begin() > kMaxTargetsBeforeStar)
            report(node, "too many expressions in star-unpacking assignment");
        if (std::ranges::count(node.elts, NodeKind::Starred, &Node::kind) > 1)
            report(node, "multiple starred expressions in assignment");
    }

    void checkKeywords(Nodes<Keyword> keywords) {
        if (keywords.size() < 2)
            return;
        std::unordered_set<std::string_view> seen;
        for (const Keyword* keyword : keywords) {
            if (keyword->arg && !seen.insert(keyword->arg.text).second)
                report(*keyword, fmt::format("keyword argument repeated: {}", keyword->arg.text));
        }
    }

    void checkYield(const Node& node) {
        if (!isInFunction(node))
            report(node, node.is<Yield>() ? "'yield' outside function" : "'yield from' outside function");
        else if (node.is<YieldFrom>() && scopeOf(node).isCoroutine)
            report(node, "'yield from' inside async function");
    }

    void checkAwait(const Node& node) {
        if (!mayAwait(node))
            report(node, isInFunction(node) ? "'await' outside async function" : "'await' outside function");
    }

    void checkReturn(const Return& node) {
        if (!isInFunction(node))
            report(node, "'return' outside function");
        else if (node.value && scopeOf(node).isCoroutine && scopeOf(node).isGenerator)
            report(node, "'return' with value in async generator");
        else
            checkJump(node, nullptr);
    }

    /// Follows a `break`, `continue` or `return` outwards. The message is null for a `return`, which no loop stops.
    void checkJump(const Node& jump, const char* messageOutsideLoop) {
        for (const Node* inner = &jump; !opensFrame(*inner); inner = inner->parent) {
            if (inner->is<ExceptHandler>() && inner->parent->is<TryStar>())
                return report(jump, "'break', 'continue' and 'return' cannot appear in an except* block");
            if (messageOutsideLoop && isAmong(*inner, loopBody(*inner->parent)))
                return;
        }
        if (messageOutsideLoop)
            report(jump, messageOutsideLoop);
    }

    void checkNesting(const Node& node) {
        size_t blocks = 0;
        for (const Node* inner = &node; !opensFrame(*inner); inner = inner->parent)
            blocks += blocksAround(*inner, *inner->parent);
        if (blocks > kMaxNestedBlocks)
            report(node, "too many statically nested blocks");
    }

    void checkHandler(const ExceptHandler& node) {
        if (!node.type && &node != node.parent->as<Try>().handlers.back())
            report(node, "default 'except:' must be last");
        checkTarget(node, node.name.text);
    }

    void checkFutureImport(const ImportFrom& node) {
        if (!isFutureImport(node))
            return;
        const Nodes<> body = m_analysis.tree.root().as<Module>().body;
        const auto firstOther = std::find_if_not(body.begin() + (docstring(body) ? 1 : 0), body.end(),
                                                 [](const Node* statement) { return isFutureImport(*statement); });
        if (firstOther != body.end() && (*firstOther)->id < node.id)
            return report(node, "from __future__ imports must occur at the beginning of the file");
        for (const Alias* feature : node.names) {
            if (feature->name.text == "braces")
                report(node, "not a chance");
            else if (std::count(std::begin(kFutureFeatures), std::end(kFutureFeatures), feature->name.text) == 0)
                report(node, fmt::format("future feature {} is not defined", feature->name.text));
        }
    }

    ScopeAnalysis& m_analysis;
};

} // namespace

void checkPlacement(ScopeAnalysis& analysis) {
    PlacementChecker(analysis).run();
}

} // namespace gatewalk::syntax
