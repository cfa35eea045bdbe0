#include "workspace/journaled_files.h"
#include "base/files.h"

#include <zlib.h>

#include <algorithm>

namespace gatewalk::workspace {
namespace {

constexpr size_t kMostHeldBytes = size_t{256} * 1024;
constexpr size_t kMostHeldFiles = 64;
/// Looking for what libraries made must not take long in a folder of any size.
constexpr size_t kMostWatched = 20'000;

uint32_t checksumOf(std::string_view bytes) {
    return crc32_z(0, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size());
}

} // namespace

Workspace& JournaledFiles::workspace() {
    if (!m_workspace)
        m_workspace = std::make_unique<Workspace>(*m_policy);
    return *m_workspace;
}

void JournaledFiles::startStep(const policy::Policy& policy, const FileJournal* given, bool isRepeat) {
    m_policy = &policy;
    m_given = given;
    m_isRepeat = isRepeat;
    m_next = 0;
    m_bytesInStep = 0;
    m_untoldErrors.clear();
    m_laterCollections.clear();
    m_hasShared = false;
    if (m_hasDiverged && !isRepeat)
        leaveJournal();
}

FileJournal JournaledFiles::finishStep() {
    flush();
    collect();
    if (m_before) {
        for (const auto& [path, status] : snapshotOfRoot()) {
            if (const auto old = m_before->find(path); old == m_before->end() || old->second != status)
                m_workspace->noteChanged(path);
        }
    }
    m_written.made = m_workspace ? m_workspace->takeMade() : std::vector<MadeFile>();
    if (m_given && !nextGiven() && (m_isRepeat || !m_given->made.empty()))
        m_written.made = m_given->made;
    m_hasDiverged |= nextGiven() != nullptr;
    m_given = nullptr;
    m_before.reset();
    m_sharedData.clear();
    return std::exchange(m_written, {});
}

const FileExchange* JournaledFiles::nextGiven() const {
    return m_given && m_next < m_given->exchanges.size() ? &m_given->exchanges[m_next] : nullptr;
}

void JournaledFiles::leaveJournal() {
    for (; nextGiven(); ++m_next) {
        workspace().learn(*nextGiven());
        if (nextGiven()->request.kind == Request::Kind::Collect)
            m_laterCollections.push_back(nextGiven()->reply);
    }
    m_hasDiverged |= m_given != nullptr;
    m_given = nullptr;
}

void JournaledFiles::record(FileExchange& exchange) {
    m_bytesInStep += sizeof exchange + exchange.request.path.size() + exchange.request.target.size();
    if (auto& data = exchange.reply.shared) {
        const auto [known, isNew] = m_sharedData.try_emplace(*data, data);
        data = known->second;
        m_bytesInStep += isNew ? data->size() : 0;
    }
    m_written.exchanges.push_back(exchange);
}

void JournaledFiles::collect() {
    FileExchange collected{{.kind = Request::Kind::Collect}};
    const bool mayHaveChanges = std::exchange(m_mayHaveChanges, false);
    if (const FileExchange* next = nextGiven(); next && next->request == collected.request) {
        collected = m_given->exchanges[m_next++];
    } else if (mayHaveChanges && !(m_given && m_isRepeat)) {
        std::optional<ChangeList> changes = m_collect(workspace().memory.capacity());
        if (changes && !changes->empty()) {
            leaveJournal();
            collected.reply.shared = std::make_shared<const std::string>(std::move(*changes));
        } else if (!changes && !m_laterCollections.empty()) {
            collected.reply = m_laterCollections.front();
            m_laterCollections.pop_front();
        }
    }
    if (!collected.reply.shared)
        return;
    applyChanges(workspace(), collected.reply.data());
    // A worker that is rebuilt makes these files again, and must learn that they are no news.
    m_owesLibraries = true;
    record(collected);
}

Reply JournaledFiles::exchange(const Request& request, std::string_view bytes) {
    collect();
    FileExchange made{request};
    if (const FileExchange* next = nextGiven(); next && next->request == request) {
        made = m_given->exchanges[m_next++];
        workspace().redo(made, bytes);
    } else if (m_given && m_isRepeat && !m_policy->host.isReadOnly) {
        // The repeat has left its journal. It gets an error, because it must never change the disk a second time.
        made.reply.error = EIO;
    } else {
        leaveJournal();
        made.reply = workspace().perform(request, bytes);
    }
    m_owesLibraries |= request.kind >= Request::Kind::ChangeFolder;
    record(made);
    return made.reply;
}

void JournaledFiles::flush() {
    for (const auto& [path, offset, bytes] : std::exchange(m_held, {})) {
        const Request request{Request::Kind::Write, path, "", offset, bytes.size(), checksumOf(bytes)};
        if (const int error = exchange(request, bytes).error)
            m_untoldErrors.try_emplace(path, error);
    }
}

Reply JournaledFiles::ask(Request request, std::string_view bytes) {
    if (request.kind != Request::Kind::Write) {
        flush();
        return exchange(request, {});
    }
    m_bytesInStep += bytes.size();
    auto held = std::ranges::find(m_held, request.path, &HeldWrite::path);
    const auto continues = [&] {
        return request.offset == (held->offset == kAtEnd ? kAtEnd : held->offset + held->bytes.size());
    };
    if (bytes.empty() || (held != m_held.end() ? !continues() : m_held.size() == kMostHeldFiles)) {
        flush();
        held = m_held.end();
    }
    if (!bytes.empty()) {
        if (held == m_held.end())
            held = m_held.insert(held, {request.path, request.offset, {}});
        if (held->bytes.append(bytes).size() >= kMostHeldBytes)
            flush();
    }
    const auto untold = m_untoldErrors.extract(request.path);
    return {.error = untold ? untold.mapped() : 0};
}

std::optional<std::pair<std::string, int>> JournaledFiles::lostWrite() const {
    return m_untoldErrors.empty() ? std::nullopt : std::optional(std::pair<std::string, int>(*m_untoldErrors.begin()));
}

void JournaledFiles::share() {
    flush();
    if (!std::exchange(m_hasShared, true) && !m_isRepeat && workspace().layout.keepsChanges)
        m_before = snapshotOfRoot();
}

/// Nearer folders come first, and hidden ones are passed over.
JournaledFiles::Snapshot JournaledFiles::snapshotOfRoot() {
    const DiskFiles disk;
    Snapshot snapshot;
    size_t seen = 0;
    for (std::deque<std::string> folders{workspace().layout.root}; !folders.empty(); folders.pop_front()) {
        try {
            const Listing listing = disk.list(folders.front());
            if ((seen += listing.size()) > kMostWatched && folders.front() != workspace().layout.root)
                break;
            const Descriptor folder = openCheckedFolder(folders.front());
            for (const auto& [name, kind] : listing) {
                if (kind == Status::Kind::File)
                    snapshot[files::resolve(folders.front(), name)] = DiskFiles::statusIn(folder, name);
                else if (kind == Status::Kind::Folder && !name.starts_with('.'))
                    folders.push_back(files::resolve(folders.front(), name));
            }
        } catch (const std::system_error&) { // NOLINT(bugprone-empty-catch): libraries cannot read it either.
        }
    }
    return snapshot;
}

std::optional<ChangeList> JournaledFiles::changesForLibraries() {
    share();
    m_mayHaveChanges = true;
    if (!std::exchange(m_owesLibraries, false) && workspace().memory.state.unsent.empty())
        return std::nullopt;
    return takeChanges(workspace());
}

void JournaledFiles::forgetLibraries() {
    MemoryFiles::State& state = workspace().memory.state;
    for (const auto& [path, node] : state.nodes)
        state.unsent[path] = 0;
}

JournaledFiles::State JournaledFiles::save() const {
    if (!m_workspace)
        return {.hasDiverged = m_hasDiverged};
    return {m_workspace->memory.state, m_workspace->workingFolder, m_workspace->variables, m_hasDiverged,
            m_owesLibraries};
}

void JournaledFiles::restore(const State& state) {
    m_hasDiverged = state.hasDiverged;
    m_owesLibraries = state.owesLibraries;
    if (state.workingFolder.empty())
        return m_workspace.reset();
    workspace().memory.state = state.memory;
    workspace().workingFolder = state.workingFolder;
    workspace().variables = state.variables;
}

} // namespace gatewalk::workspace
