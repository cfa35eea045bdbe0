#include "base/random.h"

#include <fmt/core.h>

#include <random>

namespace gatewalk {

std::string randomHex() {
    std::random_device device;
    return fmt::format("{:08x}{:08x}{:08x}{:08x}", device(), device(), device(), device());
}

} // namespace gatewalk
