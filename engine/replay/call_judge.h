#pragma once

// What the guards would have said of a run's tool calls. Nothing is run, resolved or looked up.

#include "guards/repeats.h"
#include "replay/replay.h"

namespace gatewalk::replay {

class CallJudge {
public:
    /// The model's own calls are always judged. Those of its code are judged only if `judgesCode`, since they already
    /// met whatever guards the recorded run had.
    CallJudge(const policy::Policy& policy, bool judgesCode) : m_policy(policy), m_judgesCode(judgesCode) {}

    /// Takes the steps in order.
    std::vector<RefusedCall> judge(const Step& step, const ReplayedStep& replayed);

private:
    std::optional<policy::Block> judge(const std::string& tool, Json arguments);
    Json argumentsOf(const interpreter::ToolExchange& exchange) const;

    const policy::Policy& m_policy;
    bool m_judgesCode;
    guards::RepeatGuard m_repeats;
};

} // namespace gatewalk::replay
