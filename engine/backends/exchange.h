#pragma once

// The engine's side of resources/backends/driver.py, which every back end runs. The code shares a process with the
// driver and could forge its reports, so they are read as untrusted.

#include "backends/backend.h"
#include "backends/marked_stream.h"

namespace gatewalk::backends {

extern const char* const kDriver;

struct DriverOptions {
    std::string_view backend;
    std::string header;
    bool isSage = false;
    /// The driver waits for `judgeImports` before it runs a step.
    bool checksImports = false;
    bool mergesErrors = false;
    /// The seconds after which the driver ends by itself; 0 for never.
    double lifetime = 0;
};

/// How the driver's process ended.
struct ProcessEnding {
    End end = End::Exited;
    std::optional<int> exitStatus;
    /// Needed unless it exited or was cancelled.
    std::string message;
    /// The policy key of the limit that it reached.
    std::string_view limit;
};

/// `key` is the setting that gave the time.
ProcessEnding timeoutEnding(const policy::Policy& policy, std::string_view key);

class Exchange {
public:
    Exchange(const Job& job, DriverOptions options);

    /// The job for the driver, as one line of ASCII.
    std::string request() const;
    MarkedStream& output() { return m_output; }
    MarkedStream& errors() { return m_errors; }

    /// After the first report: the line that tells the driver which steps to leave out.
    std::string judgeImports();
    /// Throws `BackendError` if the driver never got as far as the steps.
    std::vector<Outcome> finish(const ProcessEnding& ending);

private:
    void requireStart(const ProcessEnding& ending) const;
    interpreter::Location lineOf(size_t step, int64_t line) const;
    void readReport(Outcome& outcome, const std::string& report) const;
    void applyEnding(Outcome& outcome, const ProcessEnding& ending) const;

    const Job& m_job;
    DriverOptions m_options;
    std::string m_mark;
    MarkedStream m_output;
    MarkedStream m_errors;
    std::vector<std::shared_ptr<const syntax::Source>> m_sources;
    /// For each step.
    std::vector<std::vector<interpreter::LocatedBlock>> m_refusals;
};

} // namespace gatewalk::backends
