#include "gui/core/session.h"

#include "base/strings.h"
#include "gui/core/text.h"
#include "replay/debugging.h"
#include "syntax/parser.h"
#include "syntax/scopes.h"
#include "workspace/layout.h"

#include <algorithm>
#include <utility>

namespace gatewalk::gui {
namespace {

using debug::Debugger;
using debug::EventKind;
using debug::Motion;
using debug::Position;
using debug::StopReason;

void addBoundNames(const syntax::Tree& tree, OpenRun& run) {
    const syntax::Scopes scopes = syntax::analyzeScopes(tree);
    for (const syntax::Scope& scope : scopes.all) {
        for (const syntax::Symbol& symbol : scope.symbols) {
            if (symbol.isAssigned)
                run.boundNames.emplace(symbol.name);
        }
    }
}

std::shared_ptr<const OpenRun> openRun(const RunHandle& entry, const Viewpoint& viewpoint, Purpose purpose,
                                       const std::atomic<bool>& cancelled) {
    auto run = std::make_shared<OpenRun>(OpenRun{entry, replayEntry(*entry, viewpoint, cancelled, purpose).shown});
    if (cancelled)
        return nullptr;
    if (run->replayed.steps.empty())
        run->replayed.steps.push_back({.number = 1});
    run->program = replay::programOf(run->replayed);
    for (const debug::ProgramStep& step : run->program.steps) {
        if (const auto& tree = run->trees.emplace_back(syntax::parseModule(step.code).tree))
            addBoundNames(*tree, *run);
    }
    policy::Policy wanted = run->policy();
    wanted.host = (entry->isScript || !viewpoint.isAsRecorded ? viewpoint.draft : viewpoint.saved).host;
    const auto mayHaveWritten = [](const debug::ProgramStep& step) {
        return !step.result->journal.host.empty() || !step.result->files().empty();
    };
    if (run->policy().host.isReadOnly && workspace::reachesDisk(wanted) &&
        std::ranges::any_of(run->program.steps, mayHaveWritten))
        run->withheld = {wanted.host.jail, workspace::Layout(wanted).write};
    const auto hasQuirks = [](const replay::ReplayedStep& step) { return step.result && !step.result->quirks.empty(); };
    if (entry->edits.empty() && std::ranges::any_of(run->replayed.steps, hasQuirks))
        run->difference = findings::compareProfiles(*entry->run, run->replayed);
    return run;
}

int firstTroubledStep(const OpenRun& run) {
    const auto& steps = run.replayed.steps;
    auto found = std::ranges::find_if(
        steps, [&run](const replay::ReplayedStep& step) { return troubleIn(step, *run.entry).has_value(); });
    if (found == steps.end())
        found = std::ranges::find_if(steps, [](const replay::ReplayedStep& step) { return step.result.has_value(); });
    return found == steps.end() ? 1 : static_cast<int>(found - steps.begin()) + 1;
}

Motion towards(EventKind kind, debug::Direction direction = debug::Direction::Forward) {
    return {.kind = Motion::Kind::ToEvent, .direction = direction, .event = kind};
}

StopReason landIn(Debugger& debugger, const OpenRun& run, int step) {
    const std::optional<Trouble> trouble = troubleIn(run.step(step), *run.entry);
    if (!trouble)
        return debugger.goTo(Position::startOf(step), true);
    const bool isLast = trouble->isFatal || trouble->event == EventKind::StepEnded;
    const Position edge = isLast ? Position::endOf(step) : Position::startOf(step);
    const StopReason reason = debugger.goTo(edge);
    if (reason == StopReason::Cancelled || trouble->event == EventKind::StepEnded)
        return reason;
    debugger.move(towards(trouble->event, isLast ? debug::Direction::Backward : debug::Direction::Forward));
    return debugger.snapshot().position.step == step ? reason : debugger.goTo(edge);
}

} // namespace

int OpenRun::stepOf(const interpreter::Location& location) const {
    const auto found = std::ranges::find(program.steps, location.source,
                                         [](const debug::ProgramStep& step) { return step.result->source; });
    return found == program.steps.end() ? 0 : static_cast<int>(found - program.steps.begin()) + 1;
}

Session::Session(QObject* parent) : QObject(parent) {
    connect(&m_jobs, &JobQueue::busyChanged, this, &Session::busyChanged);
    connect(&m_jobs, &JobQueue::failed, this, &Session::said);
}

Session::~Session() {
    m_jobs.cancelAll();
    if (const auto current = debugger())
        current->interrupt();
}

std::shared_ptr<Debugger> Session::debugger() {
    const std::lock_guard lock(m_debuggerMutex);
    return m_debugger;
}

void Session::open(const RunHandle& entry, int step, Purpose purpose, std::optional<Position> position) {
    m_jobs.cancelAll();
    if (const auto current = debugger())
        current->interrupt();
    if (m_wanted != entry) {
        m_wanted = entry;
        Q_EMIT wantedChanged();
    }
    m_wantedStep = step;
    m_keptPosition = position;
    m_isOpening = entry != nullptr;
    if (!entry) {
        m_run.reset();
        Q_EMIT runChanged();
        return;
    }
    m_jobs.post([this, entry, step, purpose, position, viewpoint = m_viewpoint](const JobQueue::Channel& channel) {
        const std::shared_ptr<const OpenRun> run = openRun(entry, viewpoint, purpose, channel.cancelled());
        if (!run)
            return;
        auto fresh = std::make_shared<Debugger>(run->program);
        {
            const std::lock_guard lock(m_debuggerMutex);
            m_debugger = fresh;
        }
        const int landing = step == 0 ? firstTroubledStep(*run) : std::min(step, run->program.stepCount());
        if ((position ? fresh->goTo(*position, true) : landIn(*fresh, *run, landing)) == StopReason::Cancelled)
            return;
        channel.deliver([this, run, snapshot = fresh->snapshot()] {
            m_run = run;
            m_isOpening = false;
            m_snapshot = snapshot;
            m_frame = 0;
            m_map.reset();
            m_mappedStep = 0;
            Q_EMIT runChanged();
            arrive(snapshot, StopReason::Arrived);
        });
    });
}

void Session::extend(const RunHandle& earlier, const RunHandle& later, bool toNewestStep) {
    if (!toNewestStep && m_wanted != earlier)
        return;
    const std::optional<Position> position = isSettled() ? std::optional(m_snapshot.position) : m_keptPosition;

    open(later, toNewestStep ? static_cast<int>(later->run->steps.size()) : m_wantedStep, Purpose::Debugging,
         toNewestStep ? std::nullopt : position);
}

void Session::setViewpoint(Viewpoint viewpoint) {
    m_viewpoint = std::move(viewpoint);
    if (m_wanted)
        open(m_wanted, isSettled() ? step() : m_wantedStep);
}

void Session::pause() {
    if (const auto current = debugger())
        current->interrupt();
    // A replay has no place to pause at, so it is given up.
    if (m_isOpening) {
        open(nullptr);
        Q_EMIT said(tr("The replay was cancelled. Choose a run to start it again."));
    }
}

void Session::travel(Travel travel, const void* topic) {
    if (!isSettled())
        return;
    Q_EMIT travelled();
    m_jobs.post(
        [this, travel = std::move(travel), breakpoints = m_breakpoints](const JobQueue::Channel& channel) {
            const std::shared_ptr<Debugger> current = debugger();
            current->setBreakpoints(breakpoints);
            const StopReason reason = travel(*current);
            channel.deliver([this, reason, snapshot = current->snapshot(), remark = current->remark()] {
                arrive(snapshot, reason);
                if (reason == StopReason::Breakpoint && !remark.empty())
                    Q_EMIT remarked(tr("Stopped because %1.").arg(oneLine(strings::trimEnd(remark, "."), 300)));
            });
        },
        topic);
}

void Session::arrive(debug::Snapshot snapshot, StopReason reason) {
    if (reason == StopReason::NotFound)
        Q_EMIT said(tr("There is none in that direction."));
    else if (reason == StopReason::Boundary)
        Q_EMIT said(snapshot.kind == EventKind::StepEnded ? tr("This is the end of the run.")
                                                          : tr("This is the start of the run."));
    m_snapshot = std::move(snapshot);
    m_frame = 0;
    requestMap();
    Q_EMIT moved();
}

void Session::requestMap() {
    if (std::exchange(m_mappedStep, step()) == step())
        return;
    m_mapper.post(
        [this, run = m_run, number = step()](const JobQueue::Channel& channel) {
            channel.deliver([this, map = debug::mapStep(run->program, number, &channel.cancelled())] {
                m_map = map;
                Q_EMIT mapChanged();
            });
        },
        this);
}

void Session::move(Motion motion) {
    motion.passesLeaves = passesLeaves;
    travel([motion](Debugger& debugger) { return debugger.move(motion); });
}

void Session::goTo(Position position) {
    travel([position](Debugger& debugger) { return debugger.goTo(position, true); }, this);
}

void Session::showStep(int step) {
    if (m_run && step >= 1 && step <= m_run->program.stepCount())
        travel([run = m_run, step](Debugger& debugger) { return landIn(debugger, *run, step); }, this);
}

void Session::showEvent(int step, EventKind kind, syntax::Range range) {
    travel([kind, range, step](Debugger& debugger) {
        StopReason reason = debugger.goTo(Position::startOf(step));
        while (reason == StopReason::Arrived &&
               (debugger.snapshot().kind != kind || debugger.snapshot().location.range != range))
            reason = debugger.move(towards(kind));
        return reason;
    });
}

void Session::showStatement(Position inside, int codeStep, uint32_t line) {
    travel(
        [=](Debugger& debugger) {
            debugger.setBreakpoints({});
            const StopReason reason = debugger.goTo(inside);
            const debug::Snapshot& here = debugger.snapshot();
            if (reason == StopReason::Cancelled ||
                (here.kind == EventKind::Entered && syntax::isStatementKind(here.nodeKind) &&
                 here.location.begin().line == line))
                return reason;
            // An `except` line starts no statement. The move then finds nothing, and the position stays at `inside`.
            debugger.move({.kind = Motion::Kind::ToLine,
                           .direction = debug::Direction::Backward,
                           .step = codeStep,
                           .line = line});
            return reason;
        },
        this);
}

void Session::selectFrame(size_t frame) {
    if (frame < m_snapshot.stack.size() && std::exchange(m_frame, frame) != frame)
        Q_EMIT moved();
}

int Session::codeStep() const {
    return location().source && location().step > 0 ? location().step : step();
}

std::shared_ptr<const syntax::Tree> Session::codeTree() const {
    const auto tree = m_run ? m_run->trees[codeStep() - 1] : nullptr;
    return tree && (!location().source || location().source->text() == tree->source().text()) ? tree : nullptr;
}

void Session::setBreakpoints(debug::Breakpoints breakpoints) {
    m_breakpoints = std::move(breakpoints);
    Q_EMIT breakpointsChanged();
}

} // namespace gatewalk::gui
