#pragma once

#include "guards/shell/programs.h"

namespace gatewalk::guards::shell {

struct Redirection {
    Word target;
    bool writes = false;
};

struct SimpleCommand {
    /// As it was written, with its redirections and a closing `&`. Empty for the list of a `for` loop.
    std::string text;
    /// The assignments before its program, or that loop's list.
    std::vector<Word> values;
    std::vector<Invocation> invocations;
    /// Those that name a file.
    std::vector<Redirection> redirections;
    /// Its output is piped or substituted.
    bool isCaptured = false;
    /// It is a function's call of itself, piped into itself in the background.
    bool multiplies = false;
    /// Which shell runs it, and so whose working folder it has.
    size_t shell = 0;
};

struct Script {
    /// Nested ones too, in the order in which they start.
    std::vector<SimpleCommand> commands;
    /// For each shell, the one that started it. The first is the outermost.
    std::vector<size_t> parentShells{0};
    size_t tokenCount = 0;
};

/// Throws `SyntaxError`.
Script parseScript(std::string_view text);

} // namespace gatewalk::guards::shell
