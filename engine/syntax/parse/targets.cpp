// A target is parsed as an expression, checked, and then given its context.

#include "syntax/parse/grammar.h"

#include <fmt/core.h>

namespace gatewalk::syntax {
namespace {

/// The first part of `node` that cannot be assigned to or deleted. A broken `for` header parses as `target in rest`.
const Node* invalidPart(const Node& node, Context context, bool inForHeader) {
    if (const auto* sequence = node.tryAs<AnySequence>()) {
        for (const Node* element : sequence->elts) {
            if (const Node* invalid = invalidPart(*element, context, inForHeader))
                return invalid;
        }
        return nullptr;
    }
    if (const auto* starred = node.tryAs<Starred>(); starred && context == Context::Store)
        return invalidPart(*starred->value, context, inForHeader);
    if (const auto* compare = node.tryAs<Compare>(); compare && inForHeader)
        return compare->ops[0] == CompareOperator::In ? invalidPart(*compare->left, context, inForHeader) : nullptr;
    return isSingleTarget(node) ? nullptr : &node;
}

template <class Target>
const Target& withContext(const Node& node, Context context) {
    // The parser has only just made this node.
    auto& target = const_cast<Target&>(node.as<Target>());
    target.ctx = context;
    return target;
}

void setContext(const Node& node, Context context) {
    if (node.is<Name>()) {
        withContext<Name>(node, context);
    } else if (node.is<Attribute>()) {
        withContext<Attribute>(node, context);
    } else if (node.is<Subscript>()) {
        withContext<Subscript>(node, context);
    } else if (node.is<Starred>()) {
        setContext(*withContext<Starred>(node, context).value, context);
    } else {
        for (const Node* element : withContext<AnySequence>(node, context).elts)
            setContext(*element, context);
    }
}

} // namespace

bool Parser::makeTarget(const Node& node, Context context) {
    if (invalidPart(node, context, false))
        return false;
    setContext(node, context);
    return true;
}

const Node* Parser::starTargets() {
    const Node* targets = tupleOrSingle(&Parser::starTarget);
    if (targets)
        setContext(*targets, Context::Store);
    return targets;
}

const Node* Parser::starTarget() {
    const Mark start = m_at;
    const Node* node = at(T::Star) ? starred(&Parser::primary) : primary();
    return node && makeTarget(*node, Context::Store) ? node : backTo(start);
}

const Node* Parser::deleteTarget() {
    const Mark start = m_at;
    const Node* node = primary();
    return node && makeTarget(*node, Context::Del) ? node : backTo(start);
}

/// `for target in`.
const Node* Parser::forTarget() {
    const Mark start = m_at;
    const Node* target = after(T::For, &Parser::starTargets);
    if (target && accept(T::In))
        return target;
    m_at = start;
    if (m_diagnosing)
        raiseIfInvalidTarget(after(T::For, &Parser::starExpressions), Context::Store, true);
    return backTo(start);
}

void Parser::raiseIfInvalidTarget(const Node* node, Context context, bool inForHeader) const {
    if (const Node* invalid = node ? invalidPart(*node, context, inForHeader) : nullptr) {
        raise(invalid->range, fmt::format("cannot {} {}", context == Context::Del ? "delete" : "assign to",
                                          describeExpression(*invalid)));
    }
}

void Parser::diagnoseAssignment() {
    diagnoseAnnotation();
    Lookahead lookahead(*this);
    Mark afterTargets = m_at;
    while (starTargets() && accept(T::Equal))
        afterTargets = m_at;
    m_at = afterTargets;
    const bool isYield = at(T::Yield);
    if (const Node* target = yieldOrStarExpressions(); target && at(T::Equal)) {
        if (isYield)
            raise(target->range, "assignment to yield expression not possible");
        raiseIfInvalidTarget(target, Context::Store);
    }
    lookahead.restart();
    if (const Node* target = starExpressions(); target && after(T::AugmentedEqual, &Parser::yieldOrStarExpressions)) {
        raise(target->range,
              fmt::format("'{}' is an illegal expression for augmented assignment", describeExpression(*target)));
    }
}

void Parser::diagnoseAnnotation() {
    Lookahead lookahead(*this);
    const auto isAnnotated = [&] { return after(T::Colon, &Parser::expression) != nullptr; };
    const Node* display = atAny(T::LeftParen, T::LeftBracket) ? atom() : nullptr;
    if (display && display->is<AnySequence>() && isAnnotated())
        raise(display->range,
              fmt::format("only single target (not {}) can be annotated", describeExpression(*display)));
    lookahead.restart();
    if (const Node* first = starNamedExpression()) {
        if (NodeList rest; commaSeparated(&Parser::starNamedExpression, rest) && isAnnotated())
            raise(first->range, "only single target (not tuple) can be annotated");
    }
    lookahead.restart();
    if (const Node* target = expression(); target && isAnnotated())
        raise(target->range, "illegal target for annotation");
}

} // namespace gatewalk::syntax
