#pragma once

#include "jail/bounded_output.h"
#include "jail/process.h"

#include <atomic>

namespace gatewalk::jail {

struct RunOptions {
    std::string_view input;
    /// 0 lifts the limit.
    double seconds = 0;
    /// Any thread, or a signal handler, may set it.
    const std::atomic<bool>* cancel = nullptr;
    /// Kept of the output, and again of the errors; 0 keeps everything.
    size_t maxBytes = size_t{1} << 20U;
    bool mergesErrors = false;
    /// If not 0, the child has a descriptor 3, and this much of what it writes there is kept.
    size_t maxReportBytes = 0;
};

struct RunResult {
    enum class End : uint8_t { Exited, TimedOut, Cancelled };

    End end = End::Exited;
    ExitStatus status;
    BoundedOutput output;
    BoundedOutput errors;
    BoundedOutput report;

    bool succeeded() const { return end == End::Exited && status.code == 0; }
};

/// Runs a command to its end, after which nothing is left of its process group. Throws `StartError`.
RunResult run(const Command& command, const RunOptions& options = {});

} // namespace gatewalk::jail
