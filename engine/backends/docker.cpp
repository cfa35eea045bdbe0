#include "backends/docker.h"

#include "backends/docker_engine.h"
#include "backends/exchange.h"
#include "backends/removal.h"
#include "base/random.h"
#include "base/strings.h"
#include "base/uri.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <cmath>
#include <set>

namespace gatewalk::backends {
namespace {

using Clock = std::chrono::steady_clock;

/// Linux takes 128 kB in one variable, and usually 2 MB in all.
constexpr size_t kVariableBytes = 100'000;
constexpr size_t kMaxRequestBytes = 1'500'000;
/// The engine keeps all output on its disk.
constexpr size_t kMaxLogMegabytes = 16;
constexpr int kKilledStatus = 137;

SortedJson describeContainer(const policy::DockerSettings& settings, const std::string& request) {
    if (request.size() > kMaxRequestBytes)
        throw BackendError("the code and its data come to more than 1.5 MB, which a container cannot be given");
    // Any user of the machine can read a command line, but not an environment.
    SortedJson environment = SortedJson::array({"PYTHONUTF8=1", "MPLBACKEND=Agg"});
    for (size_t at = 0; at < request.size(); at += kVariableBytes)
        environment.push_back(
            fmt::format("GATEWALK_JOB_{}={}", at / kVariableBytes, request.substr(at, kVariableBytes)));
    const uint64_t memory = std::min(settings.memoryMb, uint64_t{1} << 40U) << 20U;
    SortedJson host{{"Memory", memory},
                    {"MemorySwap", memory},
                    {"PidsLimit", settings.processes == 0 ? -1 : static_cast<int64_t>(settings.processes)},
                    {"NetworkMode", settings.network ? "bridge" : "none"},
                    {"CapDrop", SortedJson::array({"ALL"})},
                    {"CapAdd", SortedJson::array({"CHOWN", "DAC_OVERRIDE", "FOWNER"})},
                    {"SecurityOpt", SortedJson::array({"no-new-privileges"})},
                    {"LogConfig", {{"Type", "json-file"}}}};
    if (settings.cpus > 0) {
        constexpr int kPeriod = 100'000;
        host["CpuPeriod"] = kPeriod;
        host["CpuQuota"] = std::llround(std::clamp(settings.cpus, 0.01, 1e4) * kPeriod);
    }
    return {{"Image", settings.image},
            {"Entrypoint", SortedJson::array({"python3", "-u", "-c"})},
            {"Cmd", SortedJson::array({kDriver})},
            {"Env", environment},
            {"WorkingDir", "/tmp"},
            {"Labels", {{"gatewalk", "run"}}},
            {"Tty", false},
            {"HostConfig", host}};
}

/// Undoes the framing of a container's log: the stream, three zeros, the length in four bytes, and the bytes.
void splitLog(std::string_view log, Exchange& exchange) {
    constexpr size_t kHeaderBytes = 8;
    while (log.size() >= kHeaderBytes) {
        size_t length = 0;
        for (const char byte : log.substr(4, 4))
            length = length << 8U | static_cast<unsigned char>(byte);
        const std::string_view payload = log.substr(kHeaderBytes, length);
        (log[0] <= 1 ? exchange.output() : exchange.errors()).append(payload);
        log.remove_prefix(kHeaderBytes + payload.size());
    }
}

class Container {
public:
    explicit Container(const Job& job) : m_job(job), m_settings(job.policy.docker), m_engine(m_settings) {}

    /// The request is never cancelled, since the engine could then finish creating the container after our removal.
    void create(const std::string& request) {
        const std::string body = dumpAsciiJson(describeContainer(m_settings, request));
        const rpc::HttpResponse reply =
            m_engine.send({.method = "POST", .url = "/containers/create?name=" + m_name, .body = body, .seconds = 300});
        if (reply.status == 404)
            throw MissingImage(fmt::format("the container engine does not have the image {}", m_settings.image));
        if (!reply.isSuccess())
            throw BackendError("cannot create a container: " + complaintOf(reply));
        // An engine drops a limit that the kernel lacks, with at most a warning.
        const SortedJson created = parseJson<SortedJson>(reply.body);
        for (const SortedJson& item : itemsOf(created, "Warnings")) {
            const std::string warning = item.is_string() ? item : "";
            if (strings::contains(warning, "does not support") && !strings::contains(warning, "swap"))
                throw BackendError(fmt::format("the container engine cannot apply a limit: {} Set it to 0 under "
                                               "[docker] to do without.",
                                               warning));
        }
        if (m_settings.memoryMb != 0 && integerOf(memberOf(inspect(), "HostConfig"), "Memory") == 0)
            throw BackendError(
                "the container engine cannot limit memory here. Set docker.memory_mb = 0 to do without.");
    }

    ProcessEnding run() {
        if (m_job.cancelled && *m_job.cancelled)
            return {End::Cancelled};
        m_engine.require(fmt::format("start python3 in {}", m_settings.image),
                         {.method = "POST", .url = path("/start")});
        m_start = Clock::now();
        ProcessEnding stopped;
        try {
            if (!floods())
                return endingOf(waitForExit(secondsLeft(), m_job.cancelled));
            stopped = {End::TooMuchOutput, {}, fmt::format("the code printed more than {} MB", kMaxLogMegabytes)};
        } catch (const rpc::HttpError& error) {
            stopped = error.cause == rpc::HttpError::Cause::Cancelled ? ProcessEnding{End::Cancelled}
                                                                      : timeoutEnding(m_job.policy, "docker.seconds");
        }
        m_engine.send({.method = "POST", .url = path("/kill")});
        stopped.exitStatus = waitForExit(60, nullptr);
        return stopped;
    }

