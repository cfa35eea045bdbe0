#include "syntax/scopes/passes.h"
#include "syntax/unparse.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

namespace gatewalk::syntax {
namespace {

using Names = std::set<std::string_view>;

/// Text that is the same for keys that are equal, as `1`, `1.0` and `True` are.
std::string keyIdentity(const Node& key) {
    if (const auto* negated = key.tryAs<UnaryOp>()) {
        const std::string magnitude = keyIdentity(*negated->operand);
        return magnitude == "0" ? magnitude : "-" + magnitude;
    }
    const auto* constant = key.tryAs<Constant>();
    if (constant && constant->value.kind == Literal::Kind::Bool)
        return std::to_string(constant->value.integer);
    std::string text = unparse(key);
    if (text.ends_with(".0"))
        text.resize(text.size() - 2);
    return text;
}

class PatternChecker {
public:
    explicit PatternChecker(ScopeAnalysis& analysis) : m_analysis(analysis) {}

    /// Adds the names that `node` binds to `bound`.
    void check(const Node& node, bool mayAlwaysMatch, Names& bound) {
        switch (node.kind) {
        case NodeKind::MatchValue:
            if (node.as<MatchValue>().value->is<JoinedStr>())
                m_analysis.report(node.range, "patterns may only match literals and attribute lookups");
            return;
        case NodeKind::MatchAs: return capture(node.as<MatchAs>(), mayAlwaysMatch, bound);
        case NodeKind::MatchStar: return bind(node, node.as<MatchStar>().name, bound);
        case NodeKind::MatchOr: return alternatives(node.as<MatchOr>(), mayAlwaysMatch, bound);
        case NodeKind::MatchSequence: return sequence(node.as<MatchSequence>(), bound);
        case NodeKind::MatchMapping: return mapping(node.as<MatchMapping>(), bound);
        case NodeKind::MatchClass: return instance(node.as<MatchClass>(), bound);
        default: return;
        }
    }

private:
    void checkAll(Nodes<> patterns, Names& bound) {
        for (const Node* pattern : patterns)
            check(*pattern, true, bound);
    }

    void bind(const Node& node, Identifier name, Names& bound) {
        if (name.text == "__debug__")
            m_analysis.report(node.range, "cannot assign to __debug__");
        if (name && !bound.insert(name.text).second)
            m_analysis.report(node.range, fmt::format("multiple assignments to name '{}' in pattern", name.text));
    }

    void capture(const MatchAs& node, bool mayAlwaysMatch, Names& bound) {
        if (node.pattern) {
            check(*node.pattern, mayAlwaysMatch, bound);
        } else if (!mayAlwaysMatch) {
            const std::string what = node.name ? fmt::format("name capture '{}'", node.name.text) : "wildcard";
            m_analysis.report(node.range, what + " makes remaining patterns unreachable");
        }
        bind(node, node.name, bound);
    }

    void alternatives(const MatchOr& node, bool mayAlwaysMatch, Names& bound) {
        Names first;
        for (const Node* alternative : node.patterns) {
            Names names;
            check(*alternative, mayAlwaysMatch && alternative == node.patterns.back(), names);
            if (alternative == node.patterns.front())
                first = std::move(names);
            else if (names != first)
                m_analysis.report(node.range, "alternative patterns bind different names");
        }
        for (const std::string_view name : first)
            bind(node, {name}, bound);
    }

    void sequence(const MatchSequence& node, Names& bound) {
        if (std::ranges::count(node.patterns, NodeKind::MatchStar, &Node::kind) > 1)
            m_analysis.report(node.range, "multiple starred names in sequence pattern");
        checkAll(node.patterns, bound);
    }

    void mapping(const MatchMapping& node, Names& bound) {
        std::set<std::string> seen;
        for (const Node* key : node.keys) {
            if (key->is<JoinedStr>())
                m_analysis.report(node.range, "mapping pattern keys may only match literals and attribute lookups");
            else if (!key->is<Attribute>() && !seen.insert(keyIdentity(*key)).second)
                m_analysis.report(node.range, fmt::format("mapping pattern checks duplicate key ({})", unparse(*key)));
        }
        checkAll(node.patterns, bound);
        bind(node, node.rest, bound);
    }

    void instance(const MatchClass& node, Names& bound) {
        Names seen;
        for (size_t i = 0; i < node.kwdAttrs.size(); ++i) {
            if (const std::string_view name = node.kwdAttrs[i].text; !seen.insert(name).second)
                m_analysis.report(node.kwdPatterns[i]->range,
                                  fmt::format("attribute name repeated in class pattern: {}", name));
        }
        checkAll(node.patterns, bound);
        checkAll(node.kwdPatterns, bound);
    }

    ScopeAnalysis& m_analysis;
};

} // namespace

void checkPatterns(ScopeAnalysis& analysis, const Match& statement) {
    for (const MatchCase* branch : statement.cases) {
        Names bound;
        PatternChecker(analysis).check(*branch->pattern, branch->guard || branch == statement.cases.back(), bound);
    }
}

} // namespace gatewalk::syntax
