#pragma once

// Findings as JSON, for the command line, `serve` and the Python package.

#include "base/json.h"
#include "findings/run_diff.h"
#include "findings/triage/triage.h"
#include "findings/why/why.h"

namespace gatewalk::findings {

Json toJson(const Contribution& contribution);
Json toJson(const RunPair& pair);
Json toJson(const GradedRun& run);

/// `failedRuns` are those of the whole batch.
Json toJson(const Finding& finding, size_t failedRuns);
/// Reads back what `toJson` wrote for a finding. Nothing for any other row.
std::optional<Finding> findingFrom(const Data& row);

} // namespace gatewalk::findings