    /// Reads up to twice the limit, as a container that floods its log goes on for a moment after that is noticed.
    std::string log() const {
        rpc::HttpResponse reply =
            m_engine.send({.url = path("/logs?stdout=1&stderr=1"), .maxBytes = 2 * (kMaxLogMegabytes << 20U)});
        if (!reply.isSuccess())
            throw BackendError("cannot read the container's output: " + complaintOf(reply));
        return std::move(reply.body);
    }

    /// Removes the container. Returns why that failed, or an empty string.
    std::string remove() const try {
        const rpc::HttpResponse reply = m_engine.send({.method = "DELETE", .url = path("?force=true&v=true")});
        return reply.isSuccess() || reply.status == 404 ? "" : notRemoved(complaintOf(reply));
    } catch (const std::runtime_error& error) {
        return notRemoved(error.what());
    }

private:
    std::string path(std::string_view rest) const { return fmt::format("/containers/{}{}", m_name, rest); }
    SortedJson inspect() const { return m_engine.require("inspect the container", {.url = path("/json")}); }
    std::string notRemoved(std::string_view cause) const {
        return fmt::format("the container {} could not be removed: {}", m_name, cause);
    }

    double secondsLeft() const {
        const double left = m_settings.seconds - std::chrono::duration<double>(Clock::now() - m_start).count();
        return m_settings.seconds > 0 ? std::max(left, 0.05) : 0;
    }

    /// Follows the log only to measure it. Engines can drop the end of a log that is followed.
    bool floods() const {
        size_t bytes = 0;
        const auto count = [&](std::string_view piece) { return (bytes += piece.size()) <= kMaxLogMegabytes << 20U; };
        return m_engine
            .send({.url = path("/logs?stdout=1&stderr=1&follow=1"),
                   .seconds = secondsLeft(),
                   .onBody = count,
                   .cancelled = m_job.cancelled})
            .isCut;
    }

    int waitForExit(double seconds, const std::atomic<bool>* cancelled) const {
        const rpc::HttpResponse reply =
            m_engine.send({.method = "POST", .url = path("/wait"), .seconds = seconds, .cancelled = cancelled});
        const SortedJson exit = parseJson<SortedJson>(reply.body);
        const std::string failure = reply.isSuccess() ? textOf(memberOf(exit, "Error"), "Message") : complaintOf(reply);
        if (!failure.empty())
            throw BackendError("cannot wait for the container: " + failure);
        return static_cast<int>(integerOf(exit, "StatusCode"));
    }

    ProcessEnding endingOf(int status) const {
        if (status != kKilledStatus)
            return {End::Exited, status};
        if (m_settings.memoryMb == 0)
            return {End::Killed, status, "the container was killed"};
        // Some engines leave the flag unset after a real kill.
        const bool isCertain = memberOf(memberOf(inspect(), "State"), "OOMKilled") == true;
        return {End::OutOfMemory, status,
                fmt::format("the container was killed, {}out of memory at its limit of {} MB",
                            isCertain ? "" : "most likely ", m_settings.memoryMb),
                "docker.memory_mb"};
    }

    const Job& m_job;
    const policy::DockerSettings& m_settings;
    DockerEngine m_engine;
    std::string m_name = "gatewalk-" + randomHex();
    Clock::time_point m_start;
};

} // namespace

std::vector<Outcome> runDocker(const Job& job) {
    const double seconds = job.policy.docker.seconds;
    Exchange exchange(job, {.backend = "docker", .lifetime = seconds > 0 ? seconds + 30 : 0});
    Container container(job);
    const auto run = [&] {
        container.create(exchange.request());
        const ProcessEnding ending = container.run();
        splitLog(container.log(), exchange);
        return exchange.finish(ending);
    };
    return runThenRemove(run, [&] { return container.remove(); });
}

void pullImage(const policy::DockerSettings& settings, const PullProgress& onProgress,
               const std::atomic<bool>* cancelled) {
    // Without a tag, the engine would pull them all.
    const bool hasTag = strings::contains(strings::lastPart(settings.image, "/"), ":");
    const std::string action = "pull " + settings.image;
    std::string pending;
    std::set<std::string> said;
    const auto follow = [&](std::string_view piece) {
        pending += piece;
        for (size_t end = 0; (end = pending.find('\n')) != std::string::npos; pending.erase(0, end + 1)) {
            const SortedJson event = parseJson<SortedJson>(pending.substr(0, end));
            if (const std::string error = textOf(event, "error"); !error.empty())
                throw BackendError(fmt::format("cannot {}: {}", action, error));
            const std::string line(strings::trim(textOf(event, "id") + ' ' + textOf(event, "status")));
            if (!line.empty() && said.insert(line).second)
                onProgress(line);
        }
        return true;
    };
    DockerEngine(settings).require(
        action, {.method = "POST",
                 .url = "/images/create?fromImage=" + uri::encodeComponent(settings.image + (hasTag ? "" : ":latest")),
                 .seconds = 0,
                 .onBody = follow,
                 .cancelled = cancelled});
    follow("\n");
}

std::vector<Outcome> runOrPull(const Backend& backend, const Job& job, const std::function<bool()>& mayPull,
                               std::string_view advice, const PullProgress& onProgress) {
    try {
        return backend.run(job);
    } catch (const MissingImage& missing) {
        if (!mayPull())
            throw BackendError(fmt::format("{}; {}", missing.what(), advice));
    }
    pullImage(job.policy.docker, onProgress, job.cancelled);
    return backend.run(job);
}

} // namespace gatewalk::backends
