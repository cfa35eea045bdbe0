#pragma once

#include "base/ip_address.h"

#include <functional>
#include <vector>

namespace gatewalk::guards {

/// All that a guard may ask of the machine. Without a way to ask, it judges the text alone: no path is a link, and a
/// host's name passes unless it is `localhost`.
struct Surroundings {
    std::string home;
    /// Where a link points; nothing if the path is not one.
    std::function<std::optional<std::string>(const std::string& path)> readLink;
    /// The addresses of a name, of both families.
    std::function<std::vector<ip::Address>(const std::string& host)> lookUp;
};

/// For `check` and `replay`.
Surroundings onPaper();
/// The real files and the real resolver.
Surroundings thisMachine();

} // namespace gatewalk::guards
