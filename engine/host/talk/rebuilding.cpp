// How a conversation gets a worker that has been told all of its history.

#include "base/random.h"
#include "host/talk/allowances.h"
#include "host/talk/conversation.h"
#include "host/talk/worker.h"
#include "workspace/journaled_files.h"

#include <thread>

namespace gatewalk::host {
namespace {

/// Each of the earlier steps had a time limit of its own, so repeating them all may take several.
Patience patienceToCatchUp(const std::atomic<bool>* cancelled) {
    constexpr double kSteps = 10;
    constexpr double kForever = 1e9;
    const double limit = runtime::Runtime::current().policy.limits.seconds;
    return {limit > 0 ? std::max(kSteps * limit, kStartSeconds) : kForever, cancelled};
}

/// Whether making a call again could write a file or send a request a second time.
bool callsHaveEffects() {
    const policy::Policy& policy = runtime::Runtime::current().policy;
    return workspace::reachesDisk(policy) || (!policy.host.network.empty() && !policy.host.isReadOnly);
}

} // namespace

void Conversation::rememberFiles() {
    if (const std::optional<workspace::ChangeList> changes = m_files.changesForLibraries())
        remember(LineKind::Files, *changes);
}

void Conversation::bringWorkerUpToDate() {
    if (m_worker && m_worker->issued == m_state.history.end() && m_workersZone == m_given.zone)
        return;
    if (!m_worker || !m_worker->canCatchUp(m_state.history))
        return rebuildWorker();
    const Patience patience = patienceToCatchUp(m_given.cancelled);
    if (m_workersZone != m_given.zone)
        m_worker->tell(LineKind::Zone, m_workersZone = m_given.zone, patience);
    m_worker->catchUp(m_state.history, patience, memoryLimit());
}

std::unique_ptr<Worker> Conversation::newWorker() const {
    const Patience patience(kStartSeconds, m_given.cancelled);
    const policy::Policy& policy = runtime::Runtime::current().policy;
    const bool isReplay = m_mayRepeatWrites || policy.host.isReadOnly;
    auto worker = std::make_unique<Worker>(policy, m_state.imports.value_or(""), isReplay, patience);
    worker->tell(LineKind::Seed, m_state.seed, patience);
    if (m_state.unrepeatableCount > 0)
        worker->tell(LineKind::ObjectCount, std::to_string(m_state.unrepeatableCount), patience);
    if (!m_given.zone.empty())
        worker->tell(LineKind::Zone, m_given.zone, patience);
    return worker;
}

void Conversation::rebuildWorker() {
    const Excused excused;
    if (m_state.seed.empty())
        note(LineKind::Seed, randomHex());
    m_firstStart = m_firstStart.value_or(std::chrono::system_clock::now());
    m_workersZone = m_given.zone;
    m_worker.reset();
    m_worker = newWorker();
    const bool mayRepeat = m_mayRepeatWrites || !callsHaveEffects();
    if (!m_state.hasPastRequests || (mayRepeat && m_state.history.isWhole())) {
        try {
            m_worker->catchUp(m_state.history, patienceToCatchUp(m_given.cancelled), memoryLimit());
            if (std::exchange(m_hasLostWorker, false) && m_state.hasPastRequests && !m_requestStart)
                compareWithSecondWorker(Clock::now());
            return;
        } catch (const Loss& loss) {
            if (loss.cause == Loss::Cause::Cancelled)
                throw;
        }
        m_worker.reset();
        m_worker = newWorker();
    }
    note(LineKind::FreshStart, {});
    m_worker->catchUp(m_state.history, patienceToCatchUp(m_given.cancelled), memoryLimit());
}

/// The digests cover only what the program was told. An object may hold the time, or other input that changes, without
/// having shown it. So the history is sent to a second worker too, and objects that differ between the two are dropped.
void Conversation::compareWithSecondWorker(Clock::time_point firstEnd) {
    if (callsHaveEffects())
        return;
    const Patience patience = patienceToCatchUp(m_given.cancelled);
    const std::unique_ptr<Worker> second = newWorker();
    const std::chrono::nanoseconds since = m_firstStart->time_since_epoch();
    second->tell(LineKind::FilesUnchangedSince, std::to_string(since.count()), patience);
    // Some clocks count whole seconds.
    std::this_thread::sleep_until(firstEnd + std::chrono::seconds(1));
    second->catchUp(m_state.history, patience, memoryLimit());
    note(LineKind::Expected, second->tell(LineKind::Fingerprints, {}, patience, memoryLimit()));
    m_worker->catchUp(m_state.history, patience, memoryLimit());
}

/// Empties the history, apart from the open requests. The numbers of the objects that are lost are not used again.
void Conversation::forgetPast() {
    const Tape before = std::exchange(m_state.history, {});
    m_state.hasPastRequests = false;
    remember(LineKind::ObjectCount, std::to_string(m_state.objectCount));
    m_files.forgetLibraries();
    rememberFiles();
    if (!m_requestStart)
        return;
    for (Tape::Reader open(before, *std::exchange(m_requestStart, m_state.history.end())); open.line(); open.advance())
        remember(open.line()->kind, open.line()->body);
}

} // namespace gatewalk::host
