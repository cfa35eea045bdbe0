#include "smolagents/wording.h"

#include "base/strings.h"
#include "base/utf8.h"
#include "runtime/operations.h"
#include "runtime/runtime.h"
#include "smolagents/imitation.h"
#include "smolagents/refusals.h"

#include <algorithm>

namespace gatewalk::smolagents {

namespace {

constexpr int64_t kWidestCaret = 10'000;

size_t logLimit() {
    return limitsOf(Runtime::current().policy).outputChars;
}

std::string_view startOf(std::string_view text, size_t length) {
    return text.substr(0, utf8::offsetOf(text, length));
}

std::string keptStart(std::string_view log, size_t limit) {
    const std::string_view start = startOf(log, limit);
    if (imitates(Trait::LogWasOverLimit))
        return fmt::format("{}\n_Print outputs were over {} characters, so they have been truncated._", start, limit);
    return fmt::format("Print outputs:\n{}\n_Print outputs have been truncated over the limit of {} characters._\n",
                       start, limit);
}

std::string withAgentsPreface(std::string_view code, std::string_view message) {
    if (imitates(Trait::ErrorHasShortPreface))
        return fmt::format("Code execution failed: {}", message);
    if (!imitates(Trait::ErrorQuotesStep) && !imitates(Trait::ErrorHasLongPreface))
        return std::string(message);
    const std::string preface = imitates(Trait::ErrorQuotesStep)
                                    ? fmt::format("Failed while trying to execute the code below:\n\x1b[0m{}\x1b[0m\n"
                                                  "This failed",
                                                  code)
                                    : "Code execution failed";
    const bool isAboutDict = strings::contains(message, "'dict' object has no attribute 'read'");
    return fmt::format("{} due to the following error:\n{}{}", preface, message,
                       isAboutDict ? "\nYou get this error because you passed a dict as input for one of the arguments "
                                     "instead of a string."
                                   : "");
}

/// What the old releases make of one of the executor's own errors.
std::string withStatementAndLog(const FailedStep& step, std::string_view message) {
    const auto stoppedAt = [&](std::string_view statement) {
        return fmt::format("{} at line '{}' because of the following error:\n{}",
                           imitates(Trait::EvaluationStopped) ? "Evaluation stopped" : "Code execution failed",
                           statement, message);
    };
    if (imitates(Trait::ErrorQuotesStepTwice))
        return fmt::format("You tried to execute the following code:\n{}\nYou got these outputs:\n{}\n{}", step.code,
                           step.log, stoppedAt(reprOfNode(step.statementKind, 0)));
    const std::string stopped = stoppedAt(step.statement);
    const auto framedLog = [&](std::string_view heading) {
        return step.log.empty() ? "" : fmt::format("{}:\n{}\n====\n", heading, step.log);
    };
    if (imitates(Trait::ErrorQuotesStep))
        return stopped + framedLog("Executing code yielded these outputs");
    return fmt::format("{}{}{}", imitates(Trait::ErrorFramesLog) ? framedLog("Print outputs") : std::string(step.log),
                       imitates(Trait::EvaluationStopped) ? "EXECUTION FAILED:\n" : "", stopped);
}

std::string failedAt(const FailedStep& step, std::string_view type, std::string_view message) {
    return fmt::format("Code execution failed at line '{}' due to: {}:{}{}", step.statement, type,
                       imitates(Trait::NoSpaceAfterErrorType) ? "" : " ", message);
}

std::string withCaret(std::string_view type, std::string_view message, std::string_view line, std::string_view text,
                      size_t column) {
    const std::string heading = fmt::format("Code {} failed on line {} due to: {}",
                                            imitates(Trait::ParsingIsExecution) ? "execution" : "parsing", line, type);
    const std::string place = fmt::format("{}{}^", text, std::string(column, ' '));
    return imitates(Trait::SyntaxMessageLast) ? fmt::format("{}\n{}\nError: {}", heading, place, message)
                                              : fmt::format("{}: {}\n{}", heading, message, place);
}

/// Without running any code.
std::string plainText(Value value) {
    if (const Str* text = value.as<Str>())
        return std::string(text->view());
    return value.isInt() ? std::to_string(value.asInt()) : "None";
}

} // namespace

void startLog() {
    // An `Output` keeps half of its limit from the start.
    if (imitates(Trait::LogKeepsStart))
        Runtime::current().log.output = Output(2 * logLimit());
}

std::string cutLog() {
    std::string log = Runtime::current().log.output.text();
    const size_t limit = logLimit();
    if (imitates(Trait::LogKeepsStart) && isLogCut())
        return keptStart(log, limit);
    if (!imitates(Trait::LogKeepsFixedEnds) || !isLogCut())
        return log;
    // At the default limit, these ends are as long as the release's.
    const size_t end = limit / 5;
    return fmt::format("{}\n..._This content has been truncated to stay below {} characters_...\n{}", startOf(log, end),
                       limit, utf8::last(log, end));
}

bool isLogCut() {
    const Output& output = Runtime::current().log.output;
    return imitates(Trait::LogKeepsStart) ? logLimit() != 0 && output.length() >= logLimit() : output.isTruncated();
}

void finishLog(bool hasFailed) {
    if (!imitates(Trait::FailedStepShowsNoLog))
        return;
    const std::string shown = hasFailed ? "" : cutLog();
    Output& output = Runtime::current().log.output;
    output = Output(logLimit() == 0 ? 0 : std::max(logLimit(), shown.size()));
    output.append(shown);
}

std::string describeException(const FailedStep& step, Error* error, std::string_view message) {
    if (!imitates(Trait::BareErrors))
        return failedAt(step, error->type->name, message);
    // These releases word a SyntaxError that the code raised as if the step had failed to parse.
    if (error->is(SyntaxError) && imitates(Trait::ParsingIsExecution)) {
        const Value column = findPlainAttribute(error, "offset"_s);
        return withCaret(error->type->name, message, plainText(findPlainAttribute(error, "lineno"_s)),
                         plainText(findPlainAttribute(error, "text"_s)),
                         column.isInt() ? std::clamp<int64_t>(column.asInt(), 0, kWidestCaret) : 0);
    }
    return withAgentsPreface(step.code,
                             error->is(InterpreterError) ? withStatementAndLog(step, message) : std::string(message));
}

std::string describeStop(const FailedStep& step, const policy::Block& block) {
    if (block.gate != policy::Gate::Time)
        return failedAt(step, "MemoryError", block.message);
    if (imitates(Trait::NoTimeLimit))
        return failedAt(step, "TimeoutError", block.message);
    return imitates(Trait::AlarmTimeLimit) ? failedAt(step, "ExecutionTimeoutError", messageFor(block))
                                           : messageFor(block);
}

std::string describeSyntaxError(std::string_view code, const syntax::SyntaxError& error) {
    const std::string message = fmt::format("{} (<unknown>, line {})", error.message, error.start.line);
    if (imitates(Trait::EvaluationStopped))
        return withAgentsPreface(code, "The code generated by the agent is not valid.\n" + message);
    return withCaret(error.type, message, std::to_string(error.start.line), error.text, error.start.column);
}

} // namespace gatewalk::smolagents
