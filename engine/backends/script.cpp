#include "backends/script.h"

#include "backends/exchange.h"
#include "jail/jail.h"
#include "workspace/layout.h"

#include <fmt/core.h>

#include <poll.h>

namespace gatewalk::backends {
namespace {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

/// For the header and for loading Sage, which are not the code's doing.
constexpr double kStartSeconds = 120;
constexpr int kOldestMinorVersion = 8;

void collect(jail::Process& process, Exchange& exchange) {
    exchange.output().append(readArrived(process.output()));
    exchange.errors().append(readArrived(process.errors()));
}

ProcessEnding endingOf(const jail::ExitStatus& status) {
    return {status.signal == 0 ? End::Exited : End::Killed, status.code, "the process " + status.describe()};
}

ProcessEnding supervise(jail::Process& process, Exchange& exchange, const Job& job) {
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
        collect(process, exchange);

        if (const size_t now = exchange.output().reports().size(); now != reports) {
            if (std::exchange(reports, now) == 0)
                input = exchange.judgeImports();
            stepStart = Clock::now();
        }
        if (const std::optional<jail::ExitStatus> status = process.wait(0ms))
            return endingOf(*status);
        if (job.cancelled && *job.cancelled)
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
    const workspace::Layout layout(job.policy);
    const jail::Grants grants{layout.read, layout.write, layout.isGranted ? layout.root : ""};
    jail::Process process(jail::confinePython(job.policy.host, python, {"-u", "-c", kDriver}, grants));
    ProcessEnding ending = supervise(process, exchange, job);
    ending.exitStatus = process.kill().code;
    collect(process, exchange);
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
