#pragma once

// What code can ask of its files, and what a step's journal keeps of that.

#include "policy/block.h"

#include <memory>
#include <span>

namespace gatewalk::workspace {

struct Request {
    enum class Kind : uint8_t {
        /// Gives the absolute path, without links.
        Resolve,
        /// Give "KIND SIZE TIME", as in `Status`. The second does not follow a last link.
        Status,
        LinkStatus,
        /// Gives each entry as the letter of its kind, its name and a NUL.
        List,
        Read,

        // The rest make changes.

        /// These three give the file's size. They differ in whether it must exist, may, or must not.
        Update,
        Create,
        CreateNew,
        Write,
        Resize,
        MakeFolder,
        Remove,
        RemoveFolder,
        Rename,
        ChangeFolder,
        /// Of the libraries' environment. The path is its name, and the target "=VALUE", or empty to remove it.
        SetVariable,
        /// Gives what libraries have changed in memory, as a `ChangeList`.
        Collect,
    };

    Kind kind = Kind::Status;
    /// As the code gave it.
    std::string path;
    /// The new name of a `Rename`.
    std::string target;
    uint64_t offset = 0;
    uint64_t size = 0;
    /// Of the bytes of a `Write`, which no journal keeps.
    uint32_t checksum = 0;

    bool isChange() const { return kind >= Kind::Update; }
    bool operator==(const Request&) const = default;
};

/// For each `Request::Kind`, in recordings and in the library's code.
inline constexpr std::string_view kRequestNames[] = {
    "resolve",       "status",     "link_status",   "list",         "read",        "update",
    "create",        "create_new", "write",         "resize",       "make_folder", "remove",
    "remove_folder", "rename",     "change_folder", "set_variable", "collect"};

struct Reply {
    /// An `errno`, or 0.
    int error = 0;
    /// Replies that give the same bytes share them. Null for none.
    std::shared_ptr<const std::string> shared;
    /// Why the `path` gate refused.
    std::shared_ptr<const policy::Block> refusal;

    std::string_view data() const { return shared ? *shared : std::string_view(); }
    bool operator==(const Reply& other) const {
        return error == other.error && data() == other.data() && !refusal == !other.refusal;
    }
};

struct FileExchange {
    Request request;
    Reply reply;

    bool operator==(const FileExchange&) const = default;
};

struct MadeFile {
    /// Relative to the workspace, if it lies there.
    std::string path;
    uint64_t bytes = 0;
    /// It is on the disk, and not just in memory.
    bool isKept = false;

    bool operator==(const MadeFile&) const = default;
};

struct FileJournal {
    std::vector<FileExchange> exchanges;
    /// What the step made or changed and left behind, by path.
    std::vector<MadeFile> made;

    bool operator==(const FileJournal&) const = default;
};

} // namespace gatewalk::workspace
