#include "modules/time/datetime.h"
#include "runtime/numbers/integer.h"
#include "runtime/numbers/real.h"

#include <cmath>
#include <utility>

namespace gatewalk::modules::time {
namespace {

using enum BinaryOp;
constexpr int64_t kMaxDays = 999'999'999;

Microseconds totalOf(Value delta) {
    return delta.to<Delta>()->total();
}

Value toValue(Microseconds count) {
    if (count == static_cast<int64_t>(count))
        return static_cast<int64_t>(count);
    const auto magnitude = static_cast<__uint128_t>(count < 0 ? -count : count);
    return integer::fromWords(std::array{static_cast<uint64_t>(magnitude), static_cast<uint64_t>(magnitude >> 64U)},
                              count < 0);
}

Value deltaOf(Value count, Type* type = &Delta::kType) {
    if (integer::bitLength(count) > 100)
        raise(OverflowError, "Python int too large to convert to C int");
    const Microseconds magnitude = Microseconds{integer::wordAt(count, 1)} << 64U | integer::wordAt(count, 0);
    return Delta::make(magnitude * integer::sign(count), type);
}

/// Rounds half to even.
Value nearestQuotient(Value dividend, Value divisor) {
    const Value pair = binary(DivMod, dividend, divisor);
    const Value quotient = pair.to<Tuple>()->at(0);
    const int againstHalf =
        integer::order(integer::absolute(integer::shiftLeft(pair.to<Tuple>()->at(1), 1)), integer::absolute(divisor));
    return integer::add(quotient, againstHalf > 0 || (againstHalf == 0 && (integer::wordAt(quotient, 0) & 1U) != 0));
}

Value newDelta(Args args) {
    struct Unit {
        size_t argument;
        std::string_view name;
        int64_t size;
    };
    // From the smallest up, which is the order that the fractions must be added in.
    static constexpr Unit kUnits[] = {
        {3, "microseconds", 1},       {4, "milliseconds", 1000}, {2, "seconds", kSecond}, {5, "minutes", 60 * kSecond},
        {6, "hours", 3600 * kSecond}, {1, "days", kDay},         {7, "weeks", 7 * kDay}};
    Value total = 0;
    double leftover = 0;
    for (const auto& [argument, name, size] : kUnits) {
        Value count = args[argument];
        if (count.isAbsent())
            continue;
        if (const std::optional<double> number = floatOf(count)) {
            count = integer::fromDouble(*number);
            double whole = 0;
            leftover += std::modf((*number - std::trunc(*number)) * static_cast<double>(size), &whole);
            total = integer::add(total, integer::fromDouble(whole));
        } else if (!isInteger(count)) {
            raise(TypeError, "unsupported type for timedelta {} component: {}", name, typeName(count));
        }
        total = integer::add(total, integer::multiply(count, size));
    }
    // A tie goes to the even total.
    const auto parity = static_cast<double>(integer::wordAt(total, 0) & 1U);
    const double rounded = std::abs(leftover - std::round(leftover)) == 0.5 ? std::nearbyint(leftover + parity) - parity
                                                                            : std::round(leftover);
    return deltaOf(integer::add(total, integer::fromDouble(rounded)), args.self<Type>());
}

Value combineDeltas(BinaryOp op, Microseconds left, Microseconds right) {
    switch (op) {
    case Add: return Delta::make(left + right);
    case Subtract: return Delta::make(left - right);
    case Divide:
    case FloorDivide: return binary(op, toValue(left), toValue(right));
    case Modulo: return deltaOf(binary(op, toValue(left), toValue(right)));
    case DivMod: {
        auto* pair = binary(op, toValue(left), toValue(right)).to<Tuple>();
        return Tuple::of({pair->at(0), deltaOf(pair->at(1))});
    }
    default: return kNotImplemented;
    }
}

Value operate(BinaryOp op, Value left, Value right) {
    if (left.as<Delta>() && right.as<Delta>())
        return combineDeltas(op, totalOf(left), totalOf(right));
    if (op == Multiply && !left.as<Delta>())
        std::swap(left, right);
    if (!left.as<Delta>())
        return kNotImplemented;
    const Value total = toValue(totalOf(left));
    if (isInteger(right) && (op == Multiply || op == FloorDivide))
        return deltaOf(binary(op, total, integer::exact(right)));
    if ((op != Multiply && op != Divide) || (!isInteger(right) && !floatOf(right)))
        return kNotImplemented;
    auto* ratio =
        callMethod(isInteger(right) ? integer::exact(right) : Value(toDouble(right)), "as_integer_ratio"_s).to<Tuple>();
    Value numerator = ratio->at(0);
    Value denominator = ratio->at(1);
    if (op == Divide)
        std::swap(numerator, denominator);
    return deltaOf(nearestQuotient(integer::multiply(total, numerator), denominator));
}

Value operateOnOne(UnaryOp op, Value self) {
    const bool flips = op == UnaryOp::Negate || (op == UnaryOp::Absolute && totalOf(self) < 0);
    return op == UnaryOp::Invert ? kNotImplemented : Delta::make(flips ? -totalOf(self) : totalOf(self));
}

Value compareDeltas(CompareOp op, Value self, Value other) {
    return other.as<Delta>() ? holds(op, (totalOf(self) > totalOf(other)) - (totalOf(self) < totalOf(other)))
                             : kNotImplemented;
}

Str* reprDelta(Value self) {
    const auto* delta = self.to<Delta>();
    std::string parts;
    for (const auto& [name, count] :
         {std::pair{"days", delta->days}, {"seconds", delta->seconds}, {"microseconds", delta->microseconds}}) {
        if (count != 0)
            parts += fmt::format("{}{}={}", parts.empty() ? "" : ", ", name, count);
    }
    return Str::make(fmt::format("{}({})", typeName(self), parts.empty() ? "0" : parts));
}

Str* strDelta(Value self) {
    const auto* delta = self.to<Delta>();
    StrBuilder out;
    if (delta->days != 0)
        out << fmt::format("{} day{}, ", delta->days, std::abs(delta->days) == 1 ? "" : "s");
    out << fmt::format("{}:{:02}:{:02}", delta->seconds / 3600, delta->seconds / 60 % 60, delta->seconds % 60);
    if (delta->microseconds != 0)
        out << fmt::format(".{:06}", delta->microseconds);
    return out.build();
}

void populate(Dict* attributes) {
    attributes->set("min"_s, Delta::make(Microseconds{-kMaxDays} * kDay));
    attributes->set("max"_s, Delta::make(Microseconds{kMaxDays + 1} * kDay - 1));
    attributes->set("resolution"_s, Delta::make(1));
}

constinit NativeFunction members[] = {
    worded(Wording::New,
           constructor("days=0, seconds=0, microseconds=0, milliseconds=0, minutes=0, hours=0, weeks=0", newDelta)),
    method("total_seconds", "",
           [](Args args) -> Value { return integer::trueDivide(toValue(totalOf(args[0])), kSecond); }),
    method("__copy__", "", returnSelf),
    method("__deepcopy__", "memo, /", returnSelf),
    property("days", readField<&Delta::days>),
    property("seconds", readField<&Delta::seconds>),
    property("microseconds", readField<&Delta::microseconds>),
};

} // namespace

Type Delta::kType{{
    .name = "datetime.timedelta",
    .slots = {.repr = reprDelta,
              .str = strDelta,
              .hash = [](Value self) { return hash(toValue(totalOf(self))); },
              .truth = [](Value self) { return totalOf(self) != 0; },
              .compare = compareDeltas,
              .binary = operate,
              .unary = operateOnOne},
    .operators = operatorSet({Add, Subtract, Multiply, Divide, FloorDivide, Modulo, DivMod}),
    .members = time::members,
    .populate = time::populate,
}};

Delta* Delta::make(Microseconds total, Type* type) {
    const Microseconds days = floorDivide(total, kDay);
    if (days != static_cast<int32_t>(days))
        raise(OverflowError, "Python int too large to convert to C int");
    if (days < -kMaxDays || days > kMaxDays)
        raise(OverflowError, "days={}; must have magnitude <= {}", static_cast<int32_t>(days), kMaxDays);
    const auto rest = static_cast<int64_t>(total - days * kDay);
    auto* delta = runtime::make<Delta>(type);
    delta->days = static_cast<int32_t>(days);
    delta->seconds = static_cast<int32_t>(rest / kSecond);
    delta->microseconds = static_cast<int32_t>(rest % kSecond);
    return delta;
}

} // namespace gatewalk::modules::time
