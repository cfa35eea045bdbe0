#include "backends/removal.h"

#include <fmt/core.h>

namespace gatewalk::backends {

std::vector<Outcome> runThenRemove(const std::function<std::vector<Outcome>()>& run,
                                   const std::function<std::string()>& remove) {
    std::vector<Outcome> outcomes;
    try {
        outcomes = run();
    } catch (const MissingImage&) {
        // Without an image no container was made, so there is nothing to remove.
        throw;
    } catch (const std::exception& error) {
        const std::string problem = remove();
        throw BackendError(problem.empty() ? error.what() : fmt::format("{}\n{}", error.what(), problem));
    }
    if (const std::string problem = remove(); !problem.empty() && !outcomes.empty())
        outcomes.back().errors += fmt::format("gatewalk: {}\n", problem);
    return outcomes;
}

} // namespace gatewalk::backends
