#include "base/files.h"
#include "base/strings.h"
#include "guards/paths.h"
#include "guards/shell/shell.h"
#include "jail/jail.h"
#include "tools/builtin/builtin.h"
#include "tools/output_limits.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <array>

#include <poll.h>
#include <unistd.h>

namespace gatewalk::tools {
namespace {

using Clock = std::chrono::steady_clock;

constexpr size_t kDefaultChars = 10'000;

jail::Command commandFor(const policy::Policy& policy, const std::string& script, const std::string& folder) {
    const policy::WorkspaceSettings& workspace = policy.workspace;
    jail::Grants grants{.write = {guards::workspaceOf(policy, guards::thisMachine())},
                        .folder = folder,
                        .network = commandsHaveNetwork(policy)};
    const auto grant = [](std::vector<std::string>& paths, const policy::Entries& entries, bool mayBeLinks = true) {
        for (const policy::Entry& entry : entries) {
            if (mayBeLinks || files::canonical(entry.value) == entry.value)
                paths.push_back(entry.value);
        }
    };
    grant(grants.read, workspace.readFolders);
    grant(grants.read, workspace.readFiles, false);
    grant(grants.read, policy.shell.path);
    grant(grants.write, workspace.writeFolders);
    grant(grants.write, workspace.writeFiles, false);
    jail::Command command = jail::confine(policy.host, {policy.shell.program, "-c", script}, grants);

    std::string searched;
    for (const policy::Entry& entry : policy.shell.path)
        searched += entry.value + ':';
    command.environment = {{"HOME", policy.host.jail ? command.environment["HOME"] : guards::onPaper().home},
                           {"LANG", command.environment["LANG"]},
                           {"PATH", command.environment["PATH"]},
                           {"PYTHONUNBUFFERED", "1"},
                           {"TERM", "dumb"}};
    for (const policy::Entry& entry : policy.shell.environment) {
        if (const char* value = std::getenv(entry.value.c_str()))
            command.environment[entry.value] = value;
    }
    command.environment["PATH"].insert(0, searched);
    return command;
}

/// A running command, and as much of its output as will be shown.
class Execution {
public:
    Execution(const jail::Command& command, size_t limit)
        : m_process(command, {.input = jail::Stream::Null}), m_limit(limit) {}

    /// Nothing if it had to be killed.
    std::optional<jail::ExitStatus> finish(double seconds, const Call& call) {
        const Clock::time_point start = Clock::now();
        std::optional<jail::ExitStatus> status;
        while (!status && !call.isCancelled() &&
               (seconds == 0 || std::chrono::duration<double>(Clock::now() - start).count() < seconds)) {
            const bool isSilent = !m_process.output().isOpen() && !m_process.errors().isOpen();
            read(isSilent ? 0 : kPollMilliseconds);
            status = m_process.wait(std::chrono::milliseconds(isSilent ? kPollMilliseconds : 0));
        }
        m_process.kill();
        // A process that left the group could write for ever.
        for (int round = 0; round < kMostLastReads && read(0); ++round) {
        }
        return status;
    }

    std::string text(const std::string& ending) const {
        ClippedText text(m_limit);
        text.append(m_output);
        text.appendBytes(m_output.isEmpty() ? "" : "\n");
        if (!m_errors.isBlank()) {
            text.appendBytes("STDERR:\n");
            text.append(m_errors);
            text.appendBytes("\n");
        }
        text.appendBytes("\n" + ending);
        return text.text();
    }

private:
    static constexpr int kPollMilliseconds = 20;
    static constexpr int kMostLastReads = 32;

    /// Whether anything came.
    bool read(int milliseconds) {
        std::array<pollfd, 2> ends{{{m_process.output().get(), POLLIN, 0}, {m_process.errors().get(), POLLIN, 0}}};
        if (poll(ends.data(), ends.size(), milliseconds) <= 0)
            return false;
        if (ends[0].revents != 0)
            readInto(m_process.output(), m_output);
        if (ends[1].revents != 0)
            readInto(m_process.errors(), m_errors);
        return true;
    }

    static void readInto(Descriptor& end, ClippedText& text) {
        std::array<char, 65536> buffer{};
        const ssize_t count = ::read(end.get(), buffer.data(), buffer.size());
        if (count > 0)
            text.appendBytes({buffer.data(), static_cast<size_t>(count)});
        else if (count == 0 || (errno != EAGAIN && errno != EINTR))
            end.close();
    }

    jail::Process m_process;
    size_t m_limit;
    ClippedText m_output{m_limit};
    ClippedText m_errors{m_limit};
};

} // namespace

bool commandsHaveNetwork(const policy::Policy& policy) {
    return !policy.host.jail || policy.network != policy::NetworkSettings() ||
           std::ranges::count(policy.enabledTools, "web_fetch", &policy::Entry::value) > 0;
}

Result execCommand(const policy::Policy& policy, const Call& call) {
    const guards::Surroundings machine = guards::thisMachine();
    const std::string script = guards::textOf(call.arguments, "command");
    const std::string given = guards::textOf(call.arguments, "working_dir");
    if (const std::optional<policy::Block> block = checkCommand(policy, machine, script, given))
        return Result::refused(*block);
    const std::string folder =
        resolvePath(machine, workspaceOf(policy, machine), expandHome(machine, given)).value_or("");
    if (!files::isFolder(folder))
        return Result::error(fmt::format("working_dir {} is not a folder.", strings::quote(given)),
                             "FileNotFoundError");

    const double seconds = call.arguments.value("timeout", policy.shell.seconds);
    Execution execution(commandFor(policy, script, folder), call.arguments.value("max_chars", kDefaultChars));
    if (const std::optional<jail::ExitStatus> status = execution.finish(seconds, call))
        return {execution.text(fmt::format("Exit code: {}", status->code))};
    return Result::error(
        execution.text(call.isCancelled() ? "Cancelled." : fmt::format("Killed after {} seconds.", seconds)),
        "TimeoutError");
}

} // namespace gatewalk::tools
