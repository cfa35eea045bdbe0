#include "replay/retrier.h"

#include "analysis/review.h"

#include <utility>

namespace gatewalk::replay {

using interpreter::Interpreter;
using interpreter::StepResult;

Retrier::Retrier(interpreter::Setup setup, const std::atomic<bool>* cancelled)
    : m_setup(std::move(setup)), m_cancelled(cancelled) {
    for (interpreter::Tool& tool : m_setup.tools)
        tool.handler = [this](const interpreter::ToolCall& call) { return m_answer(call); };
}

void Retrier::goBack() {
    if (m_checkpoint)
        m_interpreter->restore(*m_checkpoint);
    else
        m_interpreter = std::make_unique<Interpreter>(m_setup);
    if (m_checkpoint && m_sinceCheckpoint.empty())
        return;
    for (Past& step : std::exchange(m_sinceCheckpoint, {})) {
        step.options.journal = &step.journal;
        step.options.isRepeat = true;
        m_interpreter->run(*step.code, step.options);
    }
    m_checkpoint = m_interpreter->checkpoint();
}

StepResult Retrier::attempt(const syntax::Source& code, interpreter::Journal journal, Answer answer,
                            interpreter::StepOptions options) {
    m_answer = std::move(answer);
    if (!m_interpreter) {
        m_interpreter = std::make_unique<Interpreter>(m_setup);
        // Going back to a new interpreter would lose the libraries' worker, which takes long to start.
        if (!m_setup.tools.empty())
            m_checkpoint = m_interpreter->checkpoint();
    } else if (m_tried) {
        goBack();
    }
    // A static check rejected the recorded step. It is made again, as another policy may let the step run.
    if (journal.rejection && !journal.rejection->concernsTools)
        journal.rejection = analysis::review(code, *m_interpreter, m_setup.tools);
    options.skipsWaiting = true;
    options.cancelled = m_cancelled;
    options.observer = &m_watch;
    options.observeFrom = UINT64_MAX;
    m_watch.take();
    m_tried = options;
    options.journal = &journal;
    options.isRepeat = journal.interruption.has_value();
    return m_interpreter->run(code, options);
}

void Retrier::keep(const StepResult& result) {
    m_sinceCheckpoint.push_back({result.source, result.journal, *std::exchange(m_tried, std::nullopt)});
}

void Retrier::startAfresh() {
    m_sinceCheckpoint.clear();
    m_checkpoint.reset();
    m_interpreter.reset();
    m_tried.reset();
}

} // namespace gatewalk::replay
