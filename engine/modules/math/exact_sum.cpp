#include "modules/math/exact_sum.h"

#include "runtime/numbers/integer.h"

#include <cfloat>
#include <cmath>

namespace gatewalk::modules {

void ExactSum::add(double number) {
    int exponent = 0;
    const auto mantissa = static_cast<int64_t>(std::frexp(number, &exponent) * 0x1p53);
    const int position = exponent - DBL_MANT_DIG - kLowestExponent;
    m_bins[position / kBinBits] += static_cast<__int128_t>(mantissa) * (int64_t{1} << position % kBinBits);
}

double ExactSum::rounded() const {
    namespace integer = runtime::integer;
    std::array<uint64_t, 36> words{};
    __int128_t carry = 0;
    for (size_t i = 0; i < 2 * words.size(); ++i) {
        carry += i < m_bins.size() ? m_bins[i] : 0;
        words[i / 2] |= uint64_t{static_cast<uint32_t>(carry)} << (i % 2 * kBinBits);
        carry >>= kBinBits;
    }
    // The words are in two's complement.
    const bool negative = carry < 0;
    for (uint64_t& word : words)
        word = negative ? ~word : word;
    const double magnitude =
        integer::scaledToDouble(integer::add(integer::fromWords(words), negative), kLowestExponent);
    return negative ? -magnitude : magnitude;
}

} // namespace gatewalk::modules
