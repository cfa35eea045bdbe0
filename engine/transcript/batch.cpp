#include "transcript/batch.h"

#include "base/files.h"
#include "base/strings.h"
#include "transcript/reader.h"

#include <algorithm>
#include <condition_variable>
#include <deque>
#include <filesystem>
#include <fmt/core.h>
#include <future>
#include <thread>

namespace gatewalk::transcript {

namespace {

/// So that one slow run does not leave the other cores idle.
constexpr size_t kRunsInFlightPerJob = 16;

std::vector<std::string> transcriptsIn(const std::string& folder) {
    namespace fs = std::filesystem;
    std::vector<std::string> found;
    std::error_code ignored;
    for (fs::recursive_directory_iterator entry(folder, fs::directory_options::skip_permission_denied, ignored), end;
         entry != end; entry.increment(ignored)) {
        const std::string name = entry->path().filename();
        if (name.starts_with('.') || name == "node_modules")
            entry.disable_recursion_pending();
        else if (entry->is_regular_file(ignored) &&
                 strings::isAmong(entry->path().extension().string(), ".json .jsonl .ndjson .gz .ipynb .log .txt .md"))
            found.push_back(entry->path());
    }
    std::sort(found.begin(), found.end());
    return found;
}

/// Threads that outlast their tasks: starting one takes a good part of the time of a short run.
class Pool {
public:
    using Task = std::packaged_task<std::function<void()>()>;

    explicit Pool(unsigned size) : m_size(size) {}

    ~Pool() {
        const std::lock_guard lock(m_mutex);
        m_isClosed = true;
        m_changed.notify_all();
    }

    std::future<std::function<void()>> add(Task task) {
        if (m_threads.size() < m_size)
            m_threads.emplace_back([this] { work(); });
        auto result = task.get_future();
        const std::lock_guard lock(m_mutex);
        m_tasks.push_back(std::move(task));
        m_changed.notify_one();
        return result;
    }

private:
    void work() {
        for (;;) {
            std::unique_lock lock(m_mutex);
            m_changed.wait(lock, [this] { return m_isClosed || !m_tasks.empty(); });
            if (m_isClosed)
                return;
            Task task = std::move(m_tasks.front());
            m_tasks.pop_front();
            lock.unlock();
            task();
        }
    }

    unsigned m_size;
    std::mutex m_mutex;
    std::condition_variable m_changed;
    std::deque<Task> m_tasks;
    bool m_isClosed = false;
    /// Last, so that they are joined before the rest goes.
    std::vector<std::jthread> m_threads;
};

class Batch {
public:
    Batch(const BatchOptions& options, const RunWork& work, const std::function<void(const BatchProblem&)>& onProblem)
        : m_options(options), m_work(work), m_onProblem(onProblem),
          m_jobs(options.jobs > 0 ? options.jobs : std::max(1U, std::thread::hardware_concurrency())), m_pool(m_jobs) {}

    void run() {
        for (const std::string& path : m_options.paths) {
            if (files::isFolder(path))
                readFolder(path);
            else
                readFile(path, false);
        }
        publishUntil(0);
    }

private:
    void readFolder(const std::string& folder) {
        const size_t before = m_runCount;
        for (const std::string& path : transcriptsIn(folder))
            readFile(path, true);
        if (m_runCount == before)
            report({fmt::format("{}: no transcript was found in this folder", folder), true});
    }

    void readFile(const std::string& path, bool wasFound) {
        try {
            readRuns(
                TextStream::fromFile(path), [&](Run run) { start(path, std::move(run)); },
                [&](const Problem& problem) {
                    report({fmt::format("{}:{}: {}", path, problem.line, problem.message), problem.isFatal});
                });
        } catch (const ReadError& error) {
            if (!wasFound || dynamic_cast<const NotATranscript*>(&error) == nullptr)
                report({fmt::format("{}: {}", path, error.what()), true});
        }
    }

    void start(const std::string& path, Run run) {
        if (m_runCount++ % m_options.shardCount != m_options.shardIndex)
            return;
        // Waiting for half of them at once spares most of the switches between threads.
        const size_t most = kRunsInFlightPerJob * m_jobs;
        if (m_pending.size() >= most)
            m_pending[most / 2].wait();
        publishUntil(most - 1);
        m_pending.push_back(m_pool.add(Pool::Task([this, path, run = std::move(run)] { return workOn(path, run); })));
    }

    std::function<void()> workOn(const std::string& path, const Run& run) const {
        try {
            return m_work(path, run);
        } catch (const std::exception& error) {
            const BatchProblem problem{
                fmt::format("{}:{}: run {} could not be replayed: {}", path, run.line, run.number, error.what()), true};
            return [this, problem] { m_onProblem(problem); };
        }
    }

    void report(const BatchProblem& problem) {
        publishUntil(0);
        m_onProblem(problem);
    }

    /// Publishes the finished runs at the front, and waits for more while over `limit` are pending.
    void publishUntil(size_t limit) {
        while (!m_pending.empty() && (m_pending.size() > limit || m_pending.front().wait_for(std::chrono::seconds(0)) ==
                                                                      std::future_status::ready)) {
            m_pending.front().get()();
            m_pending.pop_front();
        }
    }

    const BatchOptions& m_options;
    const RunWork& m_work;
    const std::function<void(const BatchProblem&)>& m_onProblem;
    unsigned m_jobs;
    std::deque<std::future<std::function<void()>>> m_pending;
    size_t m_runCount = 0;
    Pool m_pool;
};

} // namespace

void forEachRun(const BatchOptions& options, const RunWork& work,
                const std::function<void(const BatchProblem&)>& onProblem) {
    Batch(options, work, onProblem).run();
}

} // namespace gatewalk::transcript
