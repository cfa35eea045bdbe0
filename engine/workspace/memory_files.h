#pragma once

#include "workspace/store.h"

#include <functional>
#include <memory>
#include <set>

namespace gatewalk::workspace {

/// Files in memory, laid over those of the disk that may be read. The disk is never changed.
class MemoryFiles final : public Store {
public:
    struct Node {
        /// A node of the kind `Missing` hides what the disk has at its path.
        Status status;
        /// Shared with checkpoints until it changes. Null if a library's file did not fit.
        std::shared_ptr<std::string> bytes;
    };

    /// Copying it takes time for each file, whatever their size.
    struct State {
        std::map<std::string, Node> nodes;
        uint64_t bytes = 0;
        /// What the libraries' worker has yet to hear of, each with the first byte that changed.
        std::map<std::string, uint64_t> unsent;
    };

    /// `capacity` is in bytes.
    MemoryFiles(const Store& disk, std::function<bool(const std::string&)> showsDisk, uint64_t capacity)
        : m_disk(disk), m_showsDisk(std::move(showsDisk)), m_capacity(capacity) {}

    Status status(const std::string& path) const override;
    Listing list(const std::string& path) const override;
    std::string read(const std::string& path, uint64_t offset, uint64_t size) const override;
    void create(const std::string& path) override;
    void write(const std::string& path, uint64_t offset, std::string_view bytes) override;
    void resize(const std::string& path, uint64_t size) override;
    void makeFolder(const std::string& path) override { put(path, Status::Kind::Folder); }
    void remove(const std::string& path) override { put(path, Status::Kind::Missing); }

    /// Whether the disk has no say about this path.
    bool covers(const std::string& path) const { return state.nodes.contains(path); }
    /// Makes a file that exists and cannot be read.
    void markTooBig(const std::string& path) { put(path, Status::Kind::File).bytes.reset(); }
    uint64_t capacity() const { return m_capacity; }

    State state;

private:
    Node& put(const std::string& path, Status::Kind kind);
    /// The file's own bytes, of which the first `kept` are as they were, grown or cut to `size`.
    std::string& change(const std::string& path, uint64_t kept, uint64_t size);

    const Store& m_disk;
    std::function<bool(const std::string&)> m_showsDisk;
    uint64_t m_capacity;
};

} // namespace gatewalk::workspace
