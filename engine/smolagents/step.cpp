// A step: what is done before and after its statements.

#include "base/strings.h"
#include "smolagents/base_tools.h"
#include "smolagents/walker.h"
#include "smolagents/wording.h"
#include "syntax/tree.h"

#include <algorithm>

namespace gatewalk::smolagents {

Value Walker::runStep(const ast::Module& module) {
    m_statement = m_here;
    m_watch.stepStarted();
    m_operationLimit.startStep(m_traits);
    if (has(Trait::ResetsGivenVariables) && !module.body.empty())
        resetGivenVariables(*module.body[0]);
    if (has(Trait::PrintIsATool))
        m_keptLog = ""_s;
    if (has(Trait::LogIsLive) && module.body.empty())
        repeatKeptLog(module);
    Value last = kNone;
    try {
        for (const ast::Node* statement : module.body) {
            m_statement = {m_here.unit, m_here.frame, statement};
            if (has(Trait::LogIsLive) && statement != module.body[0])
                m_keptLog = Str::make(cutLog());
            const Value value = eval(*statement);
            if (value.isAbsent())
                raise(escapedJump());
            last = value.isNone() && has(Trait::LastValueSkipsNone) ? last : value;
        }
    } catch (const Raised& raised) {
        endStep(raised.error->type != &FinalAnswer);
        throw;
    }
    endStep(false);
    if (has(Trait::AnswerByLineStart))
        answerIfAnyLineSaysSo(last);
    return last;
}

void Walker::resetGivenVariables(const ast::Node& firstStatement) {
    for (Symbol* symbol : m_symbols.all()) {
        if (symbol->given.isAbsent() || symbol->given.is(m_topLevel->find(symbol).value))
            continue;
        m_topLevel->set(symbol, symbol->given);
        m_watch.report(firstStatement, QuirkId::GivenVariableReset, "`{}` has the value that the host gave it again",
                       symbol->name->view());
    }
}

/// For a step without statements. The agent still reads `print_outputs`, and finds the previous step's log or none.
void Walker::repeatKeptLog(const ast::Module& step) {
    if (m_keptLog == nullptr || !m_keptLog->empty())
        m_watch.report(step, QuirkId::EmptyStepRepeatsLog);
    if (m_keptLog == nullptr)
        raise(keyError("print_outputs"_s));
    Runtime::current().print(m_keptLog->view());
}

void Walker::endStep(bool hasFailed) {
    m_operationLimit.endStep();
    m_watch.stepEnded();
    const bool losesLog = hasFailed && has(Trait::FailedStepShowsNoLog);
    if (losesLog && Runtime::current().log.output.length() > 0)
        m_watch.report(*m_statement.node, QuirkId::FailedStepLosesLog);
    if (has(Trait::LogIsAString) && (!losesLog || has(Trait::LogIsLive)))
        m_keptLog = Str::make(cutLog());
}

void Walker::answerIfAnyLineSaysSo(Value last) {
    constexpr std::string_view kName = "final_answer";
    const std::vector<std::string_view> lines = strings::lines(m_here.unit->script->tree->source().text());
    const auto startsWithName = [&](std::string_view line) { return line.starts_with(kName); };
    if (std::ranges::none_of(lines, startsWithName))
        return;
    if (std::ranges::none_of(lines, [](std::string_view line) { return line.starts_with("final_answer("); }))
        m_watch.report(*m_statement.node, QuirkId::FinalAnswerDoesNotStop,
                       "this value is the answer, because a line starts with `final_answer`");
    m_here.node = m_statement.node;
    raise(Error::make(FinalAnswer, Values(&last, 1)));
}

std::span<const std::string_view> Walker::executorVariableNames() const {
    static constexpr std::string_view kLogAsString[] = {"print_outputs"};
    if (!has(Trait::LogIsAString))
        return kPrivateNames;
    return std::span(kLogAsString).first(m_keptLog != nullptr ? 1 : 0);
}

Value Walker::executorVariable(std::string_view name) const {
    if (!has(Trait::LogIsAString))
        return privateVariable(name);
    return has(Trait::PrintIsATool) ? Str::make(cutLog()) : m_keptLog;
}

} // namespace gatewalk::smolagents
