#include "base/files.h"
#include "cli/commands.h"
#include "cli/terminal.h"
#include "policy/settings.h"
#include "policy/trust.h"
#include "syntax/source_file.h"

#include <fmt/core.h>

#include <memory>

namespace gatewalk::cli {
namespace {

struct TrustOptions {
    std::string path;
    bool revoke = false;
};

ExitStatus trust(const TrustOptions& options) {
    const std::optional<std::string> path =
        files::isFolder(options.path) ? policy::findPolicyFile(options.path) : options.path;
    if (!path)
        throw files::FileError(fmt::format("there is no policy file in {} or above it", options.path));
    const syntax::Source file = syntax::readSourceFile(files::shortened(*path));
    const Terminal terminal(stderr);
    if (options.revoke) {
        policy::setTrusted(file, false);
        terminal.write(fmt::format("{} is no longer trusted.\n", file.name()));
        return ExitStatus::Ok;
    }
    const policy::LoadedPolicy loaded = policy::loadPolicy({.file = file.name()}, file);
    loaded.requireValid();
    policy::setTrusted(file, true);
    terminal.write(fmt::format("{} is trusted until it changes.\n", file.name()));
    for (const policy::Setting& setting : policy::settings()) {
        if (const std::string value = spellValue(loaded.policy, setting);
            setting.needsTrust && value != spellValue({}, setting))
            terminal.write(fmt::format("  {} = {} now applies\n", setting.key, value));
    }
    return ExitStatus::Ok;
}

} // namespace

Command trustCommand() {
    auto options = std::make_shared<TrustOptions>();
    return {"trust",
            "Trust a policy file as it now stands",
            {{.name = "PATH",
              .target = &options->path,
              .help = "A policy file, or a folder that it governs",
              .isRequired = true},
             {"--revoke", &options->revoke, "Withdraw the trust"}},
            [options](const CommonOptions&) { return trust(*options); },
            {{"gatewalk trust gatewalk.toml", "Let this file, as it is now, enable tools and grant access"},
             {"gatewalk trust --revoke gatewalk.toml", "Take that back"}}};
}

} // namespace gatewalk::cli
