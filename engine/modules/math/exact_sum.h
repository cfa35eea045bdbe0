#pragma once

#include <array>
#include <cstdint>

namespace gatewalk::modules {

/// Adds finite doubles without rounding, as one very long fixed-point number.
class ExactSum {
public:
    void add(double number);
    /// The nearest double, which may be infinite.
    double rounded() const;

private:
    static constexpr int kBinBits = 32;
    static constexpr int kLowestExponent = -1152;
    /// Bin i counts units of 2^(kLowestExponent + i * kBinBits). None is ever carried, so each has room to spare.
    std::array<__int128_t, 68> m_bins{};
};

} // namespace gatewalk::modules
