#include "replay/doubts.h"

#include "base/strings.h"
#include "formats/errors.h"
#include "replay/missing_inputs.h"
#include "replay/recorded_setup.h"
#include "runtime/error_text.h"
#include "runtime/runtime.h"
#include "syntax/parser.h"
#include "syntax/queries.h"
#include "syntax/tree.h"

#include <fmt/core.h>

namespace gatewalk::replay {

namespace {

/// Watching makes code some tens of times slower, and each fact takes memory.
constexpr uint64_t kMostWatchedOperations = 3'000'000;
constexpr size_t kMostFacts = 4'000'000;

flow::Doubt suspicionOfError(const ReplayedStep& step, runtime::Error& error) {
    const std::vector<std::string>& modules = runtime::Runtime::current().log.missingModules;
    const runtime::Aside aside(0);
    const std::string message = error.is(runtime::OSError) ? runtime::messageOf(&error) : "";
    std::string thing;
    if (error.is(runtime::ImportError) && !modules.empty())
        thing = fmt::format("`{}`", modules.back());
    else if (error.is(runtime::OSError) && !isToolsError(*step.result, message))
        thing = thingMissingIn(*step.result, error.type->name, message);
    return thing.empty() ? flow::Doubt()
                         : flow::Doubt{.why = "could not produce without " + thing, .reason = needOf(thing)};
}

Leeway everything() {
    return {{ByteRange()}, {ByteRange()}, true, true};
}

/// A console breaks the lines of an error, and escapes its brackets.
std::string lettersOf(std::string_view code) {
    return strings::replaceAll(withoutSpace(code), "\\", "");
}

/// Where the top-level statement starts in which the recorded step failed, if its error leaves only one.
std::optional<uint32_t> recordedFailure(const ReplayedStep& step) {
    const std::string quoted = step.recordedError ? lettersOf(failedCodeIn(*step.recordedError)) : "";
    const syntax::Source& code = *step.result->source;
    const auto tree = quoted.empty() ? nullptr : syntax::parseModule(code).tree;
    if (!tree)
        return std::nullopt;
    std::vector<uint32_t> starts;
    for (const syntax::Node* statement : tree->root().as<syntax::Module>().body) {
        if (strings::contains(lettersOf(code.slice(statement->range)), quoted))
            starts.push_back(statement->range.begin);
    }
    return starts.size() == 1 ? std::optional(starts[0]) : std::nullopt;
}

/// Whether the statement is an import that can be taken to have run in the recording too. If it had not, a later step's
/// error would say that its name is undefined.
bool isUndisputedImport(const Run& run, const syntax::Node& statement) {
    bool isUndisputed = statement.is<syntax::Import>() || statement.is<syntax::ImportFrom>();
    syntax::forEachChild(statement, [&](const syntax::Node& alias) {
        isUndisputed = isUndisputed && !wasUndefined(run, nameBoundBy(alias));
    });
    return isUndisputed;
}

} // namespace

Leeway StepDoubts::leeway(const Part* without) const {
    Leeway all;
    for (const Part& part : parts) {
        if (&part != without)
            all.add(part.leeway);
    }
    return all;
}

std::string describe(const flow::Doubt& doubt) {
    if (doubt.setInStep == doubt.step)
        return fmt::format("it reads `{}`, which step {} {}", excerpt(doubt.variable), doubt.step, doubt.why);
    return fmt::format("it reads `{}`, which step {} derived from what step {} {}", excerpt(doubt.variable),
                       doubt.setInStep, doubt.step, doubt.why);
}

void DoubtFollower::dropInterpreter() {
    m_tracer.reset();
    m_interpreter.reset();
}

flow::Doubt DoubtFollower::suspicionOfTool(const ReplayedStep& step, size_t call) const {
    if (call >= step.provenance.size() || step.provenance[call] < Provenance::Inferred)
        return {};
    const interpreter::ToolExchange& exchange = step.result->journal.tools[call];
    const std::vector<ToolDefinition>& tools = m_subject.run.tools;
    const auto definition = std::ranges::find(tools, exchange.tool, &ToolDefinition::name);
    // Without a declared type, what printed as a string may have been any object.
    const bool isTyped =
        definition != tools.end() && !definition->resultType.empty() && definition->resultType != "any";
    if (step.provenance[call] == Provenance::Inferred &&
        (isTyped || exchange.result.kind != interpreter::ToolResult::Kind::Returned))
        return {};
    const bool isUnknown = step.provenance[call] == Provenance::Unknown;
    return {.why = fmt::format("got from `{}`, whose result {}", excerpt(exchange.call, 50),
                               isUnknown ? "the recording does not show" : "is known only as it was printed"),
            .reason = fmt::format("the recording does not show the {}result of `{}`", isUnknown ? "" : "exact ",
                                  excerpt(exchange.call)),
            .mayPrint = m_subject.run.executor.toolsPrint};
}

flow::Suspicions DoubtFollower::suspicionsOf(const ReplayedStep& step) const {
    flow::Suspicions suspicions{std::bind_front(&DoubtFollower::suspicionOfTool, this, std::cref(step)),
                                std::bind_front(suspicionOfError, std::cref(step))};
    // Gatewalk's own recordings hold the machine's answers.
    if (m_subject.run.executor.gates != Executor::Gates::Recorded) {
        suspicions.aboutName = std::bind_front(&MachineDoubts::aboutName, &m_machine);
        suspicions.aboutFile = std::bind_front(&MachineDoubts::aboutFile, &m_machine);
    }
    return suspicions;
}

StepDoubts DoubtFollower::follow(const ReplayedStep& step) {
    if (!m_interpreter || step.startsAfresh) {
        dropInterpreter();
        m_interpreter = std::make_unique<interpreter::Interpreter>(m_setup);
        m_tracer = runtime::enter(m_interpreter->runtime(), [] { return std::make_unique<flow::Tracer>(); });
    }
    const interpreter::StepResult& result = *step.result;
    const bool isWatched = result.operations <= kMostWatchedOperations && m_tracer->graph().size() <= kMostFacts;
    m_machine.startStep(result);
    runtime::enter(m_interpreter->runtime(), [&] { m_tracer->startStep(step.number, suspicionsOf(step)); });
    if (step.wasCutOff())
        return followBlindly(step);
    m_interpreter->run(*result.source, {.number = step.number,
                                        .journal = &result.journal,
                                        .isRepeat = true,
                                        .wantsRepr = result.valueRepr.has_value(),
                                        .observer = isWatched ? m_tracer.get() : nullptr,
                                        .cancelled = m_subject.options.cancelled});
    if (!isWatched)
        return followBlindly(step);
    const flow::StepFlow flow = m_tracer->finishStep();
    m_lastStatement = flow.lastStatement;
    return doubtsIn(flow, step);
}

StepDoubts DoubtFollower::doubtsIn(const flow::StepFlow& flow, const ReplayedStep& step) const {
    StepDoubts doubts{.causedFailure = step.result->failed() && flow.ending.doubt != 0};
    std::map<flow::DoubtId, size_t> places;
    const auto leewayOf = [&](flow::DoubtId id) -> Leeway& {
        if (places.try_emplace(id, doubts.parts.size()).second)
            doubts.parts.push_back({m_tracer->doubt(id)});
        return doubts.parts[places[id]].leeway;
    };
    if (doubts.causedFailure)
        leewayOf(flow.ending.doubt) = {.mayFail = true, .mayGoOn = true};
    // The places of the gaps are lost where the output was cut.
    for (const flow::Gap& gap : flow.gaps)
        leewayOf(gap.doubt).output.push_back(
            flow.outputSize == step.result->output.size() ? ByteRange{gap.begin, gap.end} : ByteRange());
    if (flow.ending.doubt != 0)
        leewayOf(flow.ending.doubt).value = {ByteRange()};
    flow::DoubtId failure = flow.firstDoubt;
    if (const std::optional<uint32_t> failed = recordedFailure(step); failed && *failed <= flow.lastStatement) {
        const auto met = flow.doubtOfStatement.find(*failed);
        failure = met != flow.doubtOfStatement.end() ? met->second : 0;
    }
    if (failure != 0)
        leewayOf(failure).mayFail = true;
    if (flow.sensed != 0)
        doubts.sensed = m_tracer->doubt(flow.sensed);
    return doubts;
}

/// For a step that is too long to trace: all that it does is in doubt if any variable that it names, or any tool's
/// result, is.
StepDoubts DoubtFollower::followBlindly(const ReplayedStep& step) {
    m_lastStatement = 0;
    flow::Doubt doubt;
    if (const flow::DoubtId id =
            runtime::enter(m_interpreter->runtime(), [&] { return m_tracer->doubtMentionedIn(*step.result->source); }))
        doubt = m_tracer->doubt(id);
    for (size_t call = 0; doubt.why.empty() && call < step.provenance.size(); ++call) {
        doubt = suspicionOfTool(step, call);
        doubt.step = step.number;
    }
    if (doubt.why.empty())
        return {};
    m_tracer->doubtStatements(*step.result->source, [](const syntax::Node&) { return true; }, doubt);
    return {{{doubt, everything()}}, step.result->failed()};
}

void DoubtFollower::doubtAll(const ReplayedStep& step, std::string why) {
    m_tracer->doubtStatements(*step.result->source, [](const syntax::Node&) { return true; },
                              {step.number, std::move(why)});
}

void DoubtFollower::doubtUnshared(const ReplayedStep& step) {
    constexpr uint32_t kEnd = UINT32_MAX;
    const interpreter::StepResult& result = *step.result;
    const uint32_t ours = result.failed() ? m_lastStatement : kEnd;
    const std::optional<uint32_t> theirs = step.recordedError ? recordedFailure(step) : kEnd;
    if (theirs.value_or(0) < ours) {
        const auto ranOnlyHere = [&](const syntax::Node& statement) {
            return statement.range.begin >= theirs.value_or(0) && statement.range.begin <= ours &&
                   !isUndisputedImport(m_subject.run, statement);
        };
        m_tracer->doubtStatements(*result.source, ranOnlyHere,
                                  {step.number, "may not have set before the recorded step failed"});
    }
    if (!result.failed())
        return;
    const auto ranOnlyThere = [&](const syntax::Node& statement) {
        return statement.range.begin >= ours && statement.range.begin <= theirs.value_or(kEnd);
    };
    const std::string lacked = !result.missingModules.empty()
                                   ? fmt::format("`{}`", result.missingModules.front())
                                   : thingMissingIn(result, result.error->type, result.error->message);
    m_tracer->doubtStatements(
        *result.source, ranOnlyThere,
        {step.number, lacked.empty() ? "could not produce" : "could not produce without " + lacked});
}

} // namespace gatewalk::replay
