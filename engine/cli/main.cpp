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
    if (option.isPositional())
        return;
    if (option.isRepeatable())
        added->allow_extra_args(false);
    else
        added->take_last();
}

std::string footerOf(const std::vector<Example>& examples) {
    std::string text = "Examples:";
    for (const Example& example : examples)
        text.append("\n  ").append(example.commandLine).append("\n      ").append(example.meaning);
    return examples.empty() ? "" : text;
}

/// Newer releases of CLI11 would wrap the examples as a paragraph.
void keepFooterAsWritten(auto& formatter) {
    if constexpr (requires { formatter.enable_footer_formatting(false); })
        formatter.enable_footer_formatting(false);
}

/// Output that was lost, as on a full disk, must not look like success.
void requireOutputWritten() {
    if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0)
        throw std::runtime_error("cannot write to standard output: the disk may be full, or the reader gone");
}

class CommandLine {
public:
    CommandLine() {
        keepFooterAsWritten(*m_app.get_formatter());
        m_app.require_subcommand(0, 1);
        m_app.set_version_flag("--version", "gatewalk " GATEWALK_VERSION);
        for (const Command& command : m_commands)
            add(command);
        // Set last, since a command would inherit it.
        m_app.footer(footerOf(firstExamples()));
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
        m_common.policyFlags.profile = policy::profileNamed(m_common.profileName);
        return static_cast<int>(m_chosen->run(m_common));
    }

private:
    void add(const Command& command) {
        const std::optional<std::string_view> inner = strings::after(command.name, " ");
        if (inner && !m_policyGroup)
            m_policyGroup = m_app.add_subcommand("policy", std::string(kPolicyGroupSummary));
        CLI::App* app =
            (inner ? *m_policyGroup : m_app).add_subcommand(std::string(inner.value_or(command.name)), command.summary);
        app->callback([this, &command] { m_chosen = &command; });
        // Describing every command would be half of the work of a short run.
        app->preparse_callback([this, app, &command](size_t) { describe(*app, command); });
    }

    void describe(CLI::App& app, const Command& command) {
        app.footer(footerOf(command.examples));
        for (const Option& option : command.options)
            addOption(app, option, "Options");
        addOption(app, m_common.jsonOption(), "Options");
        for (const Option& option : m_common.policyOptions())
            addOption(app, option, "Policy, strongest last");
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

    CLI::App m_app{std::string(kProgramSummary), "gatewalk"};
    CLI::App* m_policyGroup = nullptr;
    const std::vector<Command> m_commands = allCommands();
    const Command* m_chosen = nullptr;
    CommonOptions m_common;
};

} // namespace
} // namespace gatewalk::cli

int main(int argc, char** argv) {
    using namespace gatewalk::cli;
    try {
        const int status = CommandLine().run(argc, argv);
        requireOutputWritten();
        return status;
    } catch (const std::bad_alloc&) {
        std::fputs("gatewalk: error: the system has no more memory for this input\n", stderr);
        return static_cast<int>(ExitStatus::BadInput);
    } catch (const std::exception& error) {
        for (const std::string_view line : gatewalk::strings::lines(error.what()))
            Terminal(stderr).message(Severity::Error, line);
        return static_cast<int>(ExitStatus::BadInput);
    }
}
