#include "jail/jail.h"

#include "base/environment.h"
#include "base/files.h"
#include "base/strings.h"
#include "jail/run.h"
#include "platform/platform.h"
#include "policy/policy.h"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <thread>

namespace gatewalk::jail {
namespace {

namespace fs = std::filesystem;
using platform::Plan;
using Arguments = std::vector<std::string>;

constexpr const char* kSystemPath = "/usr/local/bin:/usr/bin:/bin";
constexpr std::string_view kOptOut =
    "To run without a jail, where code can do all that you can, set host.jail = false.";

/// Not all of /etc, which holds secrets that root could read.
constexpr const char* kSystemSettings[] = {"/etc/ld.so.cache",  "/etc/alternatives", "/etc/localtime", "/etc/fonts",
                                           "/etc/matplotlibrc", "/etc/mime.types",   "/etc/os-release"};
constexpr const char* kZoneVariables[] = {"TZ", "TZDIR"};
constexpr const char* kNetworkSettings[] = {"/etc/resolv.conf", "/etc/hosts",     "/etc/nsswitch.conf",
                                            "/etc/services",    "/etc/ssl/certs", "/etc/pki/tls/certs",
                                            "/etc/pki/ca-trust"};

enum class MemoryLimit : uint8_t {
    AddressSpace,
    /// For programs such as Node.js and the JVM, which reserve far more than they use.
    Data,
};

void append(Arguments& arguments, const Arguments& more) {
    arguments.insert(arguments.end(), more.begin(), more.end());
}

uint64_t bytesOf(uint64_t megabytes) {
    return std::min(megabytes, uint64_t{1} << 40U) << 20U;
}

Plan planFor(const policy::HostSettings& settings, const Grants& grants) {
    Plan plan{.folder = grants.folder.empty() ? "" : files::canonical(grants.folder),
              .network = grants.network,
              .scratchBytes = bytesOf(settings.memoryMb),
              .processes = settings.processes};
    // Under the name that it was given, and under its real one.
    const auto show = [&plan](const std::string& path, bool isWritable) {
        std::error_code ignored;
        if (!fs::exists(path, ignored))
            return;
        for (const fs::path& name : {fs::absolute(path).lexically_normal(), fs::path(files::canonical(path))})
            plan.paths[name.has_filename() ? name : name.parent_path()] |= isWritable;
    };
    for (const char* path : kSystemSettings)
        show(path, false);
    // TZ may be the path of a zone's file, and TZDIR is that of the folder of them.
    for (const char* variable : kZoneVariables) {
        const std::string value = environment::variable(variable);
        if (const std::string path = value.substr(value.starts_with(':')); path.starts_with('/'))
            show(path, false);
    }
    if (grants.network != Network::None) {
        for (const char* path : kNetworkSettings)
            show(path, false);
    }
    for (const policy::Entry& entry : settings.read)
        show(entry.value, false);
    for (const policy::Entry& entry : settings.write)
        show(entry.value, true);
    for (const std::string& path : grants.read)
        show(path, false);
    for (const std::string& path : grants.write)
        show(path, true);
    return plan;
}

/// The limits are set inside the jail. The count of processes starts afresh only in a namespace.
Arguments limitArguments(Kind kind, const policy::HostSettings& settings, MemoryLimit memory) {
    platform::Limits limits{.processes = kind == Kind::Namespaces ? settings.processes : 0};
    (memory == MemoryLimit::Data ? limits.dataBytes : limits.addressSpaceBytes) = bytesOf(settings.memoryMb);
    Arguments arguments = platform::limitArguments(limits);
    const std::string usual = "/usr/bin/" + arguments.front();
    arguments.front() = files::canonical(findProgram(usual).value_or(findProgram(arguments.front()).value_or(usual)));
    return arguments;
}

Environment cleanEnvironment(const policy::HostSettings& settings) {
    Environment variables{{"PATH", kSystemPath}, {"LANG", "C.UTF-8"}, {"MALLOC_ARENA_MAX", "2"}};
    if (settings.jail)
        variables["HOME"] = "/tmp";
    const Environment outside = currentEnvironment();
    for (const char* variable : kZoneVariables) {
        if (const auto found = outside.find(variable); found != outside.end())
            variables.insert(*found);
    }
    // Numerical libraries start a thread with large buffers for each core, and abort if a limit refuses one.
    uint64_t threads = std::min(std::thread::hardware_concurrency(), 4U);
    if (settings.processes != 0)
        threads = std::min(threads, settings.processes / 16);
    if (settings.memoryMb != 0)
        threads = std::min(threads, settings.memoryMb / 1024);
    for (const char* library : {"OMP", "OPENBLAS", "MKL", "NUMEXPR"})
        variables[fmt::format("{}_NUM_THREADS", library)] = std::to_string(std::max<uint64_t>(threads, 1));
    return variables;
}

/// The folders of the user's PYTHONPATH that `host.read` grants.
std::string grantedImportPath(const policy::HostSettings& settings) {
    const std::string all = environment::variable("PYTHONPATH");
    std::string granted;
    for (std::string_view rest = all; !rest.empty(); rest = strings::after(rest, ":").value_or("")) {
        const std::string folder = files::canonical(std::string(strings::before(rest, ":")));
        const auto holds = [&](const policy::Entry& entry) {
            return (folder + "/").starts_with(files::canonical(entry.value) + "/");
        };
        if (!rest.starts_with(':') && std::ranges::any_of(settings.read, holds))
            granted += (granted.empty() ? "" : ":") + folder;
    }
    return granted;
}

Command build(Kind kind, const policy::HostSettings& settings, const Arguments& arguments, const Grants& grants,
              MemoryLimit memory) {
    Command command{.environment = grants.environment, .jail = kind, .network = grants.network};
    command.environment.merge(cleanEnvironment(settings));
    if (kind != Kind::None) {
        command.arguments = platform::jailArguments(kind, planFor(settings, grants));
    } else {
        command.folder = grants.folder;
        command.usesScratchFolder = grants.folder.empty();
    }
    append(command.arguments, limitArguments(kind, settings, memory));
    append(command.arguments, arguments);
    return command;
}

/// Why an empty jail of that kind fails; nothing if it works.
std::optional<std::string> obstacleTo(Kind kind) try {
    const RunResult trial = run(build(kind, {}, {"true"}, {}, MemoryLimit::Data), {.seconds = 30, .maxChars = 2000});
    if (trial.succeeded())
        return std::nullopt;
    return trial.errors.isBlank() ? "it " + trial.status.describe() : std::string(strings::trim(trial.errors.text()));
} catch (const StartError& error) {
    return error.what();
}

/// The first kind of jail that works here. Each is tried once with `true`, so that a jail's failure is never taken for
/// the code's.
Kind workingJail() {
    static const Kind kWorking = [] {
        std::string obstacles;
        for (const platform::Jail& jail : platform::jails()) {
            const std::optional<std::string> obstacle = obstacleTo(jail.kind);
            if (!obstacle)
                return jail.kind;
            obstacles += fmt::format("{} ({}). ", jail.needs, *obstacle);
        }
        throw StartError(fmt::format("no jail can be built here. {}{}",
                                     obstacles.empty() ? "Gatewalk has none for this system. " : obstacles, kOptOut));
    }();
    return kWorking;
}

Kind kindFor(const policy::HostSettings& settings) {
    return settings.jail ? workingJail() : Kind::None;
}

} // namespace

Command confine(const policy::HostSettings& settings, const Arguments& arguments, const Grants& grants) {
    return build(kindFor(settings), settings, arguments, grants, MemoryLimit::Data);
}

Command confinePython(const policy::HostSettings& settings, const Python& python, const Arguments& arguments,
                      Grants grants) {
    append(grants.read, python.paths);
    grants.environment.merge(
        Environment{{"PATH", fmt::format("{}:{}", files::folderOf(python.executable), kSystemPath)},
                    {"PYTHONDONTWRITEBYTECODE", "1"},
                    {"PYTHONUTF8", "1"},
                    {"MPLBACKEND", "Agg"}});
    if (const std::string path = grantedImportPath(settings); !path.empty())
        grants.environment.emplace("PYTHONPATH", path);
    if (!python.userBase.empty())
        grants.environment.emplace("PYTHONUSERBASE", python.userBase);
    Arguments all{python.executable};
    append(all, arguments);
    return build(kindFor(settings), settings, all, grants, MemoryLimit::AddressSpace);
}

} // namespace gatewalk::jail
