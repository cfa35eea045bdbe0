// What the CPython worker replies. An input is a program, a line of `%%`, and the journal that answers in the worker's
// place (host/conversation.h).

#include "base/strings.h"
#include "evaluation.h"
#include "fuzz_target.h"

using namespace gatewalk;

void tryInput(std::string_view input) {
    constexpr std::string_view kSeparator = "\n%%\n";
    interpreter::Journal journal;
    for (const std::string_view line : strings::lines(strings::after(input, kSeparator).value_or("")))
        journal.host.emplace_back(line);
    policy::Policy policy;
    policy.imports.allow.push_back({"*"});
    // So that nothing can start once the run has left the journal.
    policy.host.python = "/nonexistent/python3";
    interpreter::Interpreter interpreter({withSmallLimits(policy)});
    interpreter.run({"fuzz.py", std::string(strings::before(input, kSeparator))},
                    {.journal = &journal, .isRepeat = true});
    interpreter.variables();
}
