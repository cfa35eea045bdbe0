#include "gui/core/live_run.h"

#include "tools/discovery.h"

#include <fmt/core.h>

namespace gatewalk::gui {

transcript::Run runWithLiveTools(const RunEntry& script, const policy::Policy& policy, const tools::Warn& warn,
                                 const tools::Ask& ask, const std::atomic<bool>& cancelled) {
    interpreter::Setup setup{.policy = script.governedBy(policy), .keepsPreviews = true};
    setup.policy.profile = script.profile.value_or(policy.profile);
    const std::unique_ptr<tools::Registry> registry = tools::discoverTools(setup.policy, warn, ask);
    registry->equip(setup);

    transcript::Run run = *script.run;
    run.tools.clear();
    for (const interpreter::Tool& tool : setup.tools)
        run.tools.push_back({tool.name});
    interpreter::Interpreter interpreter(setup);
    std::optional<std::string> failure;
    for (transcript::Step& step : run.steps) {
        if (const auto edit = script.edits.find(step.number); edit != script.edits.end() && edit->second.code)
            step.code.emplace().appendUnmapped(*edit->second.code);
        step.journal.reset();
        if (failure || cancelled)
            continue;
        interpreter::StepResult result =
            interpreter.run({fmt::format("step {}", step.number), step.code->text()}, {.cancelled = &cancelled});
        failure = tools::fatalToolError(setup.policy, result);
        step.journal = std::move(result.journal);
    }
    if (failure)
        warn(*failure);
    return run;
}

} // namespace gatewalk::gui
