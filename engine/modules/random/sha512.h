#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace gatewalk::modules::random {

/// The digest of FIPS 180-4, which Python mixes into a text seed. A library for it would slow every start.
std::array<uint64_t, 8> sha512(std::string_view message);

} // namespace gatewalk::modules::random
