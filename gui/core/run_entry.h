#pragma once

#include "replay/replay.h"

#include <QString>

namespace gatewalk::gui {

/// A run that the window has open: from a transcript, a script, or a branch of either. It never changes.
struct RunEntry {
    /// Empty if it was pasted.
    QString file;
    std::shared_ptr<const transcript::Run> run;
    /// A script has no recording, and always runs under the user's policy.
    bool isScript = false;

    /// What makes a branch differ from its original. Branches count from 1.
    int branch = 0;
    std::map<int, replay::StepEdit> edits;
    std::optional<policy::Profile> profile;
    /// A script's tools were really called, and `run` holds their results.
    bool hasCalledTools = false;

    /// The run that a branch was made from.
    std::shared_ptr<const RunEntry> origin;
    /// A live model went on after this step.
    std::optional<int> resumedAfter;

    QString title() const;
    /// A name that tells this run from others of the same task.
    QString shortName() const;
    /// `policy` for a script: unless it names a workspace, that is the script's folder.
    policy::Policy governedBy(policy::Policy policy) const;
};
using RunHandle = std::shared_ptr<const RunEntry>;

/// Which policy runs are shown under.
struct Viewpoint {
    bool isAsRecorded = true;
    /// The user's policy with its unsaved edits, and as it is on disk.
    policy::Policy draft;
    policy::Policy saved;
};

/// A run as the viewpoint shows it, and as it was before any edit if that is different.
struct Replays {
    replay::ReplayedRun shown;
    std::optional<replay::ReplayedRun> baseline;
};

enum class Purpose : uint8_t {
    Summary,
    Debugging,
    /// The user has agreed to libraries writing where the policy lets them.
    DebuggingWithWrites,
};

/// The policy and the edits under which the viewpoint shows the run.
replay::ReplayOptions optionsFor(const RunEntry& entry, const Viewpoint& viewpoint);
Replays replayEntry(const RunEntry& entry, const Viewpoint& viewpoint, const std::atomic<bool>& cancelled,
                    Purpose purpose = Purpose::Summary);

/// A script as a run whose steps are its cells.
transcript::Run runOfScript(const syntax::Source& script);

} // namespace gatewalk::gui
