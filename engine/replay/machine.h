#pragma once

// What code learns from the machine that runs it. The recorded machine had other files, programs and versions, so each
// such answer is in doubt.

#include "flow/tracer.h"
#include "replay/rerun.h"

namespace gatewalk::replay {

/// Whether following the step could raise one of these doubts.
bool mayAskMachine(const CodeFacts& facts, const interpreter::StepResult& result);

/// Takes the steps of one run in order.
class MachineDoubts {
public:
    MachineDoubts(const Executor& executor, const policy::Policy& policy);

    void startStep(const interpreter::StepResult& result);
    /// For the members of `flow::Suspicions` with the same names.
    flow::Doubt aboutName(std::string_view module, std::string_view name, const syntax::Node& reader) const;
    flow::Doubt aboutFile(std::string_view path, runtime::FileUse how) const;

private:
    /// The output of a program that the code starts joins the code's own.
    bool m_programsPrint;
    std::string m_root;
    /// The environment variables that the code itself has set or removed, which are therefore not in doubt.
    Names m_ownVariables;
};

} // namespace gatewalk::replay
