#pragma once

#include "transcript/replay/divergence.h"

namespace gatewalk::cli {

/// All that is said about one run.
struct RunReport {
    std::string file;
    transcript::Run run;
    transcript::ReplayedRun replayed;
    std::optional<transcript::ProfileDifference> python;
};

/// One line of JSON for each step.
std::vector<std::string> jsonRows(const RunReport& report);

/// What `--compare` found.
void printDifference(const std::optional<transcript::ProfileDifference>& difference);

/// `view` says which policy was used. Unless `inFull`, only a run with a difference is shown, and only that of it.
void printRun(const RunReport& report, std::string_view view, bool inFull);

} // namespace gatewalk::cli
