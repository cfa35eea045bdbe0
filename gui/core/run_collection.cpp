#include "gui/core/run_collection.h"

#include "base/files.h"
#include "base/strings.h"
#include "formats/batch.h"
#include "formats/file_kinds.h"
#include "formats/reader.h"
#include "gui/core/text.h"
#include "recording/recording.h"
#include "syntax/source_file.h"

#include <QDir>
#include <QElapsedTimer>
#include <QFileInfo>

#include <algorithm>
#include <utility>

namespace gatewalk::gui {
namespace {

/// Runs reach the window in batches, this many milliseconds apart.
constexpr qint64 kBatchInterval = 100;

constexpr int kTallyInterval = 200;

RunEntry entryOf(const QString& file, transcript::Run run, bool isScript = false) {
    return {file, std::make_shared<const transcript::Run>(std::move(run)), isScript};
}

/// What a file holds now. Nothing if it cannot be read, as while it is half written.
std::optional<std::vector<RunHandle>> entriesIn(const QString& file, bool isOpenedItself) try {
    std::vector<RunHandle> entries;
    if (!QFileInfo::exists(file))
        return isOpenedItself ? std::nullopt : std::optional(entries);
    if (formats::isScriptFile(file.toStdString())) {
        if (isOpenedItself)
            entries.push_back(std::make_shared<const RunEntry>(
                entryOf(file, runOfScript(syntax::readSourceFile(file.toStdString())), true)));
        return entries;
    }
    const bool isRecording = recording::isRecording(file.toStdString());
    const auto take = [&](transcript::Run run) {
        // A recording's last step has no journal while it is still running, so it is left out.
        if (isRecording && !run.steps.empty() && run.steps.back().code && !run.steps.back().journal)
            run.steps.pop_back();
        entries.push_back(std::make_shared<const RunEntry>(entryOf(file, std::move(run))));
    };
    formats::readRuns(documents::TextStream::fromFile(file.toStdString()), take, [](const auto&) {});
    return entries;
} catch (const std::runtime_error&) {
    return std::nullopt;
}

bool isSameRun(const transcript::Run& one, const transcript::Run& other) {
    const auto facts = [](const transcript::Run& run) {
        return std::tie(run.task, run.answer, run.expectedAnswer, run.score);
    };
    const auto turn = [](const transcript::Step& step) {
        const transcript::Observation& seen = step.observation;
        return std::tuple(step.code ? std::string_view(step.code->text()) : "",
                          std::tie(step.reply, seen.text, seen.output, seen.value, seen.error));
    };
    return facts(one) == facts(other) && std::ranges::equal(one.steps, other.steps, {}, turn, turn);
}

} // namespace

RunCollection::RunCollection(QObject* parent) : QObject(parent) {
    connect(&m_loader, &JobQueue::failed, this, &RunCollection::failed);
    connect(&m_replayer, &JobQueue::failed, this, &RunCollection::warned);
    connect(&m_loader, &JobQueue::busyChanged, this, &RunCollection::progressed);
    connect(&m_replayer, &JobQueue::busyChanged, this, &RunCollection::progressed);
    connect(&m_watch, &FileWatch::changed, this, &RunCollection::reread);

    m_tallyDelay.setSingleShot(true);
    connect(&m_tallyDelay, &QTimer::timeout, this, &RunCollection::tallyIsDue);
    connect(this, &RunCollection::progressed, this, [this] {
        if (!m_tallyDelay.isActive())
            m_tallyDelay.start(kTallyInterval);
    });
}

void RunCollection::open(const QString& path) {
    load(path, [this, path](const JobQueue::Channel& channel, const Emit& emitRun) {
        if (formats::isScriptFile(path.toStdString())) {
            const syntax::Source script = syntax::readSourceFile(path.toStdString());
            if (script.text().empty())
                throw std::runtime_error(tr("%1: the file is empty").arg(path).toStdString());
            return emitRun(entryOf(path, runOfScript(script), true));
        }
        QStringList problems;
        bool hasRuns = false;
        const formats::RunWork keep = [&](const std::string& file,
                                          const transcript::Run& run) -> std::function<void()> {
            if (channel.cancelled())
                return [] {};
            return [&, entry = entryOf(toQt(file), run)] {
                hasRuns = true;
                emitRun(entry);
            };
        };
        formats::forEachRun({.paths = {path.toStdString()}, .jobs = 1}, keep,
                            [&problems](const formats::BatchProblem& problem) { problems << toQt(problem.message); });
        // A recording with only its first line is from an agent that is still waiting for the model's first reply.
        if (!hasRuns && recording::isRecording(path.toStdString()) &&
            strings::lines(files::read(path.toStdString())).size() == 1)
            return emitRun(entryOf(path, {.number = 1, .executor = formats::executors::gatewalk()}));
        if (!hasRuns)
            throw std::runtime_error(
                (problems.isEmpty() ? tr("%1: there is no transcript in it").arg(path) : problems.first())
                    .toStdString());
        if (problems.size() > 1)
            problems.first() += ' ' + tr("(and %n more problem(s))", nullptr, static_cast<int>(problems.size() - 1));
        if (!problems.isEmpty())
            channel.deliver([this, message = problems.first()] { Q_EMIT warned(message); });
    });
}

void RunCollection::openText(const QString& text) {
    load({}, [text = text.toStdString()](const JobQueue::Channel&, const Emit& emitRun) {
        try {
            for (transcript::Run& run : formats::readTranscript(documents::TextStream::fromText(text)).runs)
                emitRun(entryOf({}, std::move(run)));
        } catch (const formats::UnknownFormat&) {
            emitRun(entryOf({}, runOfScript({"pasted.py", text}), true));
        }
    });
}

void RunCollection::load(const QString& path, std::function<void(const JobQueue::Channel&, const Emit&)> read) {
    // `since` lies a little in the past, because files' timestamps are coarser than the clock.
    const auto start = [this, path, since = QDateTime::currentDateTime().addMSecs(-20)] {
        m_watch.watch(path, since);
        m_replayer.cancelAll();
        Q_EMIT aboutToReset();
        m_path = path;
        m_items.clear();
        m_replayed = m_branches = 0;
        Q_EMIT wasReset();
    };
    m_loader.post(
        [this, start, read = std::move(read)](const JobQueue::Channel& channel) {
            std::vector<RunHandle> batch;
            QElapsedTimer sinceBatch;
            const auto flush = [&] {
                if (!sinceBatch.isValid())
                    channel.deliver(start);
                channel.deliver(
                    [this, entries = std::exchange(batch, {})] { insert(static_cast<int>(m_items.size()), entries); });
                sinceBatch.start();
            };
            read(channel, [&](RunEntry entry) {
                batch.push_back(std::make_shared<const RunEntry>(std::move(entry)));
                if (!sinceBatch.isValid() || sinceBatch.hasExpired(kBatchInterval))
                    flush();
            });
            if (!batch.empty())
                flush();
        },
        this);
}

void RunCollection::reread(const QStringList& files) {
    m_loader.post([this, files, opened = m_path](const JobQueue::Channel& channel) {
        for (const QString& file : files) {
            if (const auto entries = channel.cancelled() ? std::nullopt : entriesIn(file, file == opened))
                channel.deliver([this, file, entries, opened] {
                    if (opened == m_path)
                        takeFile(file, *entries);
                });
        }
    });
}

/// Runs that are as they were keep their summaries, and branches stay in any case.
void RunCollection::takeFile(const QString& file, const std::vector<RunHandle>& entries) {
    const auto isOfFile = [clean = QDir::cleanPath(file)](const Item& item) {
        return item.entry->branch == 0 && QDir::cleanPath(item.entry->file) == clean;
    };
    std::vector<size_t> places;
    for (size_t i = 0; i < m_items.size(); ++i) {
        if (isOfFile(m_items[i]))
            places.push_back(i);
    }
    std::vector<std::pair<RunHandle, RunHandle>> replacements;
    for (size_t i = 0; i < entries.size(); ++i) {
        const RunHandle earlier = i < places.size() ? m_items[places[i]].entry : nullptr;
        if (!earlier || !isSameRun(*earlier->run, *entries[i]->run))
            replacements.emplace_back(earlier, entries[i]);
    }
    if (replacements.empty() && entries.size() == places.size())
        return;
    Q_EMIT aboutToChange();
    std::vector<RunHandle> fresh;
    for (const auto& [earlier, later] : replacements) {
        (earlier ? m_items[indexOf(earlier)] : m_items.emplace_back()) = {later};
        fresh.push_back(later);
    }
    for (size_t i = places.size(); i-- > entries.size();)
        m_items.erase(m_items.begin() + static_cast<ptrdiff_t>(places[i]));
    m_replayed =
        static_cast<int>(std::ranges::count_if(m_items, [](const Item& item) { return item.summary.has_value(); }));
    Q_EMIT changed();
    for (const auto& [earlier, later] : replacements)
        Q_EMIT replaced(earlier, later);
    replay(std::move(fresh));
}

void RunCollection::insert(int index, const std::vector<RunHandle>& entries) {
    const int last = index + static_cast<int>(entries.size()) - 1;
    Q_EMIT aboutToInsert(index, last);
    m_items.insert(m_items.begin() + index, entries.size(), {});
    for (size_t i = 0; i < entries.size(); ++i)
        m_items[index + i] = {entries[i], std::nullopt, entries[i]->branch != 0};
    Q_EMIT inserted(index, last);
    replay(entries);
}

void RunCollection::replay(std::vector<RunHandle> entries) {
    m_replayer.post([this, entries = std::move(entries), viewpoint = m_viewpoint](const JobQueue::Channel& channel) {
        for (const RunHandle& entry : entries) {
            if (channel.cancelled())
                return;
            const Replays replays = replayEntry(*entry, viewpoint, channel.cancelled());
            channel.deliver([this, entry, summary = summarize(replays, *entry)] {
                const int index = indexOf(entry);
                if (index < 0)
                    return;
                m_items[index].summary = summary;
                ++m_replayed;
                Q_EMIT summarized(index);
                Q_EMIT progressed();
            });
        }
    });
}

void RunCollection::cancel() {
    m_loader.cancelAll();
    m_replayer.cancelAll();
}

void RunCollection::setViewpoint(Viewpoint viewpoint) {
    m_viewpoint = std::move(viewpoint);
    m_replayer.cancelAll();
    m_replayed = 0;
    std::vector<RunHandle> entries;
    for (const Item& item : m_items)
        entries.push_back(item.entry);
    if (!entries.empty())
        replay(std::move(entries));
}

RunHandle RunCollection::addBranch(const RunHandle& original, const std::function<void(RunEntry&)>& change) {
    RunEntry branch = *original;
    branch.branch = ++m_branches;
    branch.origin = original;
    change(branch);
    int index = indexOf(original) + 1;
    while (index < static_cast<int>(m_items.size()) && m_items[index].entry->branch != 0)
        ++index;
    insert(index, {std::make_shared<const RunEntry>(std::move(branch))});
    return m_items[index].entry;
}

void RunCollection::markSaved(const RunHandle& branch) {
    // A recording that has grown since is no longer listed under this handle.
    if (const int index = indexOf(branch); index >= 0)
        m_items[index].isUnsaved = false;
}

int RunCollection::indexOf(const RunHandle& entry) const {
    // Summaries arrive in order, so the next one is usually the one that is asked for.
    if (m_replayed < static_cast<int>(m_items.size()) && m_items[m_replayed].entry == entry)
        return m_replayed;
    const auto found = std::ranges::find(m_items, entry, &Item::entry);
    return found == m_items.end() ? -1 : static_cast<int>(found - m_items.begin());
}

const RunSummary* RunCollection::summaryOf(const RunHandle& entry) const {
    const int index = indexOf(entry);
    return index >= 0 && m_items[index].summary ? &*m_items[index].summary : nullptr;
}

bool RunCollection::hasUnsavedBranches() const {
    return std::ranges::any_of(m_items, &Item::isUnsaved);
}

} // namespace gatewalk::gui
