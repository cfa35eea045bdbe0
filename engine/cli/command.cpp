#include "cli/command.h"

#include "base/files.h"
#include "cli/terminal.h"

#include <mutex>
#include <set>

namespace gatewalk::cli {
namespace {

policy::LoadedPolicy checked(policy::LoadedPolicy loaded) {
    static std::mutex mutex;
    static std::set<std::string> printed;
    loaded.requireValid();
    const std::lock_guard lock(mutex);
    for (const policy::PolicyProblem& problem : loaded.problems) {
        if (printed.insert(problem.describe()).second)
            Terminal(stderr).message(Severity::Warning, problem.describe());
    }
    return loaded;
}

} // namespace

policy::LoadedPolicy CommonOptions::policyFor(const std::string& path) const {
    const std::string folder = files::isFolder(path) ? path : files::folderOf(path);
    return checked(policy::loadPolicy(policyFlags, policy::findPolicyFile(folder) ? folder : "."));
}

policy::LoadedPolicy CommonOptions::policyOver(policy::Policy base) const {
    return checked(policy::loadPolicy(policyFlags, "", std::move(base)));
}

} // namespace gatewalk::cli
