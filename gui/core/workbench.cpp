#include "gui/core/workbench.h"

#include "base/files.h"
#include "gui/core/live_run.h"
#include "gui/core/text.h"
#include "policy/settings.h"
#include "recording/recording.h"
#include "replay/saving.h"
#include "tools/discovery.h"

#include <QDir>
#include <QFileInfo>
#include <QTemporaryDir>

#include <algorithm>
#include <future>

namespace gatewalk::gui {

Workbench::Workbench(policy::PolicyFlags flags, QObject* parent) : QObject(parent), draft(std::move(flags)) {
    connect(&draft, &PolicyDraft::changed, this, &Workbench::applyViewpoint);
    connect(&runs, &RunCollection::wasReset, this, &Workbench::startOver);
    connect(&runs, &RunCollection::inserted, this, &Workbench::noticeRuns);
    connect(&runs, &RunCollection::summarized, this, [this](int index) {
        const RunCollection::Item& item = runs.items()[index];
        if (!m_seeksTrouble || (item.summary->badges & ~kUnavailable) == 0)
            return;
        m_seeksTrouble = false;
        if (index > 0)
            session.open(item.entry);
    });
    // Once the user steps, the window must not jump away.
    connect(&session, &Session::travelled, this,
            [this] { m_mayChooseMode = m_seeksTrouble = m_followsGrowth = false; });
    connect(&session, &Session::wantedChanged, this, &Workbench::takeUpRun);
    connect(&session, &Session::breakpointsChanged, this, [this] {
        if (session.wanted())
            annotations.change(*session.wanted(), [this](Annotation& annotation) {
                annotation.lines = session.breakpoints().lines;
                annotation.data = session.breakpoints().data;
            });
    });
    connect(&annotations, &Annotations::failed, this, &Workbench::warned);
    connect(&runs, &RunCollection::replaced, this, &Workbench::followGrowth);
    connect(&m_caller, &JobQueue::busyChanged, this, &Workbench::callingChanged);
    connect(&m_caller, &JobQueue::failed, this, &Workbench::warned);
}

void Workbench::startOver() {
    session.open(nullptr);
    const QFileInfo opened(runs.path().isEmpty() ? QDir::currentPath() : runs.path());
    draft.openFor(opened.isDir() ? opened.absoluteFilePath() : opened.absolutePath());
    m_mayChooseMode = m_seeksTrouble = true;
    m_followsGrowth = recording::isRecording(runs.path().toStdString());
    m_caller.cancelAll();
}

/// One run opens in the debugger, and several in the survey.
void Workbench::noticeRuns(int first, int last) {
    if (first == 0)
        session.open(runs.items().front().entry);
    const auto& all = runs.items();
    const bool hasSeveral =
        std::any_of(all.begin() + std::max(first, 1), all.begin() + last + 1, [](const RunCollection::Item& item) {
            return item.entry->branch == 0 && !item.entry->run->caller;
        });
    if (!m_mayChooseMode || (first != 0 && !hasSeveral))
        return;
    m_mayChooseMode = !hasSeveral;
    m_seeksTrouble = m_seeksTrouble && !hasSeveral;
    m_mode = hasSeveral ? Mode::Survey : Mode::Debug;
    Q_EMIT modeChanged();
}

void Workbench::takeUpRun() {
    const RunHandle& entry = session.wanted();
    const Annotation stored = entry ? annotations.of(*entry) : Annotation();
    debug::Breakpoints breakpoints = session.breakpoints();
    breakpoints.lines = stored.lines;
    breakpoints.data = stored.data;
    session.setBreakpoints(std::move(breakpoints));
    m_compared = entry ? entry->origin : nullptr;
    Q_EMIT readingChanged();
}

void Workbench::setMode(Mode mode) {
    m_mayChooseMode = false;
    if (std::exchange(m_mode, mode) != mode)
        Q_EMIT modeChanged();
}

void Workbench::read(const RunHandle& entry, const RunHandle& compared, int step) {
    if (session.wanted() != entry)
        show(entry);
    m_compared = compared;
    setMode(Mode::Read);
    Q_EMIT readingChanged();
    if (step != 0)
        Q_EMIT stepWanted(step);
}

void Workbench::letModelGoOn(const Continuation& wanted) {
    if (isCallingTools())
        return;
    m_liveActivity = tr("Restoring the run");
    m_caller.post([this, wanted, viewpoint = draft.viewpoint()](const JobQueue::Channel& channel) {
        const auto say = [&](const std::string& activity) {
            channel.deliver([this, activity] {
                m_liveActivity = oneLine(activity, 80);
                Q_EMIT callingChanged();
            });
        };
        const auto warn = [&](const std::string& message) {
            channel.deliver([this, message] { Q_EMIT warned(toQt(message)); });
        };
        Continuation cancellable = wanted;
        cancellable.endpoint.cancelled = &channel.cancelled();
        const auto run = std::make_shared<const transcript::Run>(continueRun(
            cancellable, viewpoint, say, warn, [&](const std::string& call) { return askFromJob(channel, call); }));
        channel.deliver([this, wanted, run] {
            RunHandle first = wanted.entry;
            while (first->origin)
                first = first->origin;
            read(runs.addBranch(wanted.entry,
                                [&](RunEntry& entry) {
                                    entry = {.file = entry.file,
                                             .run = run,
                                             .branch = entry.branch,
                                             .origin = first,
                                             .resumedAfter = wanted.lastStep};
                                }),
                 first);
        });
    });
}

void Workbench::followGrowth(const RunHandle& earlier, const RunHandle& later) {
    const OpenRun* run = session.isSettled() ? session.run() : nullptr;
    m_followsGrowth =
        m_followsGrowth || (run && recording::isRecording(later->file.toStdString()) && run->entry == earlier &&
                            session.snapshot().position == debug::Position::endOf(run->program.stepCount()));
    m_seeksTrouble = false;
    session.extend(earlier, later, m_followsGrowth);
}

bool Workbench::canCallTools() const {
    return session.run() && session.run()->entry->isScript && tools::hasLiveTools(draft.loaded().policy);
}

bool Workbench::askFromJob(const JobQueue::Channel& channel, const std::string& call) {
    const auto answer = std::make_shared<std::promise<bool>>();
    std::future<bool> given = answer->get_future();
    channel.deliver([this, answer, call] { answer->set_value(approve && approve(toQt(call))); });
    while (given.wait_for(std::chrono::milliseconds(20)) != std::future_status::ready) {
        if (channel.cancelled())
            return false;
    }
    return given.get();
}

void Workbench::callTools() {
    if (!canCallTools() || isCallingTools())
        return;
    m_liveActivity = tr("Running with tools");
    m_caller.post([this, script = session.run()->entry,
                   policy = draft.loaded().policy](const JobQueue::Channel& channel) {
        const auto warn = [&](const std::string& message) {
            channel.deliver([this, message] { Q_EMIT warned(toQt(message)); });
        };
        const auto ask = [&](const std::string& call) { return askFromJob(channel, call); };
        const auto run =
            std::make_shared<const transcript::Run>(runWithLiveTools(*script, policy, warn, ask, channel.cancelled()));
        channel.deliver([this, script, run] {
            branch(script, 0, [&](RunEntry& entry) {
                entry.run = run;
                entry.edits.clear();
                entry.hasCalledTools = true;
            });
        });
    });
}

void Workbench::applyViewpoint() {
    m_seeksTrouble = false;
    session.setViewpoint(draft.viewpoint());
    runs.setViewpoint(draft.viewpoint());
}

void Workbench::show(const RunHandle& entry, int step) {
    m_seeksTrouble = m_followsGrowth = false;
    if (step != 0 && session.run() && session.run()->entry == entry && session.isSettled())
        session.showStep(step);
    else
        session.open(entry, step);
}

void Workbench::changePolicy(const policy::Fix& fix) {
    std::vector<policy::Fix> fixes;
    // Without a policy, the run supplies the profile and the imports. They are written into the new policy, so that it
    // means the same when it is read from its file.
    if (const OpenRun* run = session.run(); run && draft.isEmpty()) {
        const bool isScript = run->entry->isScript;
        const policy::Policy& own = draft.loaded().policy;
        const policy::Policy meant = isScript ? own : replay::policyFor(*run->entry->run, own);
        for (const char* key : {"profile", "release"}) {
            const policy::Setting& setting = *policy::findSetting(key);
            if (spellValue(meant, setting) != spellValue({}, setting))
                fixes.push_back({key, policy::Fix::Action::Set, spellValue(meant, setting)});
        }
        const auto builtIn = policy::profileImports(meant);
        for (const policy::Entry& entry : run->policy().imports.allow) {
            if (draft.isAsRecorded() && !isScript && entry.value != "*" &&
                std::ranges::count(builtIn, entry.value) == 0)
                fixes.push_back({"imports.allow", policy::Fix::Action::Add, entry.value});
        }
    }
    fixes.push_back(fix);
    draft.apply(fixes);
}

void Workbench::branch(const RunHandle& original, int step, const std::function<void(RunEntry&)>& change) {
    show(runs.addBranch(original, change), step);
}

void Workbench::branchWithCode(const RunHandle& original, int step, std::string code) {
    branch(original, step, [&](RunEntry& entry) { entry.edits[step].code = std::move(code); });
}

void Workbench::branchWithToolResult(const RunHandle& original, int step, interpreter::ToolExchange exchange) {
    branch(original, step, [&](RunEntry& entry) {
        auto& results = entry.edits[step].toolResults;
        std::erase_if(results, [&](const interpreter::ToolExchange& known) { return known.call == exchange.call; });
        results.push_back(std::move(exchange));
    });
}

void Workbench::branchWithProfile(policy::Profile profile) {
    branch(session.run()->entry, session.step(), [profile](RunEntry& entry) { entry.profile = profile; });
}

void Workbench::saveRecording(const QString& path) {
    const OpenRun& run = *session.run();
    // The recording is written elsewhere first: a recorder appends, and an old file must stay whole until the new one
    // is.
    const QTemporaryDir scratch;
    const std::string written = scratch.filePath("recording.jsonl").toStdString();
    const RunSummary* summary = runs.summaryOf(run.entry);
    replay::recordReplay(written, summary ? *summary->asShown : *run.entry->run, run.replayed);
    files::writeAtomically(path.toStdString(), files::read(written), files::Readers::Owner);
    runs.markSaved(run.entry);
}

} // namespace gatewalk::gui
