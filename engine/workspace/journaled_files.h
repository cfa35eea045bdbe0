#pragma once

#include "workspace/changes.h"
#include "workspace/workspace.h"

#include <deque>
#include <optional>
#include <unordered_map>

namespace gatewalk::workspace {

/// An interpreter's workspace, with each answer written down. While a step follows its journal, the journal answers
/// and the disk is not touched. Nothing is set up until the code or a library needs it.
class JournaledFiles {
public:
    /// Asks the libraries' worker what it has changed. Nothing if a journal answers in its place.
    using Collect = std::function<std::optional<ChangeList>(uint64_t mostBytes)>;

    explicit JournaledFiles(Collect collect) : m_collect(std::move(collect)) {}

    /// `policy` is the same for each step. `given` may be null, and stays alive until `finishStep`.
    void startStep(const policy::Policy& policy, const FileJournal* given, bool isRepeat);
    FileJournal finishStep();

    /// A `Write` may be held back, and its error then comes with a later request for that path. One of no bytes makes
    /// sure of those before it.
    Reply ask(Request request, std::string_view bytes = {});
    /// Before a tool or a library gets its turn.
    void share();
    /// The first write whose error no code has been told, with that error.
    std::optional<std::pair<std::string, int>> lostWrite() const;
    /// What the step has written, and what its journal holds.
    uint64_t bytesInStep() const { return m_bytesInStep; }
    std::string nameOf(std::string_view path) { return workspace().nameOf(path); }

    /// What the worker must be told before its next message, if anything.
    std::optional<ChangeList> changesForLibraries();
    /// The next worker starts with no files.
    void forgetLibraries();

    /// All that lasts from one step to the next.
    struct State {
        MemoryFiles::State memory;
        /// Empty until the workspace is set up.
        std::string workingFolder;
        std::map<std::string, std::string> variables;
        /// The code has done something that its journal does not hold, so journals are no guide from here on.
        bool hasDiverged = false;
        /// The worker must be sent a `ChangeList` even if no file has changed here, as after a change of folder.
        bool owesLibraries = false;
    };
    State save() const;
    void restore(const State& state);

private:
    struct HeldWrite {
        std::string path;
        uint64_t offset = 0;
        std::string bytes;
    };
    using Snapshot = std::map<std::string, Status>;

    Workspace& workspace();
    const FileExchange* nextGiven() const;
    Reply exchange(const Request& request, std::string_view bytes);
    void record(FileExchange& exchange);
    void leaveJournal();
    void collect();
    void flush();
    Snapshot snapshotOfRoot();

    Collect m_collect;
    const policy::Policy* m_policy = nullptr;
    std::unique_ptr<Workspace> m_workspace;
    bool m_hasDiverged = false;
    bool m_owesLibraries = false;

    // These start afresh with each step.

    const FileJournal* m_given = nullptr;
    bool m_isRepeat = false;
    size_t m_next = 0;
    /// The libraries' changes from the rest of a file journal that the code has left. They are still needed while the
    /// libraries' own journal answers.
    std::deque<Reply> m_laterCollections;
    FileJournal m_written;
    uint64_t m_bytesInStep = 0;
    std::unordered_map<std::string_view, std::shared_ptr<const std::string>> m_sharedData;
    std::vector<HeldWrite> m_held;
    std::map<std::string, int> m_untoldErrors;
    /// A library has had its turn since the last `collect`.
    bool m_mayHaveChanges = false;
    /// The granted folder as it was before a tool or a library first had its turn.
    std::optional<Snapshot> m_before;
    bool m_hasShared = false;
};

} // namespace gatewalk::workspace
