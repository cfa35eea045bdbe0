#include "host/talk/templates.h"

#include "base/clipped_text.h"
#include "base/strings.h"
#include "host/shared_names.h"
#include "host/talk/worker_sources.h"
#include "jail/jail.h"
#include "policy/policy.h"
#include "workspace/layout.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <charconv>
#include <list>
#include <mutex>

#include <poll.h>
#include <sys/stat.h>

namespace gatewalk::host {
namespace {

/// A template that has imported pandas takes about 70 MB.
constexpr size_t kMostIdle = 6;
constexpr double kSecondsToExit = 0.5;

struct IdleTemplates {
    std::mutex mutex;
    /// The last used comes first.
    std::list<std::unique_ptr<Template>> all;
};

IdleTemplates& idleTemplates() {
    static IdleTemplates idle;
    return idle;
}

jail::Command commandFor(const policy::Policy& policy, const workspace::Layout& layout, const std::string& imports) {
    policy::HostSettings settings = policy.host;
    if (settings.python.empty())
        throw jail::StartError("host.python names no Python");
    // The layout has these, and knows whether they may be written now.
    settings.write.clear();
    // With a fixed hash seed, a worker that is rebuilt has its sets in the same order.
    const jail::Grants grants{layout.read,
                              layout.write,
                              layout.keepsChanges ? layout.root : "",
                              {{"PYTHONHASHSEED", "0"}, {"MPLBACKEND", "module://_gatewalk_worker.figures"}},
                              settings.network.empty() ? jail::Network::None : jail::Network::Handed};
    const auto bootstrap = std::ranges::find(workerSources(), "bootstrap", &modules::Source::name);
    const char* keeping = layout.keepsChanges ? "disk" : layout.isGranted ? "overlay" : "memory";
    // A template empties its folders after each worker, so it serves only once if that could touch the user's files.
    const char* serves = workspace::reachesDisk(policy) ? "once" : "again";
    return jail::confinePython(settings, jail::findPython(settings.python),
                               {"-c", std::string(bootstrap->text), "shared=" + sharedNames(), "root=" + layout.root,
                                fmt::format("keeping={}", keeping),
                                fmt::format("scratch={}", settings.jail ? workspace::kScratchFolder : ""),
                                fmt::format("serves={}", serves), "imports=" + imports},
                               grants);
}

/// A jail goes on showing a file that has since been replaced, so the key says which files the paths led to.
std::string keyFor(const jail::Command& command, const workspace::Layout& layout) {
    std::string key = fmt::format("{} {}", command.arguments, command.environment);
    for (const std::string& path : layout.read) {
        struct stat status{};
        stat(path.c_str(), &status);
        key += fmt::format(" {:?} {} {}", path, status.st_dev, status.st_ino);
    }
    return key;
}

std::string bundle() {
    std::string all;
    for (const modules::Source& source : workerSources())
        all.append(source.name).append(1, '\0').append(source.text).append(1, '\0');
    return all;
}

void await(const Descriptor& descriptor, short events, const Patience& patience) {
    pollfd wanted{descriptor.get(), events, 0};
    poll(&wanted, 1, patience.milliseconds());
}

} // namespace

Template::Template(const jail::Command& command, std::string key)
    : m_process(command, {.channels = 1}), m_key(std::move(key)) {}

std::unique_ptr<Template> Template::take(const policy::Policy& policy, const std::string& imports,
                                         const Patience& patience) try {
    const workspace::Layout layout(policy);
    const jail::Command command = commandFor(policy, layout, imports);
    const std::string key = workspace::reachesDisk(policy) ? "" : keyFor(command, layout);
    {
        auto& [mutex, idle] = idleTemplates();
        const std::lock_guard lock(mutex);
        idle.remove_if([](const auto& each) { return each->m_process.wait({}).has_value(); });
        const auto found = std::ranges::find_if(idle, [&](const auto& each) { return each->m_key == key; });
        if (found != idle.end()) {
            std::unique_ptr<Template> taken = std::move(*found);
            idle.erase(found);
            return taken;
        }
    }
    auto made = std::make_unique<Template>(command, key);
    if (made->start(patience))
        return made;
    if (patience.cause() == Loss::Cause::Cancelled)
        throw Loss{Loss::Cause::Cancelled};
    // The program's own import will meet the same failure, and report it.
    if (!imports.empty())
        return take(policy, "", patience);
    const std::string text = clipped(readArrived(made->m_process.errors()), 2000);
    const std::string_view lastLine = strings::lastPart(strings::trim(text), "\n");
    throw jail::StartError(fmt::format("{} did not start as a worker, for which it must be CPython 3.9 or later{}{}",
                                       policy.host.python, lastLine.empty() ? "" : ": ", lastLine));
} catch (const jail::StartError& error) {
    throw Loss{Loss::Cause::Unstartable, error.what()};
}

bool Template::start(const Patience& patience) {
    const std::string sources = bundle();
    for (std::string_view rest = sources; !rest.empty() && patience.milliseconds() > 0;) {
        await(m_process.input(), POLLOUT, patience);
        rest.remove_prefix(writeSome(m_process.input().get(), rest).value_or(rest.size()));
    }
    m_process.input().close();
    return listen(patience) == "ready";
}

std::optional<std::string> Template::listen(const Patience& patience) {
    while (!strings::contains(m_heard, "\n")) {
        if (!m_process.channel().isOpen() || patience.milliseconds() == 0)
            return std::nullopt;
        await(m_process.channel(), POLLIN, patience);
        m_heard += readArrived(m_process.channel());
    }
    std::string line(strings::before(m_heard, "\n"));
    m_heard.erase(0, line.size() + 1);
    return line;
}

std::optional<jail::ExitStatus> Template::workersEnd() {
    const std::optional<std::string> line = listen(Patience(kSecondsToExit, nullptr));
    if (!line)
        return m_process.wait({});
    int code = 0;
    std::from_chars(line->data(), line->data() + line->size(), code);
    return code < 0 ? jail::ExitStatus{128 - code, -code} : jail::ExitStatus{code};
}

void Template::giveBack(std::unique_ptr<Template> used) {
    const Patience patience(kSecondsToExit, nullptr);
    if (used->m_key.empty() || used->listen(patience) != "0" || used->listen(patience) != "ready")
        return;
    readArrived(used->m_process.output());
    readArrived(used->m_process.errors());
    auto& [mutex, idle] = idleTemplates();
    const std::lock_guard lock(mutex);
    idle.push_front(std::move(used));
    if (idle.size() > kMostIdle)
        idle.pop_back();
}

} // namespace gatewalk::host
