#pragma once

#include "guards/paths.h"
#include "workspace/checked_files.h"
#include "workspace/layout.h"
#include "workspace/memory_files.h"
#include "workspace/request.h"

namespace gatewalk::workspace {

/// The files that one interpreter's code sees: the granted part of the disk, behind the `path` gate, and what it keeps
/// in memory.
class Workspace {
public:
    explicit Workspace(const policy::Policy& policy);
    Workspace(const Workspace&) = delete;
    Workspace& operator=(const Workspace&) = delete;

    /// `bytes` are those of a `Write`.
    Reply perform(const Request& request, std::string_view bytes = {});
    /// Takes in what a journal says was done, as far as it concerns memory. The disk is left alone.
    void redo(const FileExchange& exchange, std::string_view bytes);
    /// Keeps what a journal says was read, if this machine lacks the file, so that edited code can read it too.
    void learn(const FileExchange& exchange);

    /// The files that have changed since the last call and still exist.
    std::vector<MadeFile> takeMade();
    void noteChanged(const std::string& resolved) { m_changed.insert(resolved); }
    /// One spelling for each path, found without looking at any file.
    std::string nameOf(std::string_view path) const { return guards::normalPath(workingFolder, path); }

    const Layout layout;
    MemoryFiles memory;
    std::string workingFolder;
    /// As `SetVariable` gave them.
    std::map<std::string, std::string> variables;

private:
    struct StoredPath {
        std::string path;
        Store* store;
    };

    /// Throws the block if the gate refuses.
    StoredPath locate(const std::string& path, guards::Access access, bool followsLink = true);
    bool isScratch(const std::string& resolved) const;
    bool isAboveGrant(const std::string& resolved) const;
    std::string answer(const Request& request, std::string_view bytes);
    Status statusOf(const std::string& path, bool followsLink);
    std::string change(const Request& request, std::string_view bytes);
    void rename(const StoredPath& from, const StoredPath& to);
    void move(const StoredPath& from, const StoredPath& to);
    void makeFolders(const std::string& resolved);

    /// With this layout's grants as its `[workspace]`.
    policy::Policy m_policy;
    DiskFiles m_disk;
    bool m_isRedoing = false;
    std::set<std::string> m_changed;
    std::set<std::string> m_learnt;
};

} // namespace gatewalk::workspace
