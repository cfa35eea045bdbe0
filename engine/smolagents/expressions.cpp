// Operators, attributes, subscripts and f-strings.

#include "policy/close_matches.h"
#include "runtime/containers/dict.h"
#include "runtime/containers/list.h"
#include "runtime/containers/slice.h"
#include "runtime/iteration.h"
#include "runtime/runtime.h"
#include "runtime/text/text.h"
#include "runtime/written_operators.h"
#include "smolagents/refusals.h"
#include "smolagents/walker.h"

namespace gatewalk::smolagents {

namespace {

bool isMapping(Value value) {
    const Value* kind = typeOf(value)->findMember("_match_kind_"_s);
    return value.as<Dict>() != nullptr || (kind != nullptr && equal(*kind, "mapping"_s));
}

/// The keys that are spelt like `key`, as a list.
List* closeKeys(Value mapping, Str* key, QuirkWatch& watch) {
    const Vector<Value> keys = collect(callMethod(mapping, "keys"_s));
    std::vector<std::string_view> names;
    for (const Value candidate : keys) {
        if (const Str* name = candidate.as<Str>()) {
            names.push_back(name->view());
        } else if (typeOf(candidate)->slots.length == nullptr) {
            watch.reportHere("missing-key-hint-crashes");
            raise(TypeError, "object of type '{}' has no len()", typeName(candidate));
        }
    }
    countWork(10 * names.size());
    List* matches = List::make();
    for (const std::string& match : policy::closeMatches(key->view(), names))
        matches->items.push(Str::make(match));
    return matches;
}

} // namespace

Value Walker::evalAttribute(const ast::Attribute& node) {
    const NodeFacts& known = facts(node);
    if (known.isDunder)
        passDunderGate(node.attr.text);
    const Value value = getAttribute(eval(*node.value), known.value.to<Str>());
    m_watch.readAttribute(value);
    return value;
}

Value Walker::evalUnary(const ast::UnaryOp& node) {
    const Value operand = eval(*node.operand);
    switch (node.op) {
    case ast::UnaryOperator::USub: return unary(UnaryOp::Negate, operand);
    case ast::UnaryOperator::Invert: return unary(UnaryOp::Invert, operand);
    case ast::UnaryOperator::Not: return !isTrue(operand);
    case ast::UnaryOperator::UAdd: break;
    }
    m_watch.skippedUnaryPlus(operand);
    return operand;
}

Value Walker::evalBinary(const ast::BinOp& node) {
    const Value left = eval(*node.left);
    const Value right = eval(*node.right);
    if (node.op == ast::BinaryOperator::MatMult)
        refuseSyntax(node, "matmul-unsupported", "Binary operation MatMult is not implemented.", NotImplementedError);
    return binary(binaryOpFor(node.op), left, right);
}

Value Walker::evalBoolean(const ast::BoolOp& node) {
    const bool decisive = node.op == ast::BoolOperator::Or;
    for (const ast::Node* operand : node.values.first(node.values.size() - 1)) {
        if (const Value value = eval(*operand); isTrue(value) == decisive)
            return value;
    }
    const Value last = eval(*node.values.back());
    const uint64_t effects = m_watch.effects();
    // smolagents tests the last operand too, which can run code of the user's.
    isTrue(last);
    if (m_watch.effects() != effects)
        m_watch.report(node, "boolop-truth-tests-last-operand");
    return last;
}

Value Walker::evalCompare(const ast::Compare& node) {
    Value left = eval(*node.left);
    Value result;
    for (size_t i = 0; i < node.ops.size(); ++i) {
        const Value right = eval(*node.comparators[i]);
        const bool isIdentity = node.ops[i] == ast::CompareOperator::Is || node.ops[i] == ast::CompareOperator::IsNot;
        if (isIdentity && right.isObject())
            m_watch.comparedIdentity(left, right);
        const Value outcome = compareAsWritten(node.ops[i], left, right);
        if (i > 0 && !result.isBool() && !isTrue(result))
            m_watch.report(node, "comparison-chain-keeps-going");
        else
            result = outcome;
        if (outcome.is(false))
            return false;
        left = right;
    }
    return result;
}

Value Walker::evalSubscript(const ast::Subscript& node) {
    const uint64_t atStart = m_watch.effects();
    const Value key = eval(*node.slice);
    const uint64_t afterKey = m_watch.effects();
    const Value container = eval(*node.value);
    if (atStart != afterKey && afterKey != m_watch.effects())
        m_watch.report(node, "subscript-index-evaluated-first");
    Error* error = nullptr;
    try {
        if (const Value item = getItemOrFail(container, key); item.isPresent())
            return item;
        error = Runtime::current().roots->raised;
    } catch (const Raised& raised) {
        error = raised.error;
    }
    failSubscript(container, key, error);
}

void Walker::failSubscript(Value container, Value key, Error* cause) {
    if (!isLookupFailure(*cause))
        raise(cause);
    StrBuilder message;
    message << "Could not index " << formatted(container) << " with '" << formatted(key) << "': " << cause->type->name
            << ": " << formatted(cause);
    if (key.as<Str>() != nullptr && isMapping(container)) {
        if (List* matches = closeKeys(container, key.to<Str>(), m_watch); !matches->items.empty())
            message << ". Maybe you meant one of these indexes instead: " << repr(matches);
    }
    Error* error = Error::make(InterpreterError, message.view());
    error->cause = cause;
    error->missing = cause->missing;
    error->searched = cause->searched;
    raise(m_watch.replaced(error, *cause->type, "lookup-error-not-catchable"));
}

Value Walker::evalSlice(const ast::Slice& node) {
    const auto bound = [this](const ast::Node* part) { return part != nullptr ? eval(*part) : kNone; };
    const Value start = bound(node.lower);
    const Value stop = bound(node.upper);
    return Slice::make(start, stop, bound(node.step));
}

Value Walker::evalField(const ast::FormattedValue& node) {
    const Value value = eval(*node.value);
    m_watch.formattedField(node, value);
    return node.formatSpec != nullptr ? formatValue(value, eval(*node.formatSpec).to<Str>()) : value;
}

Value Walker::evalJoined(const ast::JoinedStr& node) {
    StrBuilder text;
    for (const ast::Node* part : node.values)
        text << toStr(eval(*part));
    return text.build();
}

} // namespace gatewalk::smolagents
