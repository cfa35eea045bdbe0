#include "host/scalars.h"

#include "host/wire.h"
#include "runtime/foreign.h"
#include "runtime/operations.h"

#include <cmath>
#include <functional>

namespace gatewalk::host {

using namespace runtime;

namespace {

struct ScalarClasses : Object {
    Type* integer;
    Type* real;
    /// `np.False_` and `np.True_`, which are singletons.
    Value no;
    Value yes;
};

struct Scalar : Unnumbered {
    const ScalarClasses* classes = nullptr;
};

const ScalarClasses* scalarClasses() {
    const Value known = moduleState("numpy's scalars"_s);
    return known.isPresent() ? static_cast<const ScalarClasses*>(known.asObject()) : nullptr;
}

Value allocateScalar(const ScalarClasses& classes, Type* type, Value number) {
    auto* scalar = make<Scalar>(type);
    scalar->number = number.isFloat() ? number.asFloat() : 0;
    scalar->plain = number;
    scalar->classes = &classes;
    attributesOf(scalar).serial = kForeignSerial;
    return scalar;
}

Value scalarOf(const ScalarClasses& classes, Value number) {
    if (number.isBool())
        return number.asBool() ? classes.yes : classes.no;
    return number.isInt() || number.isFloat()
               ? allocateScalar(classes, number.isInt() ? classes.integer : classes.real, number)
               : kAbsent;
}

/// A scalar of the same numpy as `model`. Absent if `number` is.
Value scalarLike(Value model, Value number) {
    return scalarOf(*static_cast<const Scalar*>(model.asObject())->classes, number);
}

Value operandOf(Value value) {
    return value.isObject() ? numberInScalar(value) : value;
}

bool isNumeric(Value number) {
    return number.isInt() || number.isFloat();
}

/// Beside a number, a truth value counts as 0 or 1.
Value promoted(Value operand, Value other) {
    return operand.isBool() && isNumeric(other) ? Value(operand.asBool() ? 1 : 0) : operand;
}

double widened(Value number) {
    return number.isInt() ? static_cast<double>(number.asInt()) : number.asFloat();
}

Value computeIntegers(BinaryOp op, int64_t a, int64_t b) {
    if ((op == BinaryOp::FloorDivide || op == BinaryOp::Modulo) && b == 0)
        return kAbsent;
    if (op == BinaryOp::Power && (b < 0 || b >= 64))
        return kAbsent;
    const Value exact = binary(op, a, b);
    return exact.isInt() ? exact : kAbsent;
}

Value computeReals(BinaryOp op, double a, double b) {
    double result = 0;
    switch (op) {
    case BinaryOp::Add: result = a + b; break;
    case BinaryOp::Subtract: result = a - b; break;
    case BinaryOp::Multiply: result = a * b; break;
    case BinaryOp::Divide: result = a / b; break;
    case BinaryOp::Power: result = std::pow(a, b); break;
    default: return kAbsent;
    }
    const bool isExactZero = result == 0 && (op == BinaryOp::Add || op == BinaryOp::Subtract || a == 0 || b == 0);
    return std::isnormal(result) || isExactZero ? Value(result) : kAbsent;
}

template <BinaryOp op, bool isReflected>
Value calculate(Value self, Value other) {
    const Value right = operandOf(isReflected ? self : other);
    const Value a = promoted(operandOf(isReflected ? other : self), right);
    const Value b = promoted(right, a);
    if (a.isBool() && b.isBool() && (op == BinaryOp::And || op == BinaryOp::Or || op == BinaryOp::Xor))
        return scalarLike(self, binary(op, a, b));
    // numpy squares a truth value in eight bits.
    if (!isNumeric(a) || !isNumeric(b) || (op == BinaryOp::Power && operandOf(self).isBool()))
        return kAbsent;
    return scalarLike(self, a.isInt() && b.isInt() && op != BinaryOp::Divide
                                ? computeIntegers(op, a.asInt(), b.asInt())
                                : computeReals(op, widened(a), widened(b)));
}

/// Unlike Python, numpy rounds an integer to a float to compare it with one.
template <class Holds>
Value compareScalar(Value self, Value other) {
    const Value a = operandOf(self);
    const Value b = operandOf(other);
    if (!isNumeric(a) || !isNumeric(b))
        return kAbsent;
    return scalarLike(self, a.isInt() && b.isInt() ? Holds()(a.asInt(), b.asInt()) : Holds()(widened(a), widened(b)));
}

template <UnaryOp op>
Value changeSign(Value self, Value /*other*/) {
    const Value number = operandOf(self);
    return isNumeric(number) ? scalarLike(self, unary(op, number)) : kAbsent;
}

Value hashScalar(Value self, Value /*other*/) {
    const Value number = operandOf(self);
    return number.isFloat() && std::isnan(number.asFloat()) ? static_cast<int64_t>(identityOf(self)) : hash(number);
}

Value integerInScalar(Value self, Value /*other*/) {
    return operandOf(self).isInt() ? operandOf(self) : kAbsent;
}

struct NamedMethod {
    std::string_view name;
    ScalarMethod method;
};

constexpr NamedMethod kScalarMethods[] = {
    {"__add__", calculate<BinaryOp::Add, false>},
    {"__radd__", calculate<BinaryOp::Add, true>},
    {"__sub__", calculate<BinaryOp::Subtract, false>},
    {"__rsub__", calculate<BinaryOp::Subtract, true>},
    {"__mul__", calculate<BinaryOp::Multiply, false>},
    {"__rmul__", calculate<BinaryOp::Multiply, true>},
    {"__truediv__", calculate<BinaryOp::Divide, false>},
    {"__rtruediv__", calculate<BinaryOp::Divide, true>},
    {"__floordiv__", calculate<BinaryOp::FloorDivide, false>},
    {"__rfloordiv__", calculate<BinaryOp::FloorDivide, true>},
    {"__mod__", calculate<BinaryOp::Modulo, false>},
    {"__rmod__", calculate<BinaryOp::Modulo, true>},
    {"__pow__", calculate<BinaryOp::Power, false>},
    {"__and__", calculate<BinaryOp::And, false>},
    {"__or__", calculate<BinaryOp::Or, false>},
    {"__xor__", calculate<BinaryOp::Xor, false>},
    {"__eq__", compareScalar<std::equal_to<>>},
    {"__ne__", compareScalar<std::not_equal_to<>>},
    {"__lt__", compareScalar<std::less<>>},
    {"__le__", compareScalar<std::less_equal<>>},
    {"__gt__", compareScalar<std::greater<>>},
    {"__ge__", compareScalar<std::greater_equal<>>},
    {"__neg__", changeSign<UnaryOp::Negate>},
    {"__abs__", changeSign<UnaryOp::Absolute>},
    {"__hash__", hashScalar},
    {"__index__", integerInScalar},
    {"__int__", integerInScalar},
    {"__float__", [](Value self, Value) { return isNumeric(operandOf(self)) ? widened(operandOf(self)) : kAbsent; }},
    {"__bool__", [](Value self, Value) -> Value { return isTrue(operandOf(self)); }},
};

} // namespace

void defineScalars(ObjectTable& objects, Value note) {
    const Values parts = expectList(note, 4);
    const auto classAt = [&](size_t index, const Type& layout) {
        Type* mirror = objects.mirror(parts[index]);
        if (!mirror || mirror->nativeBase != &layout || !mirror->hasAttributes)
            malformed();
        return mirror;
    };
    auto* classes = allocate(ScalarClasses{{&ObjectType}, classAt(1, ObjectType), classAt(2, FloatType), {}, {}});
    classes->no = allocateScalar(*classes, classAt(3, ObjectType), false);
    classes->yes = allocateScalar(*classes, classAt(3, ObjectType), true);
    moduleState("numpy's scalars"_s) = classes;
}

bool areScalarsDefined() {
    return scalarClasses() != nullptr;
}

Value makeScalar(Value number) {
    const ScalarClasses* classes = scalarClasses();
    return classes ? scalarOf(*classes, number) : kAbsent;
}

const Unnumbered* asUnnumbered(Value value) {
    return isForeign(value) && attributesOf(value.asObject()).serial == kForeignSerial
               ? static_cast<const Unnumbered*>(value.asObject())
               : nullptr;
}

Value numberInScalar(Value value) {
    const Unnumbered* found = asUnnumbered(value);
    return found ? found->plain : kAbsent;
}

ScalarMethod findScalarMethod(std::string_view name) {
    const NamedMethod* found = std::ranges::find(kScalarMethods, name, &NamedMethod::name);
    return found != std::end(kScalarMethods) ? found->method : nullptr;
}

Str* showScalar(Value scalar, bool isRepr) {
    const Value number = numberInScalar(scalar);
    Str* text = repr(number);
    if (!isRepr)
        return text;
    return Str::make(number.isBool() ? fmt::format("np.{}_", text->view())
                                     : fmt::format("np.{}({})", typeOf(scalar)->name, text->view()));
}

} // namespace gatewalk::host
