#pragma once

// From the operators of the syntax tree to the runtime's, for both profiles.

#include "runtime/operations.h"
#include "syntax/ast.h"

namespace gatewalk::runtime {

/// The two enumerations list the operators in the same order.
constexpr BinaryOp binaryOpFor(syntax::BinaryOperator op) {
    static_assert(static_cast<int>(syntax::BinaryOperator::FloorDiv) == static_cast<int>(BinaryOp::FloorDivide));
    return static_cast<BinaryOp>(op);
}

/// One link of a comparison, which may also be `is` or `in`.
inline Value compareAsWritten(syntax::CompareOperator op, Value left, Value right) {
    using enum syntax::CompareOperator;
    switch (op) {
    case Is: return left.is(right);
    case IsNot: return !left.is(right);
    case In: return contains(right, left);
    case NotIn: return !contains(right, left);
    default: break;
    }
    static_assert(static_cast<int>(GtE) == static_cast<int>(CompareOp::GreaterEqual));
    const auto relation = static_cast<CompareOp>(op);
    if (left.isInt() && right.isInt())
        return holds(relation, left.asInt() < right.asInt() ? -1 : left.asInt() > right.asInt());
    if (left.exactly<Str>() && right.exactly<Str>())
        return compareTexts(relation, left.to<Str>(), right.to<Str>());
    return compare(relation, left, right);
}

} // namespace gatewalk::runtime
