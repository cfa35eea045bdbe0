#pragma once

#include "backends/replies.h"
#include "policy/policy.h"

namespace gatewalk::backends {

/// A connection to the Engine API of Docker or Podman. Throws `BackendError`.
class DockerEngine {
public:
    explicit DockerEngine(const policy::DockerSettings& settings);

    /// The request's URL is only a path. `HttpError` passes through for a timeout or a cancellation.
    rpc::HttpResponse send(rpc::HttpRequest request) const;
    /// The JSON of a reply that must succeed. `action` completes "cannot ...".
    SortedJson require(std::string_view action, rpc::HttpRequest request) const;

private:
    std::string m_socket;
    std::string m_prefix;
};

} // namespace gatewalk::backends
