// write_manuals FOLDER: fills FOLDER as /usr/share is laid out.

#include "base/files.h"
#include "cli/commands.h"
#include "manuals.h"

#include <cstdio>

int main(int argc, char** argv) try {
    using namespace gatewalk;
    if (argc != 2)
        throw std::invalid_argument("usage: write_manuals FOLDER");
    const auto write = [&](const std::string& path, const std::string& text) {
        files::writeAtomically(files::resolve(argv[1], path), text);
    };
    cli::CommonOptions common;
    std::vector<cli::Command> commands = cli::allCommands();
    for (cli::Command& command : commands) {
        command.options.push_back(common.jsonOption());
        for (cli::Option& option : common.policyOptions())
            command.options.push_back(std::move(option));
        write("man/man1/" + manuals::pageName(command) + ".1", manuals::commandPage(command));
    }
    write("bash-completion/completions/gatewalk", manuals::bashCompletion(commands));
    write("zsh/vendor-completions/_gatewalk", manuals::zshCompletion(commands));
    write("fish/vendor_completions.d/gatewalk.fish", manuals::fishCompletion(commands));
    write("man/man1/gatewalk.1", manuals::overviewPage(commands));
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
