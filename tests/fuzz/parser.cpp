// The parser and the scopes, and the checks, which also take broken code.

#include "syntax/parser.h"
#include "analysis/diagnostics.h"
#include "analysis/program.h"
#include "fuzz_target.h"
#include "syntax/unparse.h"

using namespace gatewalk;

void tryInput(std::string_view input) {
    const syntax::Source source("fuzz.py", std::string(input));
    if (const syntax::ParseResult parsed = syntax::parseExpression(source); parsed.tree)
        syntax::unparse(*parsed.tree->root().as<syntax::Expression>().body);
    policy::Policy policy;
    policy.profile = input.size() % 2 == 0 ? policy::Profile::Standard : policy::Profile::Smolagents;
    for (const analysis::Diagnostic& found : analysis::diagnose({source, policy}))
        require(found.range.begin <= found.range.end && found.range.end <= input.size(),
                "a diagnostic lies in the text");
}
