#pragma once

#include "gui/core/policy_draft.h"
#include "gui/core/run_collection.h"
#include "gui/core/session.h"

namespace gatewalk::gui {

/// All that a window has open, and the actions that concern more than one part of it.
class Workspace : public QObject {
    Q_OBJECT

public:
    explicit Workspace(policy::PolicyFlags flags, QObject* parent = nullptr);

    /// The user's choice of a run, which the search for the first troubled one does not override.
    void show(const RunHandle& entry, int step = 0);
    /// Edits the policy and runs again.
    void changePolicy(const policy::Fix& fix);

    /// Each of these opens a branch; the last, of the current run.
    void branchWithCode(const RunHandle& original, int step, std::string code);
    void branchWithToolResult(const RunHandle& original, int step, interpreter::ToolExchange exchange);
    void branchWithProfile(policy::Profile profile);

    /// Whether the current run is a script, and the policy has live tools for it.
    bool canCallTools() const;
    /// Runs that script with them, and opens the result as a branch.
    void callTools();
    bool isCallingTools() const { return m_caller.isBusy(); }
    void cancelCalls() { m_caller.cancelAll(); }
    /// Asks the user about a call that `tools.ask` covers.
    std::function<bool(const QString& call)> approve;

    /// Writes the current run, as it is shown, as a recording. Throws `files::FileError`.
    void saveRecording(const QString& path);

    PolicyDraft draft;
    RunCollection runs;
    Session session;

Q_SIGNALS:
    void callingChanged();
    void warned(const QString& message);

private:
    bool askFromWorker(const Worker::Channel& channel, const std::string& call);
    void followGrowth(const RunHandle& earlier, const RunHandle& later);
    void startOver();
    void applyViewpoint();
    void branch(const RunHandle& original, int step, const std::function<void(RunEntry&)>& change);

    bool m_seeksTrouble = false;
    /// The user has not moved since a recording was opened, or since they last went to its end.
    bool m_followsGrowth = false;
    Worker m_caller;
};

} // namespace gatewalk::gui
