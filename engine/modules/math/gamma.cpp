#include "modules/math/gamma.h"

#include <array>
#include <cmath>
#include <numbers>
#include <numeric>

namespace gatewalk::modules::math {
namespace {

// The 13-term Lanczos approximation that Boost.Math publishes. Python uses it too, so the last digits agree.
constexpr double kLanczosG = 6.024680040776729583740234375;
constexpr std::array kLanczosAbove{23531376880.410759688572, 42919803642.649098768958, 35711959237.355668049440,
                                   17921034426.037209699920, 6039542586.3520280050643, 1439720407.3117216736632,
                                   248874557.86205415651146, 31426415.585400194380614, 2876370.6289353724412254,
                                   186056.26539522349504029, 8071.6720023658162106380, 210.82427775157934587251,
                                   2.5066282746310002701649};
constexpr std::array kLanczosBelow{0.0,       39916800.0, 120543840.0, 150917976.0, 105258076.0, 45995730.0, 13339535.0,
                                   2637558.0, 357423.0,   32670.0,     1925.0,      66.0,        1.0};

/// For a large `x` the polynomials are taken in 1/x, which cannot overflow.
double lanczosSum(double x) {
    const auto polynomial = [x](const auto& terms) {
        if (x < 5)
            return std::accumulate(terms.rbegin(), terms.rend(), 0.0,
                                   [x](double sum, double c) { return sum * x + c; });
        return std::accumulate(terms.begin(), terms.end(), 0.0, [x](double sum, double c) { return sum / x + c; });
    };
    return polynomial(kLanczosAbove) / polynomial(kLanczosBelow);
}

/// sin(pi * x) for a positive `x`, measured from the nearest multiple of a half.
double sinPi(double x) {
    const double turn = std::fmod(x, 2);
    const long halves = std::lround(2 * turn);
    const double angle = std::numbers::pi * (turn - static_cast<double>(halves) / 2);
    const double size = halves % 2 == 0 ? std::sin(angle) : std::cos(angle);
    return halves == 2 || halves == 3 ? -size : size;
}

/// Whether the approximation does not apply: at a pole, next to zero, or with no finite number.
bool isGammaEdge(double x) {
    return !std::isfinite(x) || std::abs(x) < 1e-20 || (x < 0 && x == std::floor(x));
}

} // namespace

double logGamma(double x) {
    int sign = 0;
    if (isGammaEdge(x) || x == 1 || x == 2)
        return lgamma_r(x, &sign);
    const double size = std::abs(x);
    const double result =
        std::log(lanczosSum(size)) - kLanczosG + (size - 0.5) * (std::log(size + kLanczosG - 0.5) - 1);
    return x > 0 ? result : std::log(std::numbers::pi) - std::log(std::abs(sinPi(size))) - std::log(size) - result;
}

double gamma(double x) {
    const double size = std::abs(x);
    // Up to 22! a factorial is exact.
    if (isGammaEdge(x) || size > 200 || (x == std::floor(x) && x <= 23))
        return static_cast<double>(tgammal(x));
    constexpr double kShift = kLanczosG - 0.5;
    const double base = size + kShift;
    const double roundingError = size > kShift ? base - size - kShift : base - kShift - size;
    const double correction = roundingError * kLanczosG / base;
    // A power that could overflow is applied in two halves.
    const int parts = size < 140 ? 1 : 2;
    const double power = std::pow(base, (size - 0.5) / parts);
    double result = x > 0 ? lanczosSum(size) / std::exp(base)
                          : -std::numbers::pi / sinPi(size) / size * std::exp(base) / lanczosSum(size);
    result += std::copysign(1.0, x) * correction * result;
    for (int part = 0; part < parts; ++part)
        result = x > 0 ? result * power : result / power;
    return result;
}

} // namespace gatewalk::modules::math
