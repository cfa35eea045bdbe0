#pragma once

#include "host/bridge.h"
#include "interpreter/client_values.h"
#include "interpreter/tool_dispatch.h"
#include "runtime/outside.h"
#include "runtime/place.h"
#include "workspace/journaled_files.h"

#include <chrono>

namespace gatewalk::vm {
class VirtualMachine;
}

namespace gatewalk::interpreter {

struct QueuedCall {
    ToolRequest request;
    runtime::Place place;
};

/// The outside as one interpreter sees it. It answers from a step's journal where it can and from the real world where
/// it cannot, and writes every answer down.
class World : public runtime::Outside {
public:
    explicit World(const Setup& setup)
        : m_files([this](uint64_t mostBytes) { return m_host.collectFiles(mostBytes); }),
          m_host({setup.keepsPreviews, setup.mayRepeatWrites}, m_files) {}

    /// `options` stays alive until `finishStep`.
    void startStep(const StepOptions& options);
    Journal finishStep();
    std::chrono::steady_clock::duration toolTime() const { return m_toolTime; }

    struct Checkpoint {
        host::Bridge::Checkpoint host;
        std::map<uint64_t, QueuedCall> uncollectedCalls;
        std::chrono::nanoseconds skipped;
        workspace::JournaledFiles::State files;
    };
    Checkpoint save() const { return {m_host.save(), m_queuedCalls, m_skipped, m_files.save()}; }
    void restore(const Checkpoint& checkpoint) {
        m_host.restore(checkpoint.host);
        m_queuedCalls = checkpoint.uncollectedCalls;
        m_skipped = checkpoint.skipped;
        m_files.restore(checkpoint.files);
    }

    /// Gives each request its result, after the calls that are queued.
    void callTools(std::span<ToolRequest> requests);
    /// Keeps a call back, so that others can join it. All are made once one is collected, another call is made, or the
    /// step ends. Returns its ticket.
    uint64_t queueCall(QueuedCall call);
    /// Makes the call, along with all that wait, unless it has been made.
    void makeCall(uint64_t ticket);
    /// Once for each ticket, in this step or a later one.
    QueuedCall collectCall(uint64_t ticket);
    /// The first of this step's calls that raised and has not been collected; null if there is none.
    const QueuedCall* uncollectedFailure();

    int64_t nanoseconds(Clock clock) override;
    const ZonePeriod& zoneAt(int64_t time) override;
    int64_t zoneToday() override;
    const ZonePeriod* namedZoneAt(std::string_view name, int64_t time) override;
    std::string_view zoneNames() override;
    workspace::Reply askFiles(const workspace::Request& request, std::string_view bytes) override;
    double lap() override;
    uint64_t entropy() override;
    void sleep(double seconds) override;
    runtime::Module* loadModule(runtime::Str* name) override;
    host::Bridge& foreign() override { return m_host; }
    runtime::Observer* observer() override { return m_options ? m_options->observer : nullptr; }

    /// Runs the library's Python source.
    vm::VirtualMachine* machine = nullptr;
    /// See `kMemberTool`.
    Tool memberTool{.name = std::string(kMemberTool)};
    Tool useTool{.name = std::string(kUseTool)};

private:
    const ToolResult* findJournaled(const std::string& call);
    std::optional<ToolResult> answerWithoutHandler(const ToolRequest& request);
    void makeCalls(std::span<ToolRequest> requests);
    void makeQueuedCalls();

    TimeZone& readZone();
    /// What this step has taken of the processor so far, here and in libraries.
    std::chrono::nanoseconds processorTime() const;

    workspace::JournaledFiles m_files;
    host::Bridge m_host;
    const StepOptions* m_options = nullptr;
    Journal m_written;
    std::vector<bool> m_isToolAnswerUsed;
    size_t m_firstUnusedToolAnswer = 0;
    /// By ticket, until they are collected.
    std::map<uint64_t, QueuedCall> m_queuedCalls;
    uint64_t m_lastTicket = 0;
    uint64_t m_lastTicketMade = 0;
    uint64_t m_lastTicketBeforeStep = 0;
    std::chrono::steady_clock::duration m_toolTime{};
    /// Waits that were skipped, which the clocks pretend have passed.
    std::chrono::nanoseconds m_skipped{};

    // These start afresh with each step.

    /// It has no name until it is read, unless the journal gave it.
    TimeZone m_zone;
    /// A copy of the zone, for expressions that the debugger evaluates.
    TimeZone m_asideZone;
    bool m_wasZoneRead = false;
    /// What such an expression reads is written here, and not in the step's journal.
    Journal m_asideNotes;
    std::chrono::nanoseconds m_threadTimeAtStart{};
    uint64_t m_lapCount = 0;
    double m_sleptInLap = 0;
    /// How much of the time in the processor and in tools earlier laps have counted.
    std::chrono::nanoseconds m_lapped{};
};

} // namespace gatewalk::interpreter
