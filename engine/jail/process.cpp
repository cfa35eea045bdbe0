#include "jail/process.h"

#include "base/environment.h"
#include "base/files.h"
#include "base/strings.h"
#include "jail/sharing.h"
#include "platform/platform.h"

#include <fmt/core.h>

#include <condition_variable>
#include <csignal>
#include <cstring>
#include <filesystem>
#include <mutex>
#include <thread>

#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>

namespace gatewalk::jail {
namespace {

using namespace std::chrono_literals;

struct SignalName {
    int number;
    std::string_view name;
};

/// Those of POSIX that end a process.
constexpr SignalName kSignalNames[] = {
    {SIGABRT, "SIGABRT"}, {SIGALRM, "SIGALRM"}, {SIGBUS, "SIGBUS"},       {SIGFPE, "SIGFPE"},   {SIGHUP, "SIGHUP"},
    {SIGILL, "SIGILL"},   {SIGINT, "SIGINT"},   {SIGKILL, "SIGKILL"},     {SIGPIPE, "SIGPIPE"}, {SIGPROF, "SIGPROF"},
    {SIGQUIT, "SIGQUIT"}, {SIGSEGV, "SIGSEGV"}, {SIGSYS, "SIGSYS"},       {SIGTERM, "SIGTERM"}, {SIGTRAP, "SIGTRAP"},
    {SIGUSR1, "SIGUSR1"}, {SIGUSR2, "SIGUSR2"}, {SIGVTALRM, "SIGVTALRM"}, {SIGXCPU, "SIGXCPU"}, {SIGXFSZ, "SIGXFSZ"}};

[[noreturn]] void failToStart(std::string_view what, int cause) {
    throw StartError(fmt::format("cannot start {}: {}", what, std::strerror(cause)));
}

/// All that a child needs, made beforehand because it may not allocate between `fork` and `exec`.
struct Launch {
    const char* program;
    std::vector<char*> arguments;
    std::vector<char*> environment;
    const char* folder;
    /// What becomes descriptor 0, 1 and so on; -1 keeps it.
    std::vector<int> sources;
    /// Where the child writes `errno` if it fails.
    int failure;
    pid_t parent;
    bool isJailed;
};

[[noreturn]] void becomeChild(Launch& launch) {
    setsid();
    platform::dieWithParent(launch.parent);
    if (launch.isJailed)
        platform::dropSessionSecrets();

    // The sources are first copied to higher numbers, since one of them can have the number that another is to get.
    const int count = static_cast<int>(launch.sources.size());
    const int failure = fcntl(launch.failure, F_DUPFD_CLOEXEC, count);
    for (int& source : launch.sources)
        source = source < 0 ? source : fcntl(source, F_DUPFD_CLOEXEC, count);
    for (int target = 0; target < count; ++target)
        dup2(launch.sources[target], target);
    platform::closeOnExecFrom(count);

    for (int number = 1; number < NSIG; ++number)
        std::signal(number, SIG_DFL);
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, nullptr);

    if (!*launch.folder || chdir(launch.folder) == 0)
        execve(launch.program, launch.arguments.data(), launch.environment.data());
    const int cause = errno;
    _exit(write(failure, &cause, sizeof cause) < 0 ? 126 : 127);
}

/// Linux sends the parent-death signal when the *thread* that forked ends, so all children come from one that never
/// does.
class Launcher {
public:
    static Launcher& instance() {
        static auto* const launcher = new Launcher;
        return *launcher;
    }

    /// The child's id, or `-errno`.
    pid_t start(Launch& launch) {
        const std::lock_guard turn(m_turn);
        std::unique_lock lock(m_mutex);
        m_request = &launch;
        m_changed.notify_all();
        m_changed.wait(lock, [&] { return !m_request; });
        return m_child;
    }

private:
    Launcher() {
        std::thread([this] { serve(); }).detach();
    }

    [[noreturn]] void serve() {
        sigset_t all;
        sigfillset(&all);
        pthread_sigmask(SIG_SETMASK, &all, nullptr);
        for (std::unique_lock lock(m_mutex);;) {
            m_changed.wait(lock, [&] { return m_request; });
            const pid_t child = fork();
            if (child == 0)
                becomeChild(*m_request);
            m_child = child < 0 ? -errno : child;
            m_request = nullptr;
            m_changed.notify_all();
        }
    }

    std::mutex m_turn;
    std::mutex m_mutex;
    std::condition_variable m_changed;
    Launch* m_request = nullptr;
    pid_t m_child = 0;
};

struct Ends {
    Descriptor ours;
    Descriptor theirs;
};

Ends makePipe(bool childReads) {
    std::array<Descriptor, 2> ends = platform::openPipe();
    if (!ends[0].isOpen())
        failToStart("a process", errno);
    return {std::move(ends[childReads ? 1 : 0]), std::move(ends[childReads ? 0 : 1])};
}

Ends makeChannel() {
    SocketPair pair;
    return {std::move(pair.ours), std::move(pair.theirs)};
}

Ends makeStream(Stream stream, bool childReads) {
    if (stream == Stream::Pipe)
        return makePipe(childReads);
    return {{}, Descriptor(stream == Stream::Null ? open("/dev/null", O_RDWR | O_CLOEXEC) : -1)};
}

std::vector<char*> pointersTo(const std::vector<std::string>& texts) {
    std::vector<char*> pointers;
    for (const std::string& text : texts) {
        if (text.find('\0') != std::string::npos)
            throw StartError("a command cannot hold a null character");
        pointers.push_back(const_cast<char*>(text.c_str()));
    }
    pointers.push_back(nullptr);
    return pointers;
}

std::string makeScratchFolder() {
    std::string folder = files::resolve(environment::variable("TMPDIR", "/tmp"), "gatewalk-XXXXXX");
    if (!mkdtemp(folder.data()))
        failToStart("a process in " + folder, errno);
    return folder;
}

} // namespace

