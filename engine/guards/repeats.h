#pragma once

// The `repeat` gate, which stops a model that goes in circles.

#include "base/json.h"
#include "policy/block.h"

#include <map>

namespace gatewalk::guards {

/// Its counts are for one turn: a user's message and all the steps that answer it.
class RepeatGuard {
public:
    /// Counts a fetch or a search, and refuses the third for the same thing.
    std::optional<policy::Block> countLookup(std::string_view tool, const Json& arguments);
    /// Counts a refusal at the workspace's boundary. From the third for one target on, it becomes one of this gate.
    void countRefusal(policy::Block& block);

private:
    std::map<std::pair<std::string, std::string>, int> m_lookups;
    std::map<std::string, int> m_refusals;
};

} // namespace gatewalk::guards
