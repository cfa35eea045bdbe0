#pragma once

#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <string_view>

/// Each target defines this. An exception that leaves it is a fault, like a crash.
void tryInput(std::string_view input);

// Each program has one file that includes this, and libFuzzer fixes the name.
// NOLINTNEXTLINE(readability-identifier-naming,misc-definitions-in-headers)
extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
    tryInput({reinterpret_cast<const char*>(data), size});
    return 0;
}

inline void require(bool holds, const char* what) {
    if (!holds) {
        std::fprintf(stderr, "It does not hold that %s.\n", what);
        std::abort();
    }
}
