#pragma once

// What a launch debugs: a script, or one run of a transcript.

#include "debug/program.h"
#include "policy/policy_file.h"

namespace gatewalk::dap {

struct LaunchOptions {
    std::string program;
    policy::PolicyFlags flags;
    int run = 1;
    /// The steps before it run without stopping.
    int step = 1;
};

struct Target {
    /// As the client spelt it, made absolute.
    std::string path;
    /// Its steps are then texts of their own, not parts of the file.
    bool isTranscript = false;
    debug::Program program;
    int firstStep = 1;
    std::vector<std::string> warnings;
};

/// Reads the file, and replays it if it is a transcript. Throws an exception that names the file and the cause.
Target loadTarget(const LaunchOptions& options);

} // namespace gatewalk::dap
