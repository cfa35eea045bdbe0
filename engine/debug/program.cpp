#include "debug/program.h"

#include "syntax/cells.h"

#include <algorithm>

namespace gatewalk::debug {

using interpreter::StepError;
using interpreter::StepResult;

bool record(Program& program, const std::atomic<bool>* cancelled) {
    const auto unrecorded = std::ranges::find_if(program.steps, [](const ProgramStep& step) { return !step.result; });
    if (unrecorded == program.steps.end())
        return true;
    for (Repeater repeater(program, static_cast<int>(unrecorded - program.steps.begin()) + 1);
         repeater.nextStep() <= program.stepCount();) {
        ProgramStep& step = program.steps[repeater.nextStep() - 1];
        StepResult result = repeater.runNext({.cancelled = cancelled});
        if (cancelled && *cancelled && result.error && result.error->cause == StepError::Cause::Cancelled)
            return false;
        if (!step.result)
            step.result = std::move(result);
    }
    return true;
}

Repeater::Repeater(const Program& program, int firstNeeded) : m_program(program), m_next(firstNeeded) {
    while (m_next > 1 && !program.step(m_next).startsAfresh)
        --m_next;
}

StepResult Repeater::runNext(interpreter::StepOptions options) {
    const ProgramStep& step = m_program.step(m_next);
    if (!m_interpreter || step.startsAfresh)
        m_interpreter = std::make_unique<interpreter::Interpreter>(m_program.setup);
    options.number = m_next++;
    options.journal = step.result ? &step.result->journal : &step.journal;
    options.isRepeat = step.result.has_value();
    options.skipsWaiting = true;
    return m_interpreter->run(step.code, options);
}

std::vector<syntax::Source> cellsOf(const syntax::Source& script) {
    std::vector<syntax::Source> cells;
    for (const syntax::Range cell : syntax::cells(script))
        cells.emplace_back(script.name(), std::string(script.lineOf(cell.begin) - 1, '\n').append(script.slice(cell)));
    if (cells.empty())
        cells.push_back(script);
    return cells;
}

} // namespace gatewalk::debug
