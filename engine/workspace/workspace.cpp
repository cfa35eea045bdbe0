#include "workspace/workspace.h"

#include "base/files.h"
#include "base/strings.h"

#include <fmt/core.h>

#include <algorithm>

namespace gatewalk::workspace {
namespace {

using guards::Access;
using guards::isWithin;
using Kind = Request::Kind;

constexpr size_t kMostListed = 1000;
constexpr size_t kLongestPath = 4096;

struct Refused {
    policy::Block block;
};

uint64_t capacityFor(const policy::Policy& policy) {
    constexpr uint64_t kUnlimited = uint64_t{1} << 30U;
    return std::min(policy.limits.memoryMb != 0 ? policy.limits.memoryMb : kUnlimited, kUnlimited) << 20U;
}

policy::Policy withGrantsOf(policy::Policy policy, const Layout& layout) {
    const auto append = [](policy::Entries& to, const policy::Entries& more) {
        to.insert(to.end(), more.begin(), more.end());
    };
    policy.workspace.root = layout.root;
    append(policy.workspace.readFolders, policy.host.read);
    append(policy.workspace.readFolders, policy.host.write);
    append(policy.workspace.writeFolders, policy.host.write);
    return policy;
}

void require(const Status& status, Status::Kind kind) {
    if (status.kind == Status::Kind::Missing)
        fail(ENOENT);
    if (status.kind != kind)
        fail(kind == Status::Kind::Folder ? ENOTDIR : status.kind == Status::Kind::Folder ? EISDIR : ENXIO);
}

/// In the errors of a system call, a missing folder comes before anything about the file.
Status statusWithin(const Store& store, const std::string& path) {
    const Status status = store.status(path);
    if (status.kind == Status::Kind::Missing)
        require(store.status(files::folderOf(path)), Status::Kind::Folder);
    return status;
}

} // namespace

Workspace::Workspace(const policy::Policy& policy)
    : layout(policy),
      memory(
          m_disk,
          [this](const std::string& path) {
              const auto isOpenTo = [&](Access access) {
                  return guards::isGranted(m_policy, guards::thisMachine(), path, path, access);
              };
              return (layout.isGranted || !isWithin(path, layout.root)) &&
                     (!m_policy.workspace.isRestricted || isOpenTo(Access::Read) || isOpenTo(Access::Write));
          },
          capacityFor(policy)),
      workingFolder(layout.root), m_policy(withGrantsOf(policy, layout)) {
    memory.makeFolder(std::string(kScratchFolder));
    if (!layout.isGranted)
        memory.makeFolder(layout.root);
    memory.state.unsent.clear();
}

/// Whether the path is in the code's own /tmp. What already exists in the machine's /tmp counts as outside.
bool Workspace::isScratch(const std::string& resolved) const {
    if (!isWithin(resolved, kScratchFolder))
        return false;
    const std::string top = resolved.substr(0, resolved.find('/', kScratchFolder.size() + 1));
    return m_policy.workspace.hidesOutside || memory.covers(top) || m_disk.status(top).kind == Status::Kind::Missing;
}

bool Workspace::isAboveGrant(const std::string& resolved) const {
    const auto liesBelow = [&](const std::string& granted) { return isWithin(granted, resolved); };
    return liesBelow(layout.root) || std::ranges::any_of(layout.read, liesBelow) ||
           std::ranges::any_of(layout.write, liesBelow);
}

Workspace::StoredPath Workspace::locate(const std::string& path, Access access, bool followsLink) {
    if (path.empty() || path.size() >= kLongestPath)
        fail(path.empty() ? ENOENT : ENAMETOOLONG);
    guards::Surroundings machine = guards::thisMachine();
    std::string unfollowed;
    machine.readLink = [&, readLink = machine.readLink](const std::string& link) {
        const bool isOnDisk = !memory.covers(link) && (layout.isGranted || !isWithin(link, layout.root));
        return isOnDisk && link != unfollowed ? readLink(link) : std::nullopt;
    };
    // The guard starts from the root and expands `~`, and Python does neither.
    const bool isPlain = path.starts_with('/') || (workingFolder == layout.root && !path.starts_with('~'));
    const std::string given = isPlain ? path : fmt::format("{}/{}", workingFolder, path);
    if (!followsLink) {
        const std::string whole(strings::trimEnd(files::resolve(workingFolder, given), "/"));
        const std::string folder = guards::resolvePath(machine, "/", files::folderOf(whole)).value_or("/");
        unfollowed = guards::normalPath(folder, guards::baseName(whole));
    }
    guards::PathVerdict verdict = guards::checkPath(m_policy, machine, given, access);
    const std::string reason = verdict.block ? verdict.block->reason : "";
    if (reason == "invalid")
        fail(ELOOP);
    if (reason == "outside" && isScratch(verdict.resolved))
        return {verdict.resolved, &memory};
    if (reason == "outside" && m_policy.workspace.hidesOutside)
        fail(ENOENT);
    const bool isKept = isWithin(verdict.resolved, layout.root) ? layout.keepsChanges : !m_policy.host.isReadOnly;
    if (verdict.block && (reason != "protected" || isKept))
        throw Refused{std::move(*verdict.block)};
    // A path that was granted by itself keeps its changes, also inside a root that does not.
    const auto holdsIt = [&](const std::string& granted) {
        return isWithin(verdict.resolved, files::canonical(granted));
    };
    return {verdict.resolved,
            isKept || std::ranges::any_of(layout.write, holdsIt) ? static_cast<Store*>(&m_disk) : &memory};
}

Status Workspace::statusOf(const std::string& path, bool followsLink) {
    // The folders above a grant are shown to exist, because `os.makedirs` asks about them before it makes one inside.
    if (const std::string name = nameOf(path);
        !path.empty() && name != layout.root && isAboveGrant(name) && m_disk.status(name).kind == Status::Kind::Folder)
        return {Status::Kind::Folder};
    const auto [resolved, store] = locate(path, Access::Read, followsLink);
    const Status status = statusWithin(*store, resolved);
    if (status.kind == Status::Kind::Missing)
        fail(ENOENT);
    return status;
}

Reply Workspace::perform(const Request& request, std::string_view bytes) try {
    std::string data = answer(request, bytes);
    return {.shared = data.empty() ? nullptr : std::make_shared<const std::string>(std::move(data))};
} catch (const std::system_error& error) {
    return {.error = error.code().value()};
} catch (Refused& refused) {
    return {.error = EACCES, .refusal = std::make_shared<const policy::Block>(std::move(refused.block))};
}

std::string Workspace::answer(const Request& request, std::string_view bytes) {
    if (request.kind == Kind::Status || request.kind == Kind::LinkStatus) {
        const auto [kind, size, time] = statusOf(request.path, request.kind == Kind::Status);
        return fmt::format("{} {} {}", static_cast<char>(kind), size, time);
    }
    if (request.kind == Kind::SetVariable) {
        variables[request.path] = request.target;
        return {};
    }
    if (request.isChange() && request.kind != Kind::ChangeFolder)
        return change(request, bytes);
    const auto [path, store] = locate(request.path, Access::Read);
    if (request.kind == Kind::Resolve)
        return path;
    require(statusWithin(*store, path), request.kind == Kind::Read ? Status::Kind::File : Status::Kind::Folder);
    if (request.kind == Kind::Read)
        return store->read(path, request.offset, request.size);
    std::string entries;
    if (request.kind == Kind::ChangeFolder) {
        workingFolder = path;
    } else {
        for (const auto& [name, kind] : store->list(path))
            entries.append(1, static_cast<char>(kind)).append(name).push_back('\0');
    }
    return entries;
}

std::string Workspace::change(const Request& request, std::string_view bytes) {
    if (request.kind == Kind::MakeFolder && isAboveGrant(nameOf(request.path)))
        fail(EEXIST);
    const StoredPath place = locate(request.path, Access::Write, request.kind < Kind::MakeFolder);
    const auto& [path, store] = place;
    if (request.kind == Kind::Rename) {
        rename(place, locate(request.target, Access::Write, false));
        return {};
    }
    if (m_isRedoing && store == &m_disk)
        return {};
    const Status status = statusWithin(*store, path);
    const bool exists = status.kind != Status::Kind::Missing;
    switch (request.kind) {
    case Kind::CreateNew:
    case Kind::MakeFolder:
        if (exists)
            fail(EEXIST);
        request.kind == Kind::MakeFolder ? store->makeFolder(path) : store->create(path);
        break;
    case Kind::Remove:
        if (!exists || status.kind == Status::Kind::Folder)
            fail(exists ? EISDIR : ENOENT);
        store->remove(path);
        break;
    case Kind::RemoveFolder:
        require(status, Status::Kind::Folder);
        if (path == layout.root || !store->list(path).empty())
            fail(store->list(path).empty() ? EBUSY : ENOTEMPTY);
        store->remove(path);
        break;
    default:
        if (exists || request.kind != Kind::Create)
            require(status, Status::Kind::File);
        if (request.kind == Kind::Write)
            store->write(path, request.offset, bytes);
        else if (request.kind == Kind::Resize)
            store->resize(path, request.size);
        else
            store->create(path);
    }
    if (!exists || request.kind > Kind::CreateNew)
        m_changed.insert(path);
    return request.kind <= Kind::CreateNew ? std::to_string(status.size) : "";
}

void Workspace::rename(const StoredPath& from, const StoredPath& to) {
    const bool isOnDisk = from.store == &m_disk && to.store == &m_disk;
    // As between two file systems. `shutil.move` then copies.
    if (from.store != to.store)
        fail(EXDEV);
    if (m_isRedoing && isOnDisk)
        return;
    const Status source = statusWithin(*from.store, from.path);
    const Status replaced = statusWithin(*to.store, to.path);
    if (source.kind == Status::Kind::Missing)
        fail(ENOENT);
    if (from.path == to.path)
        return;
    if (isWithin(to.path, from.path) || isWithin(layout.root, from.path))
        fail(isWithin(to.path, from.path) ? EINVAL : EBUSY);
    if (replaced.kind == Status::Kind::Folder || (source.kind == Status::Kind::Folder && replaced != Status()))
        require(replaced, source.kind == Status::Kind::Folder ? source.kind : Status::Kind::File);
    if (replaced.kind == Status::Kind::Folder && !to.store->list(to.path).empty())
        fail(ENOTEMPTY);
    isOnDisk ? DiskFiles::rename(from.path, to.path) : move(from, to);
    m_changed.insert(to.path);
}

void Workspace::move(const StoredPath& from, const StoredPath& to) {
    if (const Status status = memory.status(from.path); status.kind == Status::Kind::Folder) {
        memory.makeFolder(to.path);
        for (const auto& [name, kind] : memory.list(from.path))
            move({from.path + '/' + name, &memory}, {to.path + '/' + name, &memory});
        return memory.remove(from.path);
    } else if (status.size > memory.capacity()) {
        fail(ENOSPC);
    }
    const std::string bytes = memory.read(from.path, 0, kAtEnd);
    // A file in memory is removed first, so that there is room for its copy. One on the disk is hidden only once the
    // copy has fitted.
    if (memory.covers(from.path))
        memory.remove(from.path);
    memory.resize(to.path, 0);
    memory.write(to.path, 0, bytes);
    memory.remove(from.path);
    m_changed.insert(to.path);
}

void Workspace::makeFolders(const std::string& resolved) {
    if (resolved == "/" || memory.status(resolved).kind != Status::Kind::Missing)
        return;
    makeFolders(files::folderOf(resolved));
    memory.makeFolder(resolved);
}

void Workspace::redo(const FileExchange& exchange, std::string_view bytes) {
    const Request& request = exchange.request;
    if (exchange.reply.error != 0)
        return;
    if (!request.isChange())
        return learn(exchange);
    m_isRedoing = true;
    if (perform(request, bytes).error != 0 && request.kind == Kind::ChangeFolder)
        workingFolder = nameOf(request.path);
    m_isRedoing = false;
}

void Workspace::learn(const FileExchange& exchange) try {
    const Request& request = exchange.request;
    if (request.kind != Kind::Read || exchange.reply.error != 0 || !m_policy.host.isReadOnly)
        return;
    const std::string path = locate(request.path, Access::Write).path;
    if (memory.status(path).kind == Status::Kind::Missing && !memory.covers(path)) {
        makeFolders(files::folderOf(path));
        memory.create(path);
        m_learnt.insert(path);
    }
    if (m_learnt.contains(path) && memory.status(path).size == request.offset)
        memory.write(path, request.offset, exchange.reply.data());
} catch (const std::system_error&) { // NOLINT(bugprone-empty-catch): only edited code could miss the file.
} catch (const Refused&) {           // NOLINT(bugprone-empty-catch)
}

std::vector<MadeFile> Workspace::takeMade() {
    std::vector<MadeFile> made;
    for (const std::string& path : std::exchange(m_changed, {})) {
        try {
            if (const Status status = memory.status(path); status.kind == Status::Kind::File) {
                const size_t start = isWithin(path, layout.root) && layout.root != "/" ? layout.root.size() + 1 : 0;
                made.push_back({path.substr(start), status.size, !memory.covers(path)});
            }
        } catch (const std::system_error&) { // NOLINT(bugprone-empty-catch): it has been put out of reach.
        }
        if (made.size() == kMostListed)
            break;
    }
    return made;
}

} // namespace gatewalk::workspace
