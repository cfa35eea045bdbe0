#pragma once

#include "formats/vocabulary.h"

namespace gatewalk::formats {

using Hints = policy::TranscriptSettings;

/// A run while it is being read, with the runs of its sub-agents still inside it.
struct FoundRun : Run {
    std::vector<FoundRun> delegates;
    /// How many turns seem to hold code that was not extracted, and where the first does.
    int unreadTurns = 0;
    std::string firstUnread;
    /// It was printed as a value after the fact, and not as it happened.
    bool isHistory = false;

    explicit FoundRun(Run run) : Run(std::move(run)) {}
    FoundRun(std::string formatName, Executor ranBy)
        : Run{.format = std::move(formatName), .executor = std::move(ranBy)} {}

    /// Adds a run that the latest step started.
    void addDelegate(FoundRun delegate) {
        delegate.caller = Caller{.step = static_cast<int>(steps.size())};
        delegates.push_back(std::move(delegate));
    }

    void noteUnread(int step, const std::string& place) {
        if (unreadTurns++ == 0)
            firstUnread = place + " in step " + std::to_string(step);
    }
};

using Runs = std::vector<FoundRun>;

inline Runs only(FoundRun run) {
    Runs runs;
    if (!run.steps.empty())
        runs.push_back(std::move(run));
    return runs;
}

} // namespace gatewalk::formats
