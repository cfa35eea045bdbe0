#include "policy/block.h"

#include <fmt/core.h>

namespace gatewalk::policy {

std::vector<Gate> allGates() {
    std::vector<Gate> gates;
    for (int gate = 0; gate <= static_cast<int>(Gate::Depth); ++gate)
        gates.push_back(static_cast<Gate>(gate));
    return gates;
}

std::string_view gateId(Gate gate) {
    constexpr std::string_view kIds[] = {"syntax", "import", "value",  "builtin", "dunder", "tool-name",
                                         "schema", "shell",  "path",   "network", "repeat", "operations",
                                         "loop",   "time",   "memory", "depth"};
    return kIds[static_cast<size_t>(gate)];
}

std::string Origin::describe() const {
    switch (kind) {
    case Kind::Profile: return fmt::format("the {} profile", where);
    case Kind::Recording: return where.empty() ? "the recording" : fmt::format("the recording {}", where);
    case Kind::Host: return where.empty() ? "the host program" : where;
    default: return line ? fmt::format("{}:{}", where, line) : where;
    }
}

std::string Fix::describe() const {
    switch (action) {
    case Action::Add: return fmt::format("add \"{}\" to {}", value, key);
    case Action::Remove: return fmt::format("remove \"{}\" from {}", value, key);
    default: return fmt::format("set {} = {}", key, value);
    }
}

} // namespace gatewalk::policy
