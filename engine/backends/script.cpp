#include "backends/script.h"

#include "backends/exchange.h"
#include "jail/jail.h"

#include <fmt/core.h>

#include <poll.h>
#include <unistd.h>

namespace gatewalk::backends {
namespace {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

/// For the header and for loading Sage, which are not the code's doing.
constexpr double kStartSeconds = 120;
constexpr int kOldestMinorVersion = 8;

/// False if there is nothing to read just now.
bool readSome(Descriptor& source, MarkedStream& stream) {
    char chunk[65536];
    const ssize_t count = source.isOpen() ? read(source.get(), chunk, sizeof chunk) : 0;
    if (count > 0)
        stream.append({chunk, static_cast<size_t>(count)});
    else if (count == 0)
        source.close();
    return count > 0;
}

Ending endingOf(const jail::ExitStatus& status) {
    return {status.signal == 0 ? End::Exited : End::Killed, status.code, "the process " + status.describe()};
}

Ending supervise(jail::Process& process, Exchange& exchange, const Job& job) {
    std::string input = exchange.request() + '\n';
    size_t reports = 0;
    for (Clock::time_point stepStart = Clock::now();;) {
        if (!input.empty())
            input.erase(0, writeSome(process.input().get(), input).value_or(input.size()));
        if (input.empty() && reports > 0)
            process.input().close();
        pollfd awaited[] = {{process.output().get(), POLLIN, 0},
                            {process.errors().get(), POLLIN, 0},
                            {input.empty() ? -1 : process.input().get(), POLLOUT, 0}};
        poll(awaited, std::size(awaited), process.output().isOpen() ? 20 : 1);
        readSome(process.output(), exchange.output());
        readSome(process.errors(), exchange.errors());

        if (const size_t now = exchange.output().reports().size(); now != reports) {
            if (std::exchange(reports, now) == 0)
                input = exchange.judgeImports();
            stepStart = Clock::now();
        }
        if (const std::optional<jail::ExitStatus> status = process.wait(0ms))
            return endingOf(*status);
        if (job.cancel && *job.cancel)
            return {End::Cancelled};
        const double seconds = std::chrono::duration<double>(Clock::now() - stepStart).count();
        if (reports == 0 && seconds > kStartSeconds)
            throw BackendError(fmt::format("Python had not got past the header after {} s", kStartSeconds));
        if (reports > 0 && job.policy.limits.seconds > 0 && seconds > job.policy.limits.seconds)
            return timeoutEnding(job.policy, "limits.seconds");
    }
}

std::vector<Outcome> runJailed(const Job& job, std::string_view name, const policy::ScriptSettings& settings) {
    const jail::Python& python = settings.python.empty()
                                     ? jail::findPython(job.policy.host.python)
                                     : jail::findPython(settings.python, fmt::format("{}.python", name));
    if (std::atoi(python.version.c_str() + 2) < kOldestMinorVersion)
        throw BackendError(fmt::format("{} is Python {}, and the {} back end needs 3.{} or later", python.executable,
                                       python.version, name, kOldestMinorVersion));
    Exchange exchange(job,
                      {.backend = name, .header = settings.header, .isSage = name == "sage", .checksImports = true});
    jail::Process process(jail::confinePython(job.policy.host, python, {"-u", "-c", kDriver}));
    Ending ending = supervise(process, exchange, job);
    ending.exitStatus = process.kill().code;
    // Without the jail, a writer that has left the process group can go on for ever.
    for (int reads = 0; reads < 64; ++reads) {
        readSome(process.output(), exchange.output());
        readSome(process.errors(), exchange.errors());
    }
    return exchange.finish(ending);
}

} // namespace

std::vector<Outcome> runScript(const Job& job) {
    return runJailed(job, "script", job.policy.script);
}

std::vector<Outcome> runSage(const Job& job) {
    return runJailed(job, "sage", job.policy.sage);
}

} // namespace gatewalk::backends
