#pragma once

#include "backends/backend.h"

namespace gatewalk::backends {

/// The engine does not have `docker.image`. Whoever asked can offer `pullImage`, and then run again.
class MissingImage : public BackendError {
public:
    using BackendError::BackendError;
};

/// A new container, which is removed whatever happens.
std::vector<Outcome> runDocker(const Job& job);

/// Has the engine download `docker.image`. `onProgress` gets a line whenever a layer changes its state.
void pullImage(const policy::DockerSettings& settings, const std::function<void(const std::string&)>& onProgress,
               const std::atomic<bool>* cancelled);

} // namespace gatewalk::backends
