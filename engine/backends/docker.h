#pragma once

#include "backends/backend.h"

namespace gatewalk::backends {

/// A new container, which is removed whatever happens.
std::vector<Outcome> runDocker(const Job& job);

using PullProgress = std::function<void(const std::string& line)>;

/// Has the engine download `docker.image`. `onProgress` gets a line whenever a layer changes its state.
void pullImage(const policy::DockerSettings& settings, const PullProgress& onProgress,
               const std::atomic<bool>* cancelled);

/// Runs the job. If its image is missing, that is pulled when `mayPull` agrees, and otherwise the `BackendError` ends
/// with `advice`.
std::vector<Outcome> runOrPull(const Backend& backend, const Job& job, const std::function<bool()>& mayPull,
                               std::string_view advice, const PullProgress& onProgress);

} // namespace gatewalk::backends
