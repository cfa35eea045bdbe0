#include "modules/random/sha512.h"

#include "runtime/budget.h"

#include <algorithm>
#include <bit>
#include <gmp.h>

namespace gatewalk::modules::random {
namespace {

constexpr size_t kBlockSize = 128;
constexpr size_t kRounds = 80;
using State = std::array<uint64_t, 8>;

/// The standard's constants: the first 64 bits of the fractions of the roots of the first primes.
template <size_t Count>
std::array<uint64_t, Count> rootFractions(unsigned degree) {
    std::array<uint64_t, Count> fractions{};
    mpz_t prime;
    mpz_t root;
    mpz_inits(prime, root, nullptr);
    for (uint64_t& fraction : fractions) {
        mpz_nextprime(prime, prime);
        mpz_mul_2exp(root, prime, mp_bitcnt_t{64} * degree);
        mpz_root(root, root, degree);
        fraction = mpz_getlimbn(root, 0);
    }
    mpz_clears(prime, root, nullptr);
    return fractions;
}

uint64_t mixed(uint64_t word, int first, int second) {
    return std::rotr(word, first) ^ std::rotr(word, second);
}

void compress(State& state, std::array<uint64_t, kRounds>& words) {
    static const auto constants = rootFractions<kRounds>(3);
    for (size_t i = 16; i < kRounds; ++i)
        words[i] = words[i - 16] + (mixed(words[i - 15], 1, 8) ^ words[i - 15] >> 7U) + words[i - 7] +
                   (mixed(words[i - 2], 19, 61) ^ words[i - 2] >> 6U);
    State working = state;
    for (size_t i = 0; i < kRounds; ++i) {
        const auto [a, b, c, d, e, f, g, h] = working;
        const uint64_t first =
            h + (mixed(e, 14, 18) ^ std::rotr(e, 41)) + ((e & f) ^ (~e & g)) + constants[i] + words[i];
        const uint64_t second = (mixed(a, 28, 34) ^ std::rotr(a, 39)) + ((a & b) ^ (a & c) ^ (b & c));
        working = {first + second, a, b, c, d + first, e, f, g};
    }
    for (size_t i = 0; i < state.size(); ++i)
        state[i] += working[i];
}

} // namespace

State sha512(std::string_view message) {
    static const State initial = rootFractions<8>(2);
    State state = initial;
    const size_t blocks = (message.size() + 16) / kBlockSize + 1;
    for (size_t block = 0; block < blocks; ++block, runtime::countWork(50)) {
        std::array<uint64_t, kRounds> words{};
        for (size_t i = 0, offset = block * kBlockSize; i < kBlockSize; ++i, ++offset) {
            const uint8_t byte = offset < message.size() ? message[offset] : offset == message.size() ? 0x80 : 0;
            words[i / 8] = words[i / 8] << 8U | byte;
        }
        if (block + 1 == blocks)
            words[15] = message.size() * 8;
        compress(state, words);
    }
    return state;
}

} // namespace gatewalk::modules::random
