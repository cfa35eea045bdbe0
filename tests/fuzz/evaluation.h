#pragma once

#include "interpreter/interpreter.h"

/// Small enough that an input takes milliseconds.
inline gatewalk::policy::Policy withSmallLimits(gatewalk::policy::Policy policy) {
    policy.limits = {.operations = 2000, .whileIterations = 200, .seconds = 0.3, .memoryMb = 16, .depth = 60};
    return policy;
}

/// Runs the code twice, since a step meets what the one before it left, and then looks at the variables.
inline void evaluate(std::string_view code, gatewalk::policy::Profile profile) {
    gatewalk::policy::Policy policy;
    policy.profile = profile;
    policy.host.python.clear();
    for (const char* module : {"abc", "contextlib", "io", "numbers"})
        policy.imports.allow.push_back({module});
    gatewalk::interpreter::Interpreter interpreter({withSmallLimits(policy)});
    if (interpreter.run({"fuzz.py", std::string(code)}, {.skipsWaiting = true}).operations > 0)
        interpreter.run({"fuzz.py", std::string(code)}, {.skipsWaiting = true, .wantsRepr = true});
    interpreter.variables();
}