Environment currentEnvironment() {
    Environment variables;
    for (char** entry = platform::environmentVariables(); *entry; ++entry)
        variables.emplace(strings::before(*entry, "="), strings::after(*entry, "=").value_or(""));
    return variables;
}

std::optional<std::string> findProgram(const std::string& name) {
    const auto isProgram = [](const std::string& path) {
        return files::isRegularFile(path) && access(path.c_str(), X_OK) == 0;
    };
    if (strings::contains(name, "/"))
        return isProgram(name) ? std::optional(std::filesystem::absolute(name).string()) : std::nullopt;
    const char* path = std::getenv("PATH");
    for (std::optional<std::string_view> rest = path ? path : "/usr/bin:/bin"; rest;
         rest = strings::after(*rest, ":")) {
        const std::string candidate = fmt::format("{}/{}", strings::before(*rest, ":"), name);
        if (rest->starts_with('/') && isProgram(candidate))
            return candidate;
    }
    return std::nullopt;
}

std::string ExitStatus::describe() const {
    if (signal == 0)
        return fmt::format("exited with status {}", code);
    const auto* known = std::ranges::find(kSignalNames, signal, &SignalName::number);
    return known != std::end(kSignalNames) ? fmt::format("was killed by {}", known->name)
                                           : fmt::format("was killed by signal {}", signal);
}

Process::Process(const Command& command, const Streams& streams) : m_jail(command.jail) {
    const std::string name = command.arguments.empty() ? "" : command.arguments.front();
    const std::optional<std::string> program = findProgram(name);
    if (!program)
        throw StartError(fmt::format("cannot start '{}': there is no such program", name));
    if (!command.folder.empty() && !files::isFolder(command.folder))
        throw StartError(fmt::format("cannot start {}: {} is not a folder", name, command.folder));
    std::vector<std::string> variables;
    for (const auto& [variable, value] : command.environment)
        variables.push_back(variable + '=' + value);
    Launch launch{program->c_str(), {}, pointersTo(variables), command.folder.c_str()};

    std::vector<Descriptor> theirs;
    const auto add = [&](Ends ends) {
        fcntl(ends.ours.get(), F_SETFL, O_NONBLOCK);
        launch.sources.push_back(ends.theirs.get());
        m_ends.push_back(std::move(ends.ours));
        theirs.push_back(std::move(ends.theirs));
    };
    add(makeStream(streams.input, true));
    add(makeStream(streams.output, false));
    add(makeStream(streams.errors, false));
    if (streams.errors == Stream::Output)
        launch.sources[2] = streams.output == Stream::Inherit ? STDOUT_FILENO : launch.sources[1];
    for (size_t i = 0; i < streams.channels; ++i)
        add(makeChannel());
    std::vector<std::string> arguments = command.arguments;
    for (Descriptor& file : platform::jailFiles(m_jail, command.network, static_cast<int>(theirs.size()), arguments))
        launch.sources.push_back(theirs.emplace_back(std::move(file)).get());
    launch.arguments = pointersTo(arguments);
    Ends failure = makePipe(false);
    launch.failure = failure.theirs.get();
    launch.parent = getpid();
    launch.isJailed = m_jail != Kind::None;
    if (command.usesScratchFolder) {
        m_scratchFolder = makeScratchFolder();
        launch.folder = m_scratchFolder.c_str();
    }

    m_id = Launcher::instance().start(launch);
    failure.theirs.close();
    int cause = m_id < 0 ? -m_id : 0;
    while (m_id > 0 && read(failure.ours.get(), &cause, sizeof cause) < 0 && errno == EINTR) {
    }
    if (cause != 0) {
        if (m_id > 0)
            kill();
        removeScratchFolder();
        failToStart(name, cause);
    }
}

Process::~Process() {
    kill();
    removeScratchFolder();
}

std::optional<ExitStatus> Process::wait(std::chrono::milliseconds patience) {
    const auto end = std::chrono::steady_clock::now() + patience;
    for (auto pause = 100us; !m_status; pause = std::min<std::chrono::microseconds>(pause * 2, 5ms)) {
        // Left unreaped, the child keeps its group's number from being reused until the group is killed.
        siginfo_t ended{};
        if (waitid(P_PID, m_id, &ended, WEXITED | WNOHANG | WNOWAIT) != 0 || ended.si_pid != 0)
            return kill();
        if (std::chrono::steady_clock::now() >= end)
            break;
        std::this_thread::sleep_for(pause);
    }
    return m_status;
}

void Process::signalGroup(int signal) {
    if (!m_status)
        ::kill(-m_id, signal);
}

ExitStatus Process::kill() {
    if (m_status)
        return *m_status;
    platform::killGroup(m_jail, m_id);
    int status = 0;
    while (waitpid(m_id, &status, 0) < 0 && errno == EINTR) {
    }
    const int code = WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status);
    const bool isSignal = WIFSIGNALED(status) || (m_jail != Kind::None && code > 128 && code <= 128 + SIGSYS);
    m_status = ExitStatus{code, isSignal ? code - 128 : 0};
    return *m_status;
}

void Process::removeScratchFolder() {
    std::error_code ignored;
    if (!m_scratchFolder.empty())
        std::filesystem::remove_all(m_scratchFolder, ignored);
}

} // namespace gatewalk::jail
