// Every reader, and the replay of what they find.

#include "evaluation.h"
#include "fuzz_target.h"
#include "policy/policy_file.h"
#include "transcript/reader.h"
#include "transcript/replay/replay.h"

using namespace gatewalk;

void tryInput(std::string_view input) {
    try {
        for (const transcript::Run& run :
             transcript::readTranscript(transcript::TextStream::fromText(std::string(input))).runs) {
            policy::Policy policy;
            policy.profile = recordedPolicy(run).profile;
            require(replay(run, {withSmallLimits(policy)}).steps.size() == run.steps.size(),
                    "each step has an outcome");
        }
    } catch (const transcript::ReadError&) {
    } catch (const std::invalid_argument&) {
        // A recording's variable is no literal.
    }
}
