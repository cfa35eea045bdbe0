#pragma once

// What is worth saying about a replayed step, in a few words and in a sentence.

#include "debug/event.h"
#include "gui/core/run_entry.h"
#include "gui/core/tone.h"

namespace gatewalk::gui {

/// The first thing that went wrong in a step.
struct Trouble {
    Tone tone = Tone::Error;
    QString headline;
    QString sentence;
    /// The event that shows it; the end of the step if none does.
    debug::EventKind event = debug::EventKind::StepEnded;
    /// The trouble ended the step, so the event to show is the last of its kind and not the first.
    bool isFatal = false;
    /// A refusal, which its fix would lift.
    std::optional<policy::Block> block;
};

/// Whether the step needs something that is not here, or depends on one that does.
bool isUnavailable(const replay::ReplayedStep& step, const RunEntry& entry);
std::optional<Trouble> troubleIn(const replay::ReplayedStep& step, const RunEntry& entry);
/// The trouble's headline, or else the answer or the start of the code.
QString headlineOf(const replay::ReplayedStep& step, const RunEntry& entry);

/// "matches the recording", "differs from the recording".
QString outcomeText(replay::Outcome outcome);

} // namespace gatewalk::gui
