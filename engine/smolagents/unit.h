#pragma once

#include "runtime/place.h"
#include "smolagents/imitation.h"
#include "smolagents/state.h"
#include "syntax/ast.h"
#include "syntax/scopes.h"

namespace gatewalk::smolagents {

namespace ast = syntax;

/// What is worked out about a node once, before it runs.
struct NodeFacts {
    static constexpr size_t kFewArguments = 6;

    /// A constant's value, or an attribute's or keyword's name.
    Value value;
    /// Of a name, a parameter or a definition.
    Symbol* symbol;
    /// The policy denies the node, the release cannot run it, or it has a `certainQuirk`.
    bool needsAttention;
    /// See `Observer::isTrap`.
    bool isTrap;
    bool isDenied;
    bool isUnsupported;
    /// A constant or a name that needs no attention.
    bool isLeaf;
    bool isDunder;
    /// A few arguments, neither keywords nor stars, and a callee whose name means nothing to the executor.
    bool isPlainCall;

    // For naming quirks.
    /// A name that Python would read from the function's own variables, from those of a function around it, or from
    /// the class body's. Parameters do not count.
    bool isLocal;
    bool isEnclosed;
    bool isMember;
    /// A call or a store that changes something that outlives the running function.
    bool hasEffect;
    /// A subscript whose two parts might affect each other.
    bool isOrderDelicate;
    /// Known for the container of such a subscript.
    bool containsCall;
    /// An expression that Python evaluates at once, and smolagents later or never.
    bool wasPostponed;
    bool wasEvaluatedLate;
    /// Running the node is enough to meet this quirk.
    std::optional<QuirkId> certainQuirk;
    QuirkId reportedQuirk;
    int reportedInStep;
};

/// A script that is ready to run.
struct Unit {
    static Unit* make(const Script& script, const ast::Scopes& scopes, Symbols& symbols);

    NodeFacts& operator[](const ast::Node& node) const { return facts[node.id]; }
    std::string_view textOf(const ast::Node& node) const;
    uint32_t lineOf(const ast::Node& node) const;

    const Script* script;
    const ast::Scopes* scopes;
    NodeFacts* facts;
};

/// Where the walker is.
struct WalkPoint {
    const Unit* unit = nullptr;
    Frame* frame = nullptr;
    const ast::Node* node = nullptr;

    Place place() const { return node != nullptr ? Place{unit->script, node} : Place{}; }
};

} // namespace gatewalk::smolagents
