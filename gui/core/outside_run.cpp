#include "gui/core/outside_run.h"

#include "base/strings.h"

#include <utility>

namespace gatewalk::gui {
namespace {

using interpreter::Definition;

std::vector<Definition> definitionsOf(const interpreter::Setup& setup) {
    std::vector<Definition> definitions;
    for (const policy::ToolDeclaration& tool : setup.policy.tools)
        definitions.push_back({Definition::Kind::Tool, tool.name});
    for (const interpreter::Tool& tool : setup.tools)
        definitions.push_back({tool.isAsync ? Definition::Kind::AsyncTool : Definition::Kind::Tool, tool.name});
    std::erase_if(definitions, [](const Definition& tool) { return tool.name == "final_answer"; });
    for (const interpreter::InitialVariable& variable : setup.variables)
        definitions.push_back({Definition::Kind::Variable, variable.name, variable.literal});
    return definitions;
}

} // namespace

OutsideRun::OutsideRun(const debug::Program& program, const policy::Policy& own) {
    policy::Policy policy = own;
    policy.profile = program.setup.policy.profile;
    policy.imports = program.setup.policy.imports;
    bool startsAfresh = true;
    for (int number = 1; number <= program.stepCount(); ++number) {
        const debug::ProgramStep& step = program.step(number);
        startsAfresh |= step.startsAfresh;
        if (strings::trim(step.code.text()).empty() || !step.result)
            continue;
        backends::JobStep outside{step.code, step.result->journal.definitions, step.result->journal.tools};
        if (std::exchange(startsAfresh, false)) {
            const std::vector<Definition> first = definitionsOf(program.setup);
            outside.definitions.insert(outside.definitions.begin(), first.begin(), first.end());
            jobs.push_back({policy});
        }
        jobs.back().steps.push_back(std::move(outside));
        numbers.push_back(number);
    }
}

std::map<int, backends::Outcome> OutsideRun::run(const backends::Backend& backend,
                                                 const std::atomic<bool>& cancelled) const {
    std::map<int, backends::Outcome> outcomes;
    for (backends::Job job : jobs) {
        if (cancelled)
            break;
        job.cancelled = &cancelled;
        for (backends::Outcome& outcome : backend.run(job))
            outcomes.emplace(numbers[outcomes.size()], std::move(outcome));
    }
    return outcomes;
}

} // namespace gatewalk::gui
