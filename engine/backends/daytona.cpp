#include "backends/daytona.h"

#include "backends/exchange.h"
#include "backends/removal.h"
#include "backends/replies.h"
#include "base/environment.h"
#include "base/random.h"
#include "base/strings.h"
#include "base/uri.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <cmath>
#include <thread>

namespace gatewalk::backends {
namespace {

using namespace std::chrono_literals;

constexpr auto kStartTime = 3min;
constexpr std::chrono::milliseconds kLongestPause = 5s;
constexpr size_t kMaxReplyMegabytes = 32;

std::string variable(const char* name, std::string_view otherwise = {}) {
    return std::string(strings::trim(environment::variable(name, otherwise)));
}

bool mayPass(const rpc::HttpResponse& reply) {
    if (reply.status == 429)
        return textOf(parseJson<SortedJson>(reply.body), "code") != "LIMIT_EXCEEDED";
    return reply.status >= 500 && reply.status != 501;
}

class Sandbox {
public:
    explicit Sandbox(const Job& job) : m_job(job), m_seconds(std::ceil(std::min(job.policy.limits.seconds, 1e6))) {
        if (m_key.empty())
            throw BackendError("the daytona back end needs a key in DAYTONA_API_KEY");
    }

    /// The request is never cancelled, since the service could then finish creating the sandbox after our deletion.
    void create() {
        // If this process is killed, the service stops the idle sandbox, and deletes it on stopping.
        SortedJson wanted{{"name", m_name},
                          {"labels", {{"code-toolbox-language", "python"}, {"gatewalk", "run"}}},
                          {"networkBlockAll", true},
                          {"autoStopInterval", 15 + static_cast<int>(m_seconds) / 60},
                          {"autoDeleteInterval", 0}};
        if (const std::string target = variable("DAYTONA_TARGET"); !target.empty())
            wanted["target"] = target;
        m_mayExist = true;
        const rpc::HttpResponse reply =
            send({.method = "POST", .url = m_api + "/sandbox", .body = dumpAsciiJson(wanted), .seconds = 120});
        m_mayExist = reply.status / 100 != 4;
        m_state = resultOf("create a sandbox", reply);
        m_id = uri::encodeComponent(textOf(m_state, "id"));
        if (m_id.empty())
            throw BackendError("Daytona's reply names no sandbox");
    }

    ProcessEnding run(Exchange& exchange) try {
        awaitStart();
        // ASCII in JSON's quotes is a Python string too.
        const std::string program =
            fmt::format("import os\nos.environ['GATEWALK_JOB_0'] = {}\nexec({}, {{'__name__': '__main__'}})\n",
                        dumpAsciiJson(SortedJson(exchange.request())), dumpAsciiJson(SortedJson(kDriver)));
        const SortedJson body{{"code", program}, {"language", "python"}, {"timeout", static_cast<int>(m_seconds)}};
        const rpc::HttpResponse reply = send({.method = "POST",
                                              .url = fmt::format("{}/{}/process/code-run", toolbox(), m_id),
                                              .body = dumpAsciiJson(body),
                                              .seconds = m_seconds > 0 ? m_seconds + 30 : 0,
                                              .maxBytes = kMaxReplyMegabytes << 20U,
                                              .cancelled = m_job.cancelled});
        if (reply.status == 408)
            return timeoutEnding(m_job.policy, "limits.seconds");
        if (reply.isCut)
            return {End::TooMuchOutput, {}, fmt::format("the code printed more than {} MB", kMaxReplyMegabytes)};
        if (reply.status == 502 || reply.status == 504)
            throw BackendError(fmt::format("Daytona's gateway lost the answer ({}). The code may have run, so it was "
                                           "not sent again",
                                           complaintOf(reply)));
        const SortedJson result = resultOf("run the code", reply);
        exchange.output().append(textOf(result, "result"));
        const auto status = static_cast<int>(integerOf(result, "exitCode"));
        return {status < 0 ? End::Killed : End::Exited, status, "the process was killed"};
    } catch (const rpc::HttpError&) {
        return {End::Cancelled};
    }

