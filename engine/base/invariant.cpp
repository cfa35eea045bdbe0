#include "base/invariant.h"

#include <fmt/core.h>

#include <cstdlib>

namespace gatewalk {

void failAssertion(const char* condition, const char* file, int line) {
    fmt::print(stderr, "{}:{}: this is a bug in Gatewalk: `{}` does not hold\n", file, line, condition);
    std::abort();
}

} // namespace gatewalk
