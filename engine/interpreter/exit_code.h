#pragma once

#include "interpreter/step_result.h"

namespace gatewalk::interpreter {

/// How a program ends whose last step ended with `status`, on the command line and under the debug adapter.
constexpr int exitCodeOf(Status status) {
    switch (status) {
    case Status::Error: return 1;
    case Status::Blocked: return 3;
    default: return 0;
    }
}

} // namespace gatewalk::interpreter
