#include "base/strings.h"
#include "cli/commands.h"
#include "cli/terminal.h"
#include "policy/close_matches.h"
#include "policy/explanation.h"

#include <CLI/CLI.hpp>

namespace gatewalk::cli {
namespace {

void addOption(CLI::App& app, const Option& option, const std::string& group) {
    if (bool* const* flag = std::get_if<bool*>(&option.target)) {
        app.add_flag(option.name, **flag, option.help)->group(group);
        return;
    }
    CLI::Option* added =
        std::visit([&](auto* target) { return app.add_option(option.name, *target, option.help); }, option.target);
    added->type_name(option.valueName)->required(option.isRequired)->group(group);
    if (!option.choices.empty())
        added->check(CLI::IsMember(option.choices));
    if (!option.name.starts_with("--"))
        return;
    if (std::holds_alternative<std::vector<std::string>*>(option.target))
        added->allow_extra_args(false);
    else
        added->take_last();
}

class CommandLine {
public:
    CommandLine() {
        m_app.require_subcommand(0, 1);
        m_app.set_version_flag("--version", "gatewalk " GATEWALK_VERSION);
        for (const Command& command : m_commands)
            add(command);
    }

    int run(int argc, char** argv) {
        try {
            m_app.parse(argc, argv);
        } catch (const CLI::Success& request) {
            return m_app.exit(request);
        } catch (const CLI::ParseError& error) {
            return usageError(error.what());
        }
        if (!m_chosen) {
            std::fputs(m_app.help().c_str(), stderr);
            return static_cast<int>(ExitStatus::BadInput);
        }
        m_common.policyFlags.profile = policy::profileNamed(m_profile);
        return static_cast<int>(m_chosen->run(m_common));
    }

private:
    void add(const Command& command) {
        const std::optional<std::string_view> inner = strings::after(command.name, " ");
        if (inner && !m_policyGroup)
            m_policyGroup = m_app.add_subcommand("policy", "Write, print, query, derive and compare policies");
        CLI::App* app =
            (inner ? *m_policyGroup : m_app).add_subcommand(std::string(inner.value_or(command.name)), command.summary);
        app->callback([this, &command] { m_chosen = &command; });
        for (const Option& option : command.options)
            addOption(*app, option, "Options");
        addOption(*app, {"--json", &m_common.json, "Print one JSON object a line"}, "Options");
        for (const Option& option : m_policyOptions)
            addOption(*app, option, "Policy, strongest last");
    }

    int usageError(const std::string& message) {
        const CLI::App* app = &m_app;
        std::string path = "gatewalk";
        while (!app->get_subcommands().empty()) {
            app = app->get_subcommands().front();
            path += ' ' + app->get_name();
        }
        const std::string hint = policy::didYouMean(correctionsFor(*app));
        Terminal(stderr).message(Severity::Error, message + (hint.empty() ? "" : "; " + hint));
        std::fprintf(stderr, "See '%s --help'.\n", path.c_str());
        return static_cast<int>(ExitStatus::BadInput);
    }

    /// The command or flag that is most like the first word which `app` did not understand.
    static std::vector<std::string> correctionsFor(const CLI::App& app) {
        std::vector<std::string> known;
        for (const CLI::App* command : app.get_subcommands({}))
            known.push_back(command->get_name());
        for (const CLI::Option* option : app.get_options())
            known.push_back(option->get_name());
        return app.remaining().empty() ? std::vector<std::string>()
                                       : policy::closeMatches(app.remaining().front(), known, 1);
    }

    CLI::App m_app{"Run, check and replay the Python that AI agents write.", "gatewalk"};
    CLI::App* m_policyGroup = nullptr;
    const std::vector<Command> m_commands = allCommands();
    const Command* m_chosen = nullptr;
    CommonOptions m_common;
    std::string m_profile;
    const std::vector<Option> m_policyOptions{
        {"--policy", &m_common.policyFlags.file, "Use this file instead of the nearest gatewalk.toml", "FILE"},
        {"--profile", &m_profile, "Python's meaning, or that of smolagents' executor", "", {"standard", "smolagents"}},
        {"--allow-import", &m_common.policyFlags.allowImports, "Allow a module; repeatable", "MODULE"},
        {"--set", &m_common.policyFlags.settings, "Set a policy key, in TOML spelling; repeatable", "KEY=VALUE"},
    };
};

} // namespace
} // namespace gatewalk::cli

int main(int argc, char** argv) {
    using namespace gatewalk::cli;
    try {
        return CommandLine().run(argc, argv);
    } catch (const std::exception& error) {
        for (const std::string_view line : gatewalk::strings::lines(error.what()))
            Terminal(stderr).message(Severity::Error, line);
        return static_cast<int>(ExitStatus::BadInput);
    }
}
