#pragma once

// The talk with the worker, as a journal of lines (line.h). The worker cannot go back in time, but a step must be
// repeatable, so there are two records of the talk:
//
//  - Each step's journal has every line of that step. While a repeated step sends the messages that its journal has,
//    the journal answers and no worker is needed.
//  - The *history* has all that the engine has sent in all steps, with a digest of each answer. Sending it to a new
//    worker rebuilds the library's objects, and the digests show whether they came out the same.
//
// Say that a replay repeats steps 1 and 2 from their journals, and the user has edited step 3. Its first message that
// the journal lacks makes the conversation *diverge*. A worker is started, is sent the history, and then gets the new
// message. The journals are not used again after that. If the history cannot be repeated, because it might write a file
// twice or gives other answers, the worker starts empty, and using an older handle ends the step.
//
// A worker is asked something new only when it has been told exactly the history: `issued == history.end()`.

#include "host/talk/loss.h"
#include "host/talk/tape.h"

#include <functional>
#include <map>
#include <span>
#include <utility>

namespace gatewalk::workspace {
class JournaledFiles;
}

namespace gatewalk::host {

class Worker;

struct StepJournal {
    /// What an earlier run of the step wrote; may be null.
    const Tape* lines = nullptr;
    bool isRepeat = false;
    const std::atomic<bool>* cancelled = nullptr;
    /// The time zone as TZ would name it, or empty for the machine's.
    std::string zone;
};

class Conversation {
public:
    /// All that lasts from one step to the next, apart from the worker itself.
    struct State {
        /// What brings a new worker to the present: see `Worker::catchUp`.
        Tape history;
        bool hasPastRequests = false;
        std::string seed;
        /// What the worker's template has imported.
        std::optional<std::string> imports;
        uint64_t objectCount = 0;
        /// How many of the objects were made in a recording of version 1, and so cannot be made again.
        uint64_t unrepeatableCount = 0;
        /// The worker has sent its message, and waits for the engine's.
        bool isListening = true;
        /// Something happened that the given journals do not hold, so they are no guide from here on.
        bool hasDiverged = false;
        /// Messages have been taken out of the history, so the changes to twins that they carried must be sent again.
        bool hasGoneBack = false;
        std::map<std::string, std::string, std::less<>> previews;
        std::map<std::string, std::string, std::less<>> glances;
    };

    /// With `mayRepeatWrites`, a worker is rebuilt even if that may write to the user's files a second time.
    Conversation(bool mayRepeatWrites, workspace::JournaledFiles& files);
    ~Conversation();

    void startStep(const StepJournal& journal);
    Tape finishStep();
    bool wasUsedInStep() const { return !m_written.empty(); }
    /// How long the step has waited for the worker's answers.
    std::chrono::nanoseconds timeInLibraries() const { return m_timeInLibraries; }

    /// Between steps. The worker cannot go back: it is kept for a run that takes the same way again, and rebuilt for
    /// one that asks it something else.
    const State& state() const { return m_state; }
    void restore(const State& state) { m_state = state; }

    void setImports(std::string imports) { m_state.imports = std::move(imports); }
    bool takeGoingBack() { return std::exchange(m_state.hasGoneBack, false); }

    /// Brackets a request. If it ends without its reply, the worker is given up, along with all requests around it.
    class Request {
    public:
        /// If time runs out in a request that is not interruptible, the worker is given up.
        Request(Conversation& conversation, bool isInterruptible);
        ~Request();
        Request(const Request&) = delete;
        Request& operator=(const Request&) = delete;

        bool isAlive() const { return m_generation == m_conversation.m_generation; }
        /// After each message of the worker's: a request of its own, or the reply to one that named these handles.
        void pause() { m_conversation.followSideLines(); }
        void finish(std::span<const uint32_t> named);

    private:
        Conversation& m_conversation;
        uint64_t m_generation;
        bool m_isFinished = false;
    };

    /// Also tells the worker of the numbers that `findGarbage` gives. Returns them, or those in the journal instead.
    std::vector<int64_t> send(std::string_view message, const std::function<std::vector<int64_t>()>& findGarbage);
    /// A line that `isSaidByWorker`, or `Interrupted`. Throws `Loss`.
    Line receive();
    /// Ends the worker, journals `loss` as the reason, and takes the open requests out of the history.
    void lose(const Loss& loss);

    /// The journal's next line, if it is `LineKind::FirstFormat`.
    std::optional<std::string_view> lineInFirstFormat() const;
    void passLineInFirstFormat(uint64_t objectCount = 0);

    /// The step is ending. From now until the outermost request ends, the worker has only a moment to answer.
    void hurry();
    /// Whether `message` can be sent without leaving a journal or starting a worker.
    bool expects(std::string_view message) const;
    /// Journals a yes or no that may differ between runs. It calls `find` in a live run, and gives the journal's answer
    /// in a repeat. Call it right after a message of the worker's.
    bool confirm(std::string_view topic, const std::function<bool()>& find);

    /// The answers come from a worker and not from the journal.
    bool isLive() const;
    /// Does nothing unless `isLive`. `key` is an object's number or a module's name.
    void look(const std::string& key, bool isGlance);
    void forgetPreviews();
    /// What the worker has changed in its copy of the files in memory. Nothing unless `isLive`.
    std::optional<std::string> collectFiles(uint64_t mostBytes);
    /// JSON; empty if none is known.
    std::string_view preview(const std::string& key, bool isGlance) const;

private:
    using Clock = std::chrono::steady_clock;

    /// The journal's next line; null once it is no guide.
    const LineView* given() const;
    void followSideLines();
    void leaveJournal();
    void write(LineKind kind, std::string_view body);
    void remember(LineKind kind, std::string_view body);
    void note(LineKind kind, std::string_view body);
    void noteMessage(const Line& line);
    Line listen();
    Patience patience() const;
    /// Nothing unless `isLive`, or if it fails.
    std::optional<std::string> askAside(LineKind kind, std::string_view body, double seconds, size_t mostBytes);
    void goBack();

    // In rebuilding.cpp.

    void bringWorkerUpToDate();
    std::unique_ptr<Worker> newWorker() const;
    void rebuildWorker();
    void compareWithSecondWorker(Clock::time_point firstEnd);
    void forgetPast();
    void rememberFiles();

    bool m_mayRepeatWrites;
    workspace::JournaledFiles& m_files;
    StepJournal m_given;
    std::optional<Tape::Reader> m_reader;
    Tape m_written;
    /// How long a tape may grow.
    uint64_t m_mostBytes = 0;
    std::chrono::nanoseconds m_timeInLibraries{};
    std::vector<int64_t> m_released;
    bool m_wasLastFromJournal = false;

    State m_state;
    std::unique_ptr<Worker> m_worker;
    /// As `StepJournal::zone`.
    std::string m_workersZone;
    /// When the first worker started, and whether one has died since the objects were last checked.
    std::optional<std::chrono::system_clock::time_point> m_firstStart;
    bool m_hasLostWorker = false;

    /// Counts the workers that were lost, so that a `Request` can tell whether its own is still there.
    uint64_t m_generation = 0;
    size_t m_openRequests = 0;
    /// Where the outermost open request starts in the history, once it has been sent.
    std::optional<Tape::Mark> m_requestStart;
    bool m_isInterruptible = true;
    /// The deadline that `hurry` set, and the cause to report if the worker misses it.
    std::optional<Clock::time_point> m_lastMoment;
    Loss::Cause m_causeOfHurry = Loss::Cause::Abandoned;
    bool m_wasInterrupted = false;
};

} // namespace gatewalk::host
