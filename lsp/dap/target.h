#pragma once

// What a launch debugs: a script, or one run of a transcript.

#include "debug/program.h"
#include "policy/policy_file.h"
#include "tools/registry.h"

namespace gatewalk::dap {

struct LaunchOptions {
    std::string program;
    policy::PolicyFlags flags;
    int run = 1;
    /// The steps before it run without stopping.
    int step = 1;
    /// The workspace of a script's tools, unless the policy names one. Empty for the script's folder.
    std::string folder;
};

struct Target {
    /// As the client spelt it, made absolute.
    std::string path;
    /// Its steps are then texts of their own, not parts of the file.
    bool isTranscript = false;
    /// The live tools of a script, which `program` calls in its first run.
    std::unique_ptr<tools::Registry> tools;
    debug::Program program;
    int firstStep = 1;
    std::vector<std::string> warnings;
};

/// Reads the file, and replays it if it is a transcript. Throws an exception that names the file and the cause.
Target loadTarget(const LaunchOptions& options);

} // namespace gatewalk::dap
