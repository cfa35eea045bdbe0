#include "backends/exchange.h"

#include "backends/replies.h"
#include "base/random.h"
#include "base/strings.h"
#include "interpreter/client_values.h"
#include "policy/gates.h"
#include "policy/settings.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

namespace gatewalk::backends {

const char* const kDriver =
#include "driver.inc"
    ;

namespace {

using interpreter::LocatedBlock;
using interpreter::Location;
using interpreter::Status;
using interpreter::StepError;
using interpreter::StepResult;
using interpreter::ToolResult;

uint32_t placeNumber(int64_t number) {
    return static_cast<uint32_t>(std::clamp<int64_t>(number, 1, INT32_MAX));
}

/// The driver counts columns in bytes, from 0.
syntax::Range rangeOf(const SortedJson& extent, const syntax::Source& source, uint32_t firstLine) {
    const auto offset = [&](int64_t line, const char* byteKey) {
        const int64_t column = std::min<int64_t>(integerOf(extent, byteKey), INT32_MAX) + 1;
        return source.offset({placeNumber(line), placeNumber(column)}, syntax::ColumnUnit::Byte);
    };
    const uint32_t begin = offset(firstLine, "byte");
    return {begin, std::max(begin, offset(integerOf(extent, "end_line"), "end_byte"))};
}

/// Narrows a line to where it names `module`.
Location narrowed(Location place, std::string_view module) {
    const std::string_view line = place.source->slice(place.range);
    for (size_t at = line.find(module); at != line.npos && !module.empty(); at = line.find(module, at + 1)) {
        const size_t end = at + module.size();
        if ((at == 0 || !strings::isWordByte(line[at - 1])) &&
            (end == line.size() || !strings::isWordByte(line[end]))) {
            place.range = {place.range.begin + static_cast<uint32_t>(at),
                           place.range.begin + static_cast<uint32_t>(end)};
            break;
        }
    }
    return place;
}

std::optional<policy::Block> refusalOf(const policy::Policy& policy, const SortedJson& import) {
    const std::string module = textOf(import, "module");
    if (std::optional<policy::Block> block = checkImport(policy, module))
        return block;
    // In `from a import b`, `b` may be a submodule or a plain attribute. So it is refused only if `imports.deny` names
    // it.
    for (const SortedJson& name : itemsOf(import, "names")) {
        if (!name.is_string())
            continue;
        std::optional<policy::Block> block = checkImport(policy, module + '.' + name.get<std::string>());
        if (block && block->rule == "imports.deny")
            return block;
    }
    return std::nullopt;
}

/// As Python prints it, without the driver's and the libraries' frames.
std::string tracebackText(const StepError& error) {
    std::string text = error.traceback.empty() || error.cause == StepError::Cause::Syntax
                           ? ""
                           : "Traceback (most recent call last):\n";
    for (const auto& [function, place] : error.traceback) {
        const uint32_t line = place.begin().line;
        text += fmt::format("  File \"{}\", line {}{}{}\n    {}\n", place.source->name(), line,
                            function.empty() ? "" : ", in ", function, strings::trim(place.source->lineText(line)));
    }
    return text + error.type + (error.message.empty() ? "" : ": ") + error.message;
}

void fail(StepResult& result, StepError::Cause cause, const std::string& type, const std::string& message) {
    result.status = cause == StepError::Cause::Gate ? Status::Blocked : Status::Error;
    result.value.reset();
    result.error = {cause, type, message, fmt::format("{}: {}", type, message), {nullptr, result.step}};
}

void block(StepResult& result, const std::string& type, std::vector<LocatedBlock> blocks) {
    fail(result, StepError::Cause::Gate, type, blocks.front().message);
    result.error->location = blocks.front().location;
    result.error->suggestions = blocks.front().suggestions;
    result.blocks = std::move(blocks);
}

policy::Block limitReached(const policy::Policy& policy, policy::Gate gate, const ProcessEnding& ending) {
    const double limit = numberOf(policy, *policy::findSetting(ending.limit));
    const std::string key(ending.limit);
    return {.gate = gate,
            .subject = policy::spellNumber(limit),
            .rule = key,
            .origin = policy.originOf(key),
            .message = ending.message,
            .fix = policy::Fix{key, policy::Fix::Action::Set, policy::spellNumber(2 * limit)}};
}

} // namespace

ProcessEnding timeoutEnding(const policy::Policy& policy, std::string_view key) {
    return {End::Timeout,
            {},
            fmt::format("the code reached the time limit of {} s", numberOf(policy, *policy::findSetting(key))),
            key};
}

Exchange::Exchange(const Job& job, DriverOptions options)
    : m_job(job), m_options(std::move(options)), m_mark(randomHex()),
      m_output(m_mark, job.steps.size() + 1, job.policy.limits.outputChars), m_errors(m_output),
      m_refusals(job.steps.size()) {
    for (const JobStep& step : job.steps)
        m_sources.push_back(std::make_shared<const syntax::Source>(step.code));
}

std::string Exchange::request() const {
    SortedJson steps = SortedJson::array();
    for (const JobStep& step : m_job.steps) {
        SortedJson calls = SortedJson::array();
        for (const interpreter::ToolExchange& call : step.calls) {
            const char* key = call.result.kind == ToolResult::Kind::Returned ? "returned" : "raised";
            if (call.result.kind != ToolResult::Kind::Unavailable)
                calls.push_back({{"call", call.call}, {key, call.result.text}, {"error_type", call.result.errorType}});
        }
        SortedJson variables = SortedJson::object();
        SortedJson toolIsAsync = SortedJson::object();
        for (const auto& [kind, name, literal] : step.definitions) {
            if (name == interpreter::kLendingTerms)
                continue;
            if (kind == interpreter::Definition::Kind::Variable)
                variables[name] = literal;
            else
                toolIsAsync[name] = kind == interpreter::Definition::Kind::AsyncTool;
        }
        steps.push_back(
            {{"code", step.code.text()}, {"variables", variables}, {"tools", toolIsAsync}, {"calls", calls}});
    }
    return dumpAsciiJson(SortedJson{{"mark", m_mark},
                                    {"steps", steps},
                                    {"wants_variables", m_job.wantsVariables},
                                    {"header", m_options.header},
                                    {"sage", m_options.isSage},
                                    {"checks_imports", m_options.checksImports},
                                    {"merges_errors", m_options.mergesErrors},
                                    {"lifetime", std::min(m_options.lifetime, 1e8)}});
}

Location Exchange::lineOf(size_t step, int64_t line) const {
    const syntax::Source& source = *m_sources[step];
    syntax::Range range = source.lineRange(std::min(placeNumber(line), source.lineCount()));
    range.begin = range.end - static_cast<uint32_t>(strings::trimStart(source.slice(range)).size());
    return {m_sources[step], static_cast<int>(step) + 1, range};
}

std::string Exchange::judgeImports() {
    policy::Policy policy = m_job.policy;
    if (m_options.isSage)
        policy.imports.allow.push_back({"sage.*"});
    const SortedJson report = parseJson<SortedJson>(m_output.reports().front());
    const std::vector<SortedJson>& steps = itemsOf(report, "imports");
    SortedJson refused = SortedJson::array();
    for (size_t step = 0; step < std::min(steps.size(), m_refusals.size()); ++step) {
        std::vector<LocatedBlock>& refusals = m_refusals[step];
        for (const SortedJson& import : steps[step]) {
            if (std::optional<policy::Block> block = refusalOf(policy, import)) {
                const Location place = narrowed(lineOf(step, integerOf(import, "line")), block->subject);
                block->range = place.range;
                refusals.push_back({*block, place});
            }
        }
        std::ranges::sort(refusals, {}, [](const LocatedBlock& block) { return block.range.begin; });
        if (!refusals.empty())
            refused.push_back(step);
    }
    return dumpAsciiJson(refused) + '\n';
}

void Exchange::requireStart(const ProcessEnding& ending) const {
    if (m_output.reports().empty()) {
        if (ending.end == End::Exited || ending.end == End::Killed)
            throw BackendError(fmt::format(
                "the Python of the {} back end ended with status {} before it ran any code\n{}", m_options.backend,
                ending.exitStatus.value_or(0), strings::trim(m_output.part(0) + m_errors.part(0))));
        return;
    }
    const SortedJson report = parseJson<SortedJson>(m_output.reports().front());
    const std::string cause = textOf(report, "broken");
    if (cause.empty())
        return;
    if (memberOf(report, "is_header") == true || !m_options.isSage)
        throw BackendError(fmt::format("{}.header failed with {}", m_options.backend, cause));
    throw BackendError(fmt::format("Sage could not be loaded ({}). Set sage.python to a Python that has it, as after "
                                   "`pip install passagemath-standard`.",
                                   cause));
}

void Exchange::readReport(Outcome& outcome, const std::string& text) const {
    StepResult& result = outcome.result;
    const SortedJson report = parseJson<SortedJson>(text);
    for (const SortedJson& variable : itemsOf(report, "variables"))
        outcome.variables.push_back({textOf(variable, "name"), textOf(variable, "type"), textOf(variable, "value")});
    if (memberOf(report, "value").is_string()) {
        result.status = memberOf(report, "is_final") == true ? Status::FinalAnswer : Status::Ok;
        result.value = textOf(report, "value");
        return;
    }
    const SortedJson& raised = memberOf(report, "error");
    if (!raised.is_object())
        return fail(result, StepError::Cause::Exception, "RuntimeError", "the step's result could not be read");
    const std::string type = textOf(raised, "type");
    fail(result, type == "ToolUnavailable" ? StepError::Cause::Unavailable : StepError::Cause::Exception, type,
         textOf(raised, "message"));
    StepError& error = *result.error;
    for (const SortedJson& frame : itemsOf(raised, "frames")) {
        const auto step = static_cast<size_t>(integerOf(frame, "step"));
        if (step >= m_sources.size())
            continue;
        error.location = lineOf(step, integerOf(frame, "line"));
        if (const SortedJson& extent = memberOf(frame, "extent"); extent.is_object())
            error.location.range = rangeOf(extent, *m_sources[step], error.location.begin().line);
        error.traceback.push_back({textOf(frame, "function"), error.location});
        if (error.traceback.back().function.empty())
            error.cause = StepError::Cause::Syntax;
    }
    error.text = tracebackText(error);
}

void Exchange::applyEnding(Outcome& outcome, const ProcessEnding& ending) const {
    StepResult& result = outcome.result;
    outcome.end = ending.end;
    if (ending.end == End::Exited && ending.exitStatus == 0) {
        result.value = "None";
    } else if (ending.end == End::Exited) {
        fail(result, StepError::Cause::Exception, "SystemExit",
             fmt::format("the process exited with status {}", ending.exitStatus.value_or(-1)));
    } else if (ending.end == End::Cancelled) {
        fail(result, StepError::Cause::Cancelled, "Cancelled", "the step was cancelled");
    } else if (ending.limit.empty()) {
        fail(result, StepError::Cause::Exception, "ProcessKilled", ending.message);
    } else {
        const bool isTime = ending.end == End::Timeout;
        const policy::Gate gate = isTime ? policy::Gate::Time : policy::Gate::Memory;
        block(result, isTime ? "TimeoutError" : "MemoryError",
              {{limitReached(m_job.policy, gate, ending), {nullptr, result.step}}});
    }
}

std::vector<Outcome> Exchange::finish(const ProcessEnding& ending) {
    m_output.finish();
    m_errors.finish();
    requireStart(ending);
    const std::vector<std::string>& reports = m_output.reports();
    const size_t count = m_sources.size();
    const size_t finished = std::max<size_t>(reports.size(), 1) - 1;
    std::vector<Outcome> outcomes(count);
    for (size_t step = 0; step < count; ++step) {
        // The first step also has what the header printed, and the last one what was printed on the way out.
        const auto printed = [&](const MarkedStream& stream) {
            return (step == 0 ? stream.part(0) : "") + stream.part(step + 1) +
                   (step + 1 == count ? stream.part(step + 2) : "");
        };
        Outcome& outcome = outcomes[step];
        outcome.result = {.step = static_cast<int>(step) + 1, .source = m_sources[step], .output = printed(m_output)};
        outcome.errors = printed(m_errors);
        if (!m_refusals[step].empty()) {
            block(outcome.result, "ImportError", m_refusals[step]);
        } else if (step < finished) {
            readReport(outcome, reports[step + 1]);
        } else if (step > finished) {
            outcome.end = End::NotRun;
            fail(outcome.result, StepError::Cause::Unavailable, "NotRun",
                 fmt::format("the process had ended in step {}", finished + 1));
        }
        if (step == std::min(finished, count - 1)) {
            outcome.exitStatus = ending.exitStatus;
            if (m_refusals[step].empty() && (step == finished || ending.end != End::Exited))
                applyEnding(outcome, ending);
        }
    }
    return outcomes;
}

} // namespace gatewalk::backends
