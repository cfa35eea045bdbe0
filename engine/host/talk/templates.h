#pragma once

// A template is a jailed CPython that has imported some libraries and runs nothing else. Each worker is forked from
// one, so only the first run that needs sympy waits for it. resources/worker/template.py is the other side.

#include "host/talk/loss.h"
#include "jail/process.h"

#include <memory>

namespace gatewalk::policy {
struct Policy;
}

namespace gatewalk::host {

class Template {
public:
    /// An idle template, or else a new one, ready to fork a worker. `imports` are as `importsAhead` gives them. Throws
    /// `Loss`.
    static std::unique_ptr<Template> take(const policy::Policy& policy, const std::string& imports,
                                          const Patience& patience);
    /// Call it once the template's worker has been told to exit. The template is kept for reuse only if that worker
    /// left nothing behind.
    static void giveBack(std::unique_ptr<Template> used);

    jail::Process& process() { return m_process; }
    /// How the worker ended; nothing if it goes on.
    std::optional<jail::ExitStatus> workersEnd();

    /// Use `take`.
    Template(const jail::Command& command, std::string key);

private:
    /// The next line that it says. Nothing if it has ended, or stays silent.
    std::optional<std::string> listen(const Patience& patience);
    bool start(const Patience& patience);

    jail::Process m_process;
    /// Templates with the same key can stand in for each other. Empty if this one serves only once.
    std::string m_key;
    std::string m_heard;
};

} // namespace gatewalk::host
