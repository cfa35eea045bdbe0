#pragma once

#include "gui/core/run_entry.h"
#include "gui/core/tone.h"

#include <array>

namespace gatewalk::gui {

enum Badge : uint8_t { kBlocked = 1, kRaised = 2, kDiffers = 4, kQuirk = 8, kChanged = 16, kUnavailable = 32 };
inline constexpr std::array<Badge, 6> kBadges = {kBlocked, kRaised, kDiffers, kQuirk, kChanged, kUnavailable};

QString badgeName(Badge badge);
Tone badgeTone(Badge badge);

/// What a step was blocked on, or a quirk that it met.
struct Subject {
    /// Absent for a quirk.
    std::optional<policy::Gate> gate;
    /// What was refused, or the quirk's id. Empty for a limit.
    std::string name;

    bool isQuirk() const { return !gate; }
    /// "import: csv", "time: limit", "quirk: for-else-skipped".
    QString label() const;
    auto operator<=>(const Subject&) const = default;
};

/// What the lists keep of a step, so that thousands of runs fit in memory.
struct StepSummary {
    unsigned badges = 0;
    QString headline;
    /// Each only once.
    std::vector<Subject> subjects;
    /// Those of its guards' refusals.
    std::vector<policy::Fix> guardFixes;
    /// How an edit has changed it.
    QString change;

    bool has(const Subject& subject) const;
};

struct RunSummary {
    std::vector<StepSummary> steps;
    unsigned badges = 0;
    /// The modules, names and kinds of node in its code, each with the number of steps that have it.
    std::map<std::string, int, std::less<>> uses;
};

RunSummary summarize(const Replays& replays, const RunEntry& entry);

} // namespace gatewalk::gui
