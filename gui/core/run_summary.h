#pragma once

#include "gui/core/run_entry.h"
#include "gui/core/tone.h"

#include <QStringList>

#include <array>

namespace gatewalk::gui {

enum Badge : uint8_t { kBlocked = 1, kRaised = 2, kDiffers = 4, kQuirk = 8, kChanged = 16, kUnavailable = 32 };
inline constexpr std::array<Badge, 6> kBadges = {kBlocked, kRaised, kDiffers, kQuirk, kChanged, kUnavailable};

QString badgeName(Badge badge);
Tone badgeTone(Badge badge);

/// What the lists keep of a step, so that thousands of runs fit in memory.
struct StepSummary {
    unsigned badges = 0;
    QString headline;
    /// Its blocks as "import: csv", and its quirks as "quirk: for-else-skipped".
    QStringList subjects;
    /// Those of its guards' refusals.
    std::vector<policy::Fix> guardFixes;
    /// How an edit has changed it.
    QString change;
};

struct RunSummary {
    std::vector<StepSummary> steps;
    unsigned badges = 0;
    /// The modules, names and kinds of node in its code, each with the number of steps that have it.
    std::map<std::string, int, std::less<>> uses;
};

RunSummary summarize(const Replays& replays);

} // namespace gatewalk::gui
