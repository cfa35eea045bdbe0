// Reading a policy file, and editing it.

#include "fuzz_target.h"
#include "policy/gates.h"
#include "policy/policy_edit.h"
#include "policy/policy_file.h"

#include <algorithm>

using namespace gatewalk;
using namespace gatewalk::policy;

namespace {

bool isValid(Policy& policy, const syntax::Source& text) {
    const PolicyProblems problems = applyPolicyText(policy, text, false);
    return std::ranges::count(problems, PolicyProblem::Kind::Error, &PolicyProblem::kind) == 0;
}

} // namespace

void tryInput(std::string_view input) {
    for (const char* name : {"/nonexistent/gatewalk.toml", "/nonexistent/pyproject.toml"}) {
        std::string text(input);
        Policy before;
        const bool wasValid = isValid(before, {name, text});
        try {
            text = editForFix({name, text}, {"imports.allow", Fix::Action::Add, "fuzzed"}).appliedTo(text);
        } catch (const PolicyError&) {
            continue;
        }
        Policy after;
        require(!wasValid || (isValid(after, {name, text}) &&
                              std::ranges::count(after.imports.allow, "fuzzed", &Entry::value) > 0),
                "an edit keeps a policy valid, and takes effect");
    }
}
