#pragma once

#include "backends/backend.h"

namespace gatewalk::backends {

/// A new container, which is removed whatever happens.
std::vector<Outcome> runDocker(const Job& job);

/// Has the engine download `docker.image`. `onProgress` gets a line whenever a layer changes its state.
void pullImage(const policy::DockerSettings& settings, const std::function<void(const std::string&)>& onProgress,
               const std::atomic<bool>* cancelled);

} // namespace gatewalk::backends
