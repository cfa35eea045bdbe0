#pragma once

#include "agent/loop.h"
#include "gui/core/run_entry.h"
#include "tools/hooks.h"

namespace gatewalk::gui {

/// What the user has asked a live model to do.
struct Continuation {
    RunHandle entry;
    int lastStep = 0;
    std::string message;
    agent::ModelEndpoint endpoint;
    int maxRounds = 10;
    /// Otherwise calls get only the results that the log holds.
    bool callsTools = false;
};

/// The branch's steps, and then the model's new ones. `say` gets the progress and `warn` what went wrong on the way.
/// Throws if the model could not be asked at all.
transcript::Run continueRun(const Continuation& wanted, const Viewpoint& viewpoint, const tools::Warn& say,
                            const tools::Warn& warn, const tools::Ask& ask);

} // namespace gatewalk::gui
