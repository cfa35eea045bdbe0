#include "debug/repeater.h"

#include "runtime/runtime.h"

#include <cmath>

namespace gatewalk::debug {
namespace {

constexpr size_t kMostCheckpoints = 64;
/// The newest checkpoint stays whatever its size.
constexpr size_t kMostCheckpointBytes = size_t{256} << 20U;
/// A checkpoint is made after running this many times as long as the last one took, so they add about a quarter to the
/// time at most.
constexpr double kRunningPerCheckpoint = 4;

} // namespace

void Repeater::startBy(int step) {
    const auto after = m_checkpoints.upper_bound(step);
    const int kept = after == m_checkpoints.begin() ? 0 : std::prev(after)->first;
    m_next = std::max(kept, m_program.firstSharingStateWith(step));
    m_unsavedSeconds = 0;
    if (m_next == kept)
        m_interpreter->restore(*m_checkpoints[kept]);
}

interpreter::StepResult Repeater::runNext(interpreter::StepOptions options) {
    const ProgramStep& step = m_program.step(m_next);
    if (m_next == 1 || step.startsAfresh) {
        m_checkpoints.clear();
        m_interpreter.reset();
        m_interpreter = std::make_unique<interpreter::Interpreter>(m_program.setup);
    }
    options.number = m_next++;
    options.journal = step.result ? &step.result->journal : &step.journal;
    options.isRepeat = step.result.has_value();
    options.skipsWaiting = true;
    interpreter::StepResult result = m_interpreter->run(step.code, options);
    m_unsavedSeconds += result.seconds;
    return result;
}

void Repeater::offerCheckpoint() {
    if (m_next == 1 || m_program.step(m_next).startsAfresh)
        return;
    if (!m_checkpoints.contains(m_next)) {
        if (m_unsavedSeconds <= kRunningPerCheckpoint * m_checkpointSeconds)
            return;
        const auto start = std::chrono::steady_clock::now();
        m_checkpoints[m_next] = m_interpreter->checkpoint();
        m_checkpointSeconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
        thinCheckpoints();
    }
    m_unsavedSeconds = 0;
}

/// Lets the gaps between checkpoints grow with their distance from here.
void Repeater::thinCheckpoints() {
    const runtime::Heap& heap = m_interpreter->runtime().heap;
    while (m_checkpoints.size() > kMostCheckpoints ||
           (m_checkpoints.size() > 1 && heap.bytesSaved() > kMostCheckpointBytes)) {
        int leastMissed = 0;
        double leastLoss = INFINITY;
        int before = 1;
        for (const auto& [step, checkpoint] : m_checkpoints) {
            const double loss =
                step == m_next ? INFINITY : (step - before) / std::abs(static_cast<double>(step - m_next));
            if (loss < leastLoss) {
                leastLoss = loss;
                leastMissed = step;
            }
            before = step;
        }
        m_checkpoints.erase(leastMissed);
    }
}

} // namespace gatewalk::debug
