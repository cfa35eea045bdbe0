#include "modules/math/functions.h"
#include "modules/native_modules.h"
#include "runtime/numbers/real.h"

#include <algorithm>
#include <cmath>
#include <complex>
#include <numbers>

namespace gatewalk::modules {
namespace {

using Number = std::complex<double>;

Number numberOf(Value value) {
    const ComplexParts parts = toComplex(value);
    return {parts.real, parts.imaginary};
}

bool isFinite(Number z) {
    return std::isfinite(z.real()) && std::isfinite(z.imag());
}

Value boxed(Number z) {
    return makeComplex(z.real(), z.imag());
}

/// Whether the plain formulas, whose last digits are Python's, neither overflow nor underflow.
bool isModerate(Number z) {
    const double size = std::abs(z);
    return size > 1e-300 && size < 1e300;
}

Number squareRoot(const Number& z) {
    if (!isModerate(z))
        return std::sqrt(z);
    const double larger = std::sqrt((std::abs(z.real()) + std::abs(z)) / 2);
    const double smaller = std::abs(z.imag()) / (2 * larger);
    return z.real() >= 0 ? Number(larger, std::copysign(smaller, z.imag()))
                         : Number(smaller, std::copysign(larger, z.imag()));
}

/// The last digit of the C library's own depends on its release.
Number exponential(const Number& z) {
    constexpr double kLargestPlainExponent = 700;
    if (!isFinite(z) || z.real() >= kLargestPlainExponent)
        return std::exp(z);
    // Volatile, so that the compiler does not join the two calls into `sincos`, which glibc 2.35 rounds otherwise.
    const volatile double angle = z.imag();
    const double size = std::exp(z.real());
    return {size * std::cos(angle), size * std::sin(angle)};
}

Number logarithm(const Number& z) {
    if (!isModerate(z))
        return std::log(z);
    const double size = std::abs(z);
    if (size < 0.71 || size > 1.73)
        return {std::log(size), std::arg(z)};
    // Near the unit circle, the logarithm of the rounded size would lose digits.
    const auto [smaller, larger] = std::minmax({std::abs(z.real()), std::abs(z.imag())});
    return {std::log1p((larger - 1) * (larger + 1) + smaller * smaller) / 2, std::arg(z)};
}

// Kahan's formulas, from "Branch Cuts for Complex Elementary Functions". The C library's differ in the last digits.

Number arcCosine(const Number& z) {
    if (!isModerate(z))
        return std::acos(z);
    const Number below = squareRoot({1 - z.real(), -z.imag()});
    const Number above = squareRoot({1 + z.real(), z.imag()});
    return {2 * std::atan2(below.real(), above.real()),
            std::asinh(above.real() * below.imag() - above.imag() * below.real())};
}

Number areaCosine(const Number& z) {
    if (!isModerate(z))
        return std::acosh(z);
    const Number below = squareRoot({z.real() - 1, z.imag()});
    const Number above = squareRoot({z.real() + 1, z.imag()});
    return {std::asinh(below.real() * above.real() + below.imag() * above.imag()),
            2 * std::atan2(below.imag(), above.real())};
}

Number areaSine(const Number& z) {
    if (!isModerate(z))
        return std::asinh(z);
    const Number plus = squareRoot({1 + z.imag(), -z.real()});
    const Number minus = squareRoot({1 - z.imag(), z.real()});
    return {std::asinh(plus.real() * minus.imag() - minus.real() * plus.imag()),
            std::atan2(z.imag(), plus.real() * minus.real() - plus.imag() * minus.imag())};
}

Number areaTangent(const Number& z) {
    const double x = z.real();
    const double y = z.imag();
    if (!(std::abs(z) < 1e150) || (std::abs(x) == 1 && std::abs(y) < 1e-150))
        return std::atanh(z);
    if (x < 0)
        return -areaTangent(-z);
    return {std::log1p(4 * x / ((1 - x) * (1 - x) + y * y)) / 4, -std::atan2(-2 * y, (1 - x) * (1 + x) - y * y) / 2};
}

Number hyperbolicTangent(const Number& z) {
    if (!isFinite(z) || std::abs(z.real()) > 708)
        return std::tanh(z);
    const double x = std::tanh(z.real());
    const double y = std::tan(z.imag());
    const double secant = 1 / std::cosh(z.real());
    const double divisor = 1 + x * y * (x * y);
    return {x * (1 + y * y) / divisor, y / divisor * secant * secant};
}

/// The circular counterpart of a hyperbolic function: -i f(iz).
template <Number (*Hyperbolic)(const Number&)>
Number circular(const Number& z) {
    const Number turned = Hyperbolic({-z.imag(), z.real()});
    return {turned.imag(), -turned.real()};
}

/// An infinite result is an overflow if the function `Grows`, and otherwise a pole.
template <Number (*Function)(const Number&), bool Grows = false>
Number checked(Value argument) {
    const Number z = numberOf(argument);
    const Number result = Function(z);
    if (isFinite(z) && !isFinite(result))
        Grows ? math::rangeError() : math::domainError();
    return result;
}

template <Number (*Function)(const Number&), bool Grows = false>
Value ofOne(Args args) {
    return boxed(checked<Function, Grows>(args[0]));
}

Value logInBase(Args args) {
    const Number natural = checked<logarithm>(args[0]);
    if (args[1].isAbsent())
        return boxed(natural);
    const Number base = checked<logarithm>(args[1]);
    if (base == 0.0)
        math::domainError();
    return binary(BinaryOp::Divide, boxed(natural), boxed(base));
}

Value fromPolar(Args args) {
    const double radius = toDouble(args[0]);
    const double angle = toDouble(args[1]);
    if (std::isinf(angle) && radius != 0 && !std::isnan(radius))
        math::domainError();
    return makeComplex(radius * std::cos(angle), angle == 0 && std::isinf(radius) ? angle : radius * std::sin(angle));
}

Value isClose(Args args) {
    const Number a = numberOf(args[0]);
    const Number b = numberOf(args[1]);
    return math::isWithinTolerance(a == b ? 0 : std::abs(a - b), std::max(std::abs(a), std::abs(b)), args);
}

template <bool (*Test)(double)>
Value eitherPart(Args args) {
    const Number z = numberOf(args[0]);
    return Test(z.real()) || Test(z.imag());
}

Value toPolar(Args args) {
    const Number z = numberOf(args[0]);
    return Tuple::of({std::abs(z), std::arg(z)});
}

constexpr std::string_view kOne = "z, /";

constinit NativeFunction functions[] = {
    function("acos", kOne, ofOne<arcCosine>),
    function("acosh", kOne, ofOne<areaCosine>),
    function("asin", kOne, ofOne<circular<areaSine>>),
    function("asinh", kOne, ofOne<areaSine>),
    function("atan", kOne, ofOne<circular<areaTangent>>),
    function("atanh", kOne, ofOne<areaTangent>),
    function("cos", kOne, ofOne<std::cos<double>, true>),
    function("cosh", kOne, ofOne<std::cosh<double>, true>),
    function("exp", kOne, ofOne<exponential, true>),
    function("isclose", "a, b, *, rel_tol=1e-09, abs_tol=0.0", isClose),
    function("isfinite", kOne, [](Args args) -> Value { return isFinite(numberOf(args[0])); }),
    function("isinf", kOne, eitherPart<std::isinf>),
    function("isnan", kOne, eitherPart<std::isnan>),
    function("log", "z, base=cmath.e, /", logInBase),
    function("log10", kOne, [](Args args) { return boxed(checked<logarithm>(args[0]) / std::numbers::ln10); }),
    function("phase", kOne, [](Args args) -> Value { return std::arg(numberOf(args[0])); }),
    function("polar", kOne, toPolar),
    function("rect", "r, phi, /", fromPolar),
    function("sin", kOne, ofOne<std::sin<double>, true>),
    function("sinh", kOne, ofOne<std::sinh<double>, true>),
    function("sqrt", kOne, ofOne<squareRoot>),
    function("tan", kOne, ofOne<circular<hyperbolicTangent>>),
    function("tanh", kOne, ofOne<hyperbolicTangent>),
};

void populate(Module* module) {
    math::addConstants(module);
    module->set("infj"_s, makeComplex(0, HUGE_VAL));
    module->set("nanj"_s, makeComplex(0, NAN));
}

} // namespace

ModuleDefinition cmathModule() {
    return {"cmath", inModule("cmath", functions), populate};
}

} // namespace gatewalk::modules
