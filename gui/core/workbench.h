#pragma once

#include "gui/core/annotations.h"
#include "gui/core/continuation.h"
#include "gui/core/policy_draft.h"
#include "gui/core/run_collection.h"
#include "gui/core/scratch_pad.h"
#include "gui/core/session.h"
#include "gui/core/why_trail.h"

namespace gatewalk::gui {

/// The job that the window is laid out for.
enum class Mode : uint8_t { Survey, Read, Debug };

/// All that a window has open, and the actions that concern more than one part of it.
class Workbench : public QObject {
    Q_OBJECT

public:
    explicit Workbench(policy::PolicyFlags flags, QObject* parent = nullptr);

    /// The user's choice of a run, which the search for the first troubled one does not override.
    void show(const RunHandle& entry, int step = 0);
    Mode mode() const { return m_mode; }
    /// As with `show`, the window no longer chooses by itself after this.
    void setMode(Mode mode);
    /// Shows the conversation of `entry`, after that of `compared` unless that is null. It scrolls to `step`.
    void read(const RunHandle& entry, const RunHandle& compared, int step = 0);
    const RunHandle& compared() const { return m_compared; }
    /// Edits the policy and runs again.
    void changePolicy(const policy::Fix& fix);

    /// Each of these opens a branch. `branchWithProfile` branches from the current run.
    void branchWithCode(const RunHandle& original, int step, std::string code);
    void branchWithToolResult(const RunHandle& original, int step, interpreter::ToolExchange exchange);
    void branchWithProfile(policy::Profile profile);

    /// Whether the current run is a script, and the policy has live tools for it.
    bool canCallTools() const;
    /// Runs the current script with its live tools, and opens the result as a branch.
    void callTools();
    /// Opens the result as a branch, beside the run that it came from.
    void letModelGoOn(const Continuation& wanted);
    /// What the tools or the model are doing, in a few words; empty if neither is being called.
    QString liveActivity() const { return isCallingTools() ? m_liveActivity : QString(); }
    bool isCallingTools() const { return m_caller.isBusy(); }
    void cancelCalls() { m_caller.cancelAll(); }
    /// Asks the user about a call that `tools.ask` covers.
    std::function<bool(const QString& call)> approve;

    /// Writes the current run, as it is shown, as a recording. Throws `files::FileError`.
    void saveRecording(const QString& path);

    PolicyDraft draft;
    RunCollection runs;
    Session session;
    WhyTrail why{session};
    /// The console and the viewer each have a copy, so that changes made in the console do not show in the viewer.
    ScratchPad console{session};
    ScratchPad viewer{session};
    Annotations annotations;

Q_SIGNALS:
    void modeChanged();
    /// Another run is current, or is compared with it.
    void readingChanged();
    void stepWanted(int step);
    void callingChanged();
    void warned(const QString& message);

private:
    bool askFromJob(const JobQueue::Channel& channel, const std::string& call);
    void followGrowth(const RunHandle& earlier, const RunHandle& later);
    void startOver();
    void takeUpRun();
    void noticeRuns(int first, int last);
    void applyViewpoint();
    void branch(const RunHandle& original, int step, const std::function<void(RunEntry&)>& change);

    Mode m_mode = Mode::Debug;
    bool m_mayChooseMode = false;
    RunHandle m_compared;
    QString m_liveActivity;
    bool m_seeksTrouble = false;
    /// The user has not moved since a recording was opened, or since they last went to its end.
    bool m_followsGrowth = false;
    JobQueue m_caller;
};

} // namespace gatewalk::gui
