#pragma once

// What the guard knows of particular programs: which run another, and which of their arguments are not paths.

#include "guards/shell/tokens.h"

#include <span>

namespace gatewalk::guards::shell {

struct Argument {
    enum class Role : uint8_t {
        Operand,
        Option,
        /// The value of an option, in a word of its own.
        Value,
        /// A pattern, a message or text to print.
        Data,
        /// For another language's interpreter.
        Code,
        /// For a shell, and so examined as commands.
        Script,
    };

    Word word;
    Role role = Role::Operand;
};

/// A program, with its own arguments and not those of a program that it runs in turn.
struct Invocation {
    Word program;
    /// The program's base name, in lower case.
    std::string name;
    std::vector<Argument> arguments;

    bool isAmong(std::string_view names) const;
    bool isShell() const;
    bool isGitCommit() const;
    /// Whether one of `letters` is given, alone or in a cluster, or the long option or a start of it.
    bool hasOption(std::string_view letters, std::string_view longOption) const;
    std::vector<std::string_view> operands() const;
    /// The script that it hands to a shell, if any.
    std::optional<std::string> script() const;
};

/// The programs that a simple command runs, outermost first: `sudo`, `nice` and `rm` for `sudo nice rm a`.
/// `words` starts with the program.
std::vector<Invocation> invocationsOf(std::span<const Word> words);

} // namespace gatewalk::guards::shell
