#include "modules/math/functions.h"
#include "modules/math/gamma.h"
#include "modules/native_modules.h"
#include "runtime/numbers/integer.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numbers>

namespace gatewalk::modules {
namespace math {

void domainError() {
    raise(ValueError, "math domain error");
}

void rangeError() {
    raise(OverflowError, "math range error");
}

void addConstants(Module* module) {
    module->set("pi"_s, std::numbers::pi);
    module->set("e"_s, std::numbers::e);
    module->set("tau"_s, 2 * std::numbers::pi);
    module->set("inf"_s, HUGE_VAL);
    module->set("nan"_s, double{NAN});
}

bool isWithinTolerance(double distance, double size, Args args) {
    const double relative = toDouble(args[2].orElse(1e-9));
    const double absolute = toDouble(args[3].orElse(0.0));
    if (relative < 0 || absolute < 0)
        raise(ValueError, "tolerances must be non-negative");
    return distance == 0 || (!std::isinf(size) && (distance <= relative * size || distance <= absolute));
}

} // namespace math

namespace {

using namespace math;

/// What an infinite result for a finite argument means.
enum class Infinite { IsPole, IsOverflow };

double checked(double result, double x, double y, Infinite meaning) {
    if (std::isfinite(result)) [[likely]]
        return result;
    if (std::isnan(result) ? !std::isnan(x) && !std::isnan(y) : std::isfinite(x) && std::isfinite(y))
        std::isinf(result) && meaning == Infinite::IsOverflow ? rangeError() : domainError();
    return result;
}

template <double (*Function)(double), Infinite Meaning = Infinite::IsPole>
Value ofOne(Args args) {
    const double x = toDouble(args[0]);
    return checked(Function(x), x, 0, Meaning);
}

template <double (*Function)(double, double)>
Value ofTwo(Args args) {
    const double x = toDouble(args[0]);
    const double y = toDouble(args[1]);
    return checked(Function(x, y), x, y, x == 0 ? Infinite::IsPole : Infinite::IsOverflow);
}

template <double (*Function)(double)>
Value ofGammaKind(Args args) {
    const double x = toDouble(args[0]);
    return checked(Function(x), x, 0, x <= 0 && x == std::floor(x) ? Infinite::IsPole : Infinite::IsOverflow);
}

/// Also takes an integer that is too large for a double.
double logarithm(Value value, double (*function)(double)) {
    constexpr size_t kMostBits = 1023;
    if (isInteger(value) && value.isObject() && integer::sign(value) > 0 && integer::bitLength(value) > kMostBits) {
        const auto bits = static_cast<int64_t>(integer::bitLength(value));
        if (std::isinf(integer::scaledToDouble(value, 0)))
            return function(integer::scaledToDouble(value, -bits)) + function(2) * static_cast<double>(bits);
    }
    if (isInteger(value) && integer::sign(value) <= 0)
        domainError();
    const double x = toDouble(value);
    return checked(function(x), x, 0, Infinite::IsPole);
}

Value logInBase(Args args) {
    const double natural = logarithm(args[0], std::log);
    return args[1].isAbsent() ? natural : binary(BinaryOp::Divide, natural, logarithm(args[1], std::log));
}

Value toWhole(Value value, Str* method, double (*round)(double)) {
    if (value.isInt())
        return value;
    const Value own = value.isFloat() ? kAbsent : callSpecial(value, method);
    return own.isPresent() ? own : integer::fromDouble(round(toDouble(value)));
}

Value truncate(Args args) {
    const Value result = callSpecial(args[0], "__trunc__"_s);
    if (result.isAbsent())
        raise(TypeError, "type {} doesn't define __trunc__ method", typeName(args[0]));
    return result;
}

Value splitExponent(Args args) {
    int exponent = 0;
    const double mantissa = std::frexp(toDouble(args[0]), &exponent);
    return Tuple::of({mantissa, exponent});
}

Value splitFraction(Args args) {
    double whole = 0;
    const double fraction = std::modf(toDouble(args[0]), &whole);
    return Tuple::of({fraction, whole});
}

Value scale(Args args) {
    const double x = toDouble(args[0]);
    if (!isInteger(args[1]))
        raise(TypeError, "Expected an int as second argument to ldexp.");
    return checked(std::scalbln(x, toClampedInt64(args[1])), x, 0, Infinite::IsOverflow);
}

Value isClose(Args args) {
    const double a = toDouble(args[0]);
    const double b = toDouble(args[1]);
    return isWithinTolerance(a == b ? 0 : std::abs(a - b), std::max(std::abs(a), std::abs(b)), args);
}

Value nextAfter(Args args) {
    const double from = toDouble(args[0]);
    const double to = toDouble(args[1]);
    const int64_t steps = args[2].isGiven() ? toClampedInt64(args[2]) : 1;
    if (steps < 0)
        raise(ValueError, "steps must be a non-negative integer");
    if (steps <= 1 || std::isnan(from) || std::isnan(to))
        return steps == 0 ? from : std::nextafter(from, to);
    // Doubles of one sign are ordered as their bits are.
    const auto rank = [](double x) -> __int128_t { return std::bit_cast<int64_t>(std::abs(x)) * (x < 0 ? -1 : 1); };
    const auto reached = static_cast<int64_t>(std::clamp(rank(to), rank(from) - steps, rank(from) + steps));
    if (reached == rank(to))
        return to;
    return std::copysign(std::bit_cast<double>(std::abs(reached)), reached == 0 ? from : reached);
}

Value unitInLastPlace(Args args) {
    const double x = std::abs(toDouble(args[0]));
    if (!std::isfinite(x))
        return x;
    const double above = std::nextafter(x, HUGE_VAL);
    return std::isinf(above) ? x - std::nextafter(x, 0) : above - x;
}

constexpr std::string_view kOne = "x, /";
constexpr std::string_view kTwo = "x, y, /";

constinit NativeFunction functions[] = {
    function("acos", kOne, ofOne<std::acos>),
    function("acosh", kOne, ofOne<std::acosh>),
    function("asin", kOne, ofOne<std::asin>),
    function("asinh", kOne, ofOne<std::asinh>),
    function("atan", kOne, ofOne<std::atan>),
    function("atan2", "y, x, /", ofTwo<std::atan2>),
    function("atanh", kOne, ofOne<std::atanh>),
    function("cbrt", kOne, ofOne<std::cbrt>),
    function("ceil", kOne, [](Args args) { return toWhole(args[0], "__ceil__"_s, std::ceil); }),
    function("comb", "n, k, /", combinations),
    function("copysign", kTwo, ofTwo<std::copysign>),
    function("cos", kOne, ofOne<std::cos>),
    function("cosh", kOne, ofOne<std::cosh, Infinite::IsOverflow>),
    function("degrees", kOne, [](Args args) -> Value { return toDouble(args[0]) * (180 / std::numbers::pi); }),
    function("dist", "p, q, /", distance),
    function("erf", kOne, ofOne<std::erf>),
    function("erfc", kOne, ofOne<std::erfc>),
    function("exp", kOne, ofOne<std::exp, Infinite::IsOverflow>),
    function("exp2", kOne, ofOne<std::exp2, Infinite::IsOverflow>),
    function("expm1", kOne, ofOne<std::expm1, Infinite::IsOverflow>),
    function("fabs", kOne, ofOne<std::fabs>),
    function("factorial", "n, /", factorial),
    function("floor", kOne, [](Args args) { return toWhole(args[0], "__floor__"_s, std::floor); }),
    function("fmod", kTwo, ofTwo<std::fmod>),
    function("frexp", kOne, splitExponent),
    function("fsum", "seq, /", exactSum),
    function("gamma", kOne, ofGammaKind<math::gamma>),
    function("gcd", "*integers", greatestCommonDivisor),
    function("hypot", "*coordinates", hypotenuse),
    function("isclose", "a, b, *, rel_tol=1e-09, abs_tol=0.0", isClose),
    function("isfinite", kOne, [](Args args) -> Value { return std::isfinite(toDouble(args[0])); }),
    function("isinf", kOne, [](Args args) -> Value { return std::isinf(toDouble(args[0])); }),
    function("isnan", kOne, [](Args args) -> Value { return std::isnan(toDouble(args[0])); }),
    function("isqrt", "n, /", wholeSquareRoot),
    function("lcm", "*integers", leastCommonMultiple),
    function("ldexp", "x, i, /", scale),
    function("lgamma", kOne, ofGammaKind<logGamma>),
    function("log", "x, base=math.e, /", logInBase),
    function("log10", kOne, [](Args args) -> Value { return logarithm(args[0], std::log10); }),
    function("log1p", kOne, ofOne<std::log1p>),
    function("log2", kOne, [](Args args) -> Value { return logarithm(args[0], std::log2); }),
    function("modf", kOne, splitFraction),
    function("nextafter", "x, y, /, *, steps=None", nextAfter),
    function("perm", "n, k=None, /", permutations),
    function("pow", kTwo, ofTwo<std::pow>),
    function("prod", "iterable, /, *, start=1", product),
    function("radians", kOne, [](Args args) -> Value { return toDouble(args[0]) * (std::numbers::pi / 180); }),
    function("remainder", kTwo, ofTwo<std::remainder>),
    function("sin", kOne, ofOne<std::sin>),
    function("sinh", kOne, ofOne<std::sinh, Infinite::IsOverflow>),
    function("sqrt", kOne, ofOne<std::sqrt>),
    function("sumprod", "p, q, /", sumOfProducts),
    function("tan", kOne, ofOne<std::tan>),
    function("tanh", kOne, ofOne<std::tanh>),
    function("trunc", kOne, truncate),
    function("ulp", kOne, unitInLastPlace),
};

} // namespace

ModuleDefinition mathModule() {
    return {"math", inModule("math", functions), addConstants};
}

} // namespace gatewalk::modules