    /// Deletes the sandbox. Returns why that failed, or an empty string.
    std::string remove() const {
        std::string cause;
        // A sandbox cannot be deleted while its state is changing.
        for (int attempt = 0; m_mayExist && attempt < 5; ++attempt) {
            std::this_thread::sleep_for(attempt * 500ms);
            try {
                const rpc::HttpResponse reply = send(
                    {.method = "DELETE", .url = m_api + "/sandbox/" + (m_id.empty() ? m_name : m_id), .seconds = 20});
                if (reply.isSuccess() || reply.status == 404)
                    return {};
                cause = complaintOf(reply);
            } catch (const BackendError& error) {
                cause = error.what();
                break;
            }
        }
        return m_mayExist ? fmt::format("the sandbox {} may not have been deleted: {}", m_name, cause) : "";
    }

private:
    /// `HttpError` passes through for a cancellation.
    rpc::HttpResponse send(rpc::HttpRequest request) const try {
        request.headers = {{"Authorization", "Bearer " + m_key}, {"Content-Type", "application/json"}};
        rpc::HttpResponse reply = rpc::fetch(request);
        // A complaint may quote the key.
        if (!reply.isSuccess())
            reply.body = strings::replaceAll(reply.body, m_key, "[key]");
        return reply;
    } catch (const rpc::HttpError& error) {
        if (error.cause == rpc::HttpError::Cause::Cancelled)
            throw;
        if (m_id.empty() && error.cause != rpc::HttpError::Cause::TimedOut &&
            error.cause != rpc::HttpError::Cause::Broken)
            m_mayExist = false;
        throw BackendError(fmt::format("Daytona did not answer: {}", error.what()));
    }

    static SortedJson resultOf(std::string_view action, const rpc::HttpResponse& reply) {
        if (!reply.isSuccess())
            throw BackendError(fmt::format("Daytona refused to {}: {}{}", action, complaintOf(reply),
                                           reply.status == 401 ? ". Check DAYTONA_API_KEY." : ""));
        return parseJson<SortedJson>(reply.body);
    }

    /// A question has no effect, so it is asked again after a failure that may pass, by the rule of Daytona's own SDKs.
    SortedJson ask(std::string_view about) const {
        for (auto pause = 200ms;; pause = std::min(2 * pause, kLongestPause)) {
            const auto next = std::chrono::steady_clock::now() + pause;
            rpc::HttpResponse reply{.status = 502};
            try {
                reply = send({.url = fmt::format("{}/sandbox/{}{}", m_api, m_id, about), .cancelled = m_job.cancelled});
            } catch (const BackendError&) {
                if (next > m_startDeadline)
                    throw;
            }
            if (!mayPass(reply) || next > m_startDeadline)
                return resultOf("describe the sandbox", reply);
            while (std::chrono::steady_clock::now() < next && !(m_job.cancelled && *m_job.cancelled))
                std::this_thread::sleep_for(50ms);
        }
    }

    void awaitStart() {
        m_startDeadline = std::chrono::steady_clock::now() + kStartTime;
        for (std::string state; (state = textOf(m_state, "state")) != "started"; m_state = ask("")) {
            if (strings::isAmong(state, "error build_failed destroying destroyed") ||
                std::chrono::steady_clock::now() > m_startDeadline)
                throw BackendError(fmt::format("the sandbox did not start; its state is '{}'. {}", state,
                                               textOf(m_state, "errorReason")));
            std::this_thread::sleep_for(200ms);
        }
    }

    std::string toolbox() const {
        std::string url = textOf(m_state, "toolboxProxyUrl");
        if (url.empty())
            url = textOf(ask("/toolbox-proxy-url"), "url");
        if (m_api.starts_with("https:") && !url.starts_with("https:"))
            throw BackendError(fmt::format("Daytona named '{}' for running code, which would expose the key", url));
        return std::string(strings::trimEnd(url, "/"));
    }

    const Job& m_job;
    double m_seconds;
    std::string m_key = variable("DAYTONA_API_KEY");
    std::string m_api{strings::trimEnd(variable("DAYTONA_API_URL", "https://app.daytona.io/api"), "/")};
    std::string m_name = "gatewalk-" + randomHex();
    std::string m_id;
    SortedJson m_state;
    std::chrono::steady_clock::time_point m_startDeadline;
    mutable bool m_mayExist = false;
};

} // namespace

std::vector<Outcome> runDaytona(const Job& job) {
    Exchange exchange(job, {.backend = "daytona", .mergesErrors = true});
    Sandbox sandbox(job);
    const auto run = [&] {
        sandbox.create();
        return exchange.finish(sandbox.run(exchange));
    };
    return runThenRemove(run, [&] { return sandbox.remove(); });
}

} // namespace gatewalk::backends
