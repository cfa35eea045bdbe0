#include "backends/docker_engine.h"

#include "backends/backend.h"
#include "base/environment.h"
#include "base/files.h"
#include "base/strings.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <filesystem>

namespace gatewalk::backends {
namespace {

/// The version of the API that these requests were written for is 1.44.
constexpr int kMinorVersion = 44;

SortedJson jsonIn(const std::filesystem::path& file) {
    return files::isRegularFile(file) ? parseJson<SortedJson>(files::read(file)) : SortedJson();
}

/// The socket of the context that Docker's own client would use. Empty for the default context.
std::string socketOfContext() {
    std::filesystem::path folder = environment::variable("DOCKER_CONFIG");
    if (folder.empty())
        folder = environment::variable("HOME") + "/.docker";
    std::string name = environment::variable("DOCKER_CONTEXT");
    if (name.empty())
        name = textOf(jsonIn(folder / "config.json"), "currentContext");
    if (name.empty() || name == "default")
        return {};
    std::error_code ignored;
    for (const auto& entry : std::filesystem::directory_iterator(folder / "contexts/meta", ignored)) {
        const SortedJson context = jsonIn(entry.path() / "meta.json");
        if (textOf(context, "Name") != name)
            continue;
        const std::string host = textOf(memberOf(memberOf(context, "Endpoints"), "docker"), "Host");
        if (!host.starts_with("unix://"))
            throw BackendError(fmt::format(
                "Docker's context '{}' has no unix:// address. Set docker.socket to a local socket.", name));
        return std::string(*strings::after(host, "unix://"));
    }
    throw BackendError(fmt::format("Docker's context '{}' is not in {}", name, folder.string()));
}

std::string findSocket(const policy::DockerSettings& settings) {
    if (!settings.socket.empty())
        return settings.socket;
    for (const char* variable : {"DOCKER_HOST", "CONTAINER_HOST"}) {
        const std::string host = environment::variable(variable);
        if (host.starts_with("unix://"))
            return std::string(*strings::after(host, "unix://"));
        if (!host.empty())
            throw BackendError(
                fmt::format("{} is not a unix:// address. Set docker.socket to a local socket.", variable));
    }
    if (std::string socket = socketOfContext(); !socket.empty())
        return socket;
    std::vector<std::string> places{"/var/run/docker.sock", "/run/podman/podman.sock"};
    if (const std::string own = environment::variable("XDG_RUNTIME_DIR"); !own.empty())
        places.insert(places.begin(), {own + "/docker.sock", own + "/podman/podman.sock"});
    for (const std::string& place : places) {
        if (std::error_code ignored; std::filesystem::is_socket(place, ignored))
            return place;
    }
    throw BackendError("no socket of Docker or Podman was found. Start one, as with `systemctl --user start "
                       "podman.socket`, or set docker.socket.");
}

int minorVersion(const std::string& text, int otherwise) {
    return text.starts_with("1.") ? std::atoi(text.c_str() + 2) : otherwise;
}

} // namespace

DockerEngine::DockerEngine(const policy::DockerSettings& settings) : m_socket(findSocket(settings)) {
    const SortedJson version = require("ask the container engine for its version", {.url = "/version", .seconds = 20});
    const int newest = minorVersion(textOf(version, "ApiVersion"), kMinorVersion);
    const int oldest = minorVersion(textOf(version, "MinAPIVersion"), 0);
    m_prefix = fmt::format("/v1.{}", std::max(std::min(kMinorVersion, newest), oldest));
}

rpc::HttpResponse DockerEngine::send(rpc::HttpRequest request) const try {
    request.url = "http://localhost" + m_prefix + request.url;
    request.socket = m_socket;
    request.headers = {{"Content-Type", "application/json"}};
    return rpc::fetch(request);
} catch (const rpc::HttpError& error) {
    using Cause = rpc::HttpError::Cause;
    if (error.cause == Cause::TimedOut || error.cause == Cause::Cancelled)
        throw;
    if (error.cause == Cause::Unreachable)
        throw BackendError(fmt::format("no container engine answers at {}. Start it, check that you may use its "
                                       "socket, or set docker.socket.",
                                       m_socket));
    throw BackendError(fmt::format("the container engine at {} failed: {}", m_socket, error.what()));
}

SortedJson DockerEngine::require(std::string_view action, rpc::HttpRequest request) const try {
    const rpc::HttpResponse response = send(std::move(request));
    if (!response.isSuccess())
        throw BackendError(fmt::format("cannot {}: {}", action, complaintOf(response)));
    return parseJson<SortedJson>(response.body);
} catch (const rpc::HttpError& error) {
    throw BackendError(fmt::format("cannot {}: {}", action, error.what()));
}

} // namespace gatewalk::backends
