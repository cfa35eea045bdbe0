#pragma once

// What tools return, learnt from the results that logs show.

#include "base/json.h"
#include "replay/replay.h"

namespace gatewalk::findings {

struct SeenTool {
    /// From the first log that describes the tool.
    transcript::ToolDefinition definition;
    /// A JSON Schema for each result, as JSON.
    std::set<std::string> schemas;

    /// A schema that all the results fit, as JSON; empty if there was no result.
    std::string commonSchema() const;
};

using SeenTools = std::map<std::string, SeenTool>;

SeenTools toolsSeenIn(const transcript::Run& run, const replay::ReplayedRun& replayed);
void merge(SeenTools& all, SeenTools more);

} // namespace gatewalk::findings
