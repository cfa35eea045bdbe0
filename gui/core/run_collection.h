#pragma once

#include "gui/core/file_watch.h"
#include "gui/core/job_queue.h"
#include "gui/core/run_summary.h"

#include <QTimer>

namespace gatewalk::gui {

/// The runs that are open, each with a summary of its replay. It loads and replays in the background.
class RunCollection : public QObject {
    Q_OBJECT

public:
    struct Item {
        RunHandle entry;
        /// Absent until it has been replayed.
        std::optional<RunSummary> summary;
        /// A branch that is in no file.
        bool isUnsaved = false;
    };

    explicit RunCollection(QObject* parent = nullptr);

    /// Replaces what is open by a transcript, a folder of them or a script, as soon as a run of it has been read.
    /// Files that change are then read again.
    void open(const QString& path);
    /// The same for a transcript or code from the clipboard.
    void openText(const QString& text);
    void cancel();
    void setViewpoint(Viewpoint viewpoint);

    /// Puts a branch of `original` after it, and returns that. `change` makes the branch differ.
    RunHandle addBranch(const RunHandle& original, const std::function<void(RunEntry&)>& change);
    void markSaved(const RunHandle& branch);

    /// What was opened; empty if it was pasted.
    QString path() const { return m_path; }
    const std::vector<Item>& items() const { return m_items; }
    int indexOf(const RunHandle& entry) const;
    /// Null if it is not there, or not replayed yet.
    const RunSummary* summaryOf(const RunHandle& entry) const;
    bool hasUnsavedBranches() const;

    bool isLoading() const { return m_loader.isBusy(); }
    bool isBusy() const { return isLoading() || m_replayer.isBusy(); }
    int replayedCount() const { return m_replayed; }

Q_SIGNALS:
    void aboutToReset();
    /// The collection is empty again, and has a new `path`.
    void wasReset();
    void aboutToInsert(int first, int last);
    void inserted(int first, int last);
    /// Files have changed, and the items with them.
    void aboutToChange();
    void changed();
    /// Follows `changed`: `later` has taken the place of `earlier`, or is a new run if `earlier` is null.
    void replaced(const gatewalk::gui::RunHandle& earlier, const gatewalk::gui::RunHandle& later);
    void summarized(int index);
    void progressed();
    /// As `progressed`, but at most five times a second, for listeners that go through all the summaries.
    void tallyIsDue();
    /// Nothing could be opened, and what was open still is.
    void failed(const QString& message);
    /// Something was left out.
    void warned(const QString& message);

private:
    using Emit = std::function<void(RunEntry)>;

    void load(const QString& path, std::function<void(const JobQueue::Channel&, const Emit&)> read);
    void insert(int index, const std::vector<RunHandle>& entries);
    void replay(std::vector<RunHandle> entries);
    void reread(const QStringList& files);
    void takeFile(const QString& file, const std::vector<RunHandle>& entries);

    QString m_path;
    std::vector<Item> m_items;
    Viewpoint m_viewpoint;
    int m_replayed = 0;
    int m_branches = 0;
    QTimer m_tallyDelay;
    FileWatch m_watch;
    JobQueue m_loader;
    JobQueue m_replayer;
};

} // namespace gatewalk::gui
