// The shell guard, with the guards for paths and addresses behind it. They only read the text: nothing is run or looked
// up.

#include "guards/shell/shell.h"
#include "fuzz_target.h"

using namespace gatewalk;

void tryInput(std::string_view input) {
    policy::Policy policy;
    policy.workspace.root = "/nonexistent/workspace";
    const auto block = guards::checkCommand(policy, {.home = "/nonexistent/home"}, input);
    require(!block || !block->message.empty(), "a refusal says why");
}
