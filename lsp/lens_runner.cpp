#include "lsp/lens_runner.h"

#include "base/utf8.h"
#include "interpreter/interpreter.h"

#include <fmt/core.h>

namespace gatewalk::lsp {
namespace {

constexpr size_t kMaxShownCharacters = 2000;

LensRunner::Outcome summarise(const interpreter::StepResult& result) {
    const std::string ending =
        result.error
            ? "failed: " + result.error->text
            : fmt::format("{} {}", result.status == interpreter::Status::Ok ? "gave" : "answered", *result.value);
    const std::string text =
        fmt::format("Step {} {}{}{}", result.step, ending, result.output.empty() ? "" : "\n", result.output);
    return {result.failed(), text.substr(0, utf8::offsetOf(text, kMaxShownCharacters))};
}

/// It must not throw: an exception on this thread would end the server.
LensRunner::Outcome runAll(const std::vector<syntax::Source>& steps, const policy::Policy& policy,
                           const std::atomic<bool>& cancelled) try {
    interpreter::Interpreter interpreter({policy});
    interpreter::StepResult last;
    for (const syntax::Source& step : steps)
        last = interpreter.run(step, {.cancelled = &cancelled});
    return summarise(last);
} catch (const std::exception& error) {
    return {true, fmt::format("The steps could not be run: {}", error.what())};
}

} // namespace

void LensRunner::run(const Unit& unit, size_t index, std::function<void(const Outcome&)> onDone) {
    stop();
    std::vector<syntax::Source> steps;
    for (const syntax::Range range : unit.steps()) {
        if (steps.size() <= index)
            steps.emplace_back(fmt::format("step {}", steps.size() + 1),
                               std::string(unit.program().source().slice(range)));
    }
    m_cancelled = false;
    m_thread = std::thread([this, steps = std::move(steps), policy = unit.policy().policy, onDone = std::move(onDone)] {
        const Outcome outcome = runAll(steps, policy, m_cancelled);
        if (!m_cancelled)
            onDone(outcome);
    });
}

void LensRunner::stop() {
    m_cancelled = true;
    if (m_thread.joinable())
        m_thread.join();
}

} // namespace gatewalk::lsp
