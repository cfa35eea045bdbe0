#include "findings/triage/failures.h"

#include "base/strings.h"
#include "findings/triage/messages.h"
#include "formats/errors.h"
#include "policy/gates.h"
#include "policy/quirk_catalogue.h"
#include "replay/comparison.h"
#include "syntax/parser.h"
#include "syntax/queries.h"

#include <algorithm>
#include <fmt/core.h>

namespace gatewalk::findings {

using interpreter::StepResult;
using policy::Gate;

namespace {

void addStrings(const Data& value, std::vector<std::string>& strings) {
    if (value.isString())
        strings.push_back(value.text());
    for (size_t i = 0; i < value.items.size(); ++i) {
        if (i >= value.keys.size() || value.keys[i] != Data::kClassKey)
            addStrings(value.items[i], strings);
    }
}

/// The strings among a call's arguments, in JSON or as Python.
std::vector<std::string> stringsIn(const std::string& arguments) {
    std::vector<std::string> strings;
    addStrings(parseEmbedded({arguments, 0}), strings);
    return strings;
}

Incident toolError(int step, std::string_view tool, const std::string& headline,
                   const std::vector<std::string>& arguments) {
    const auto titled = [&](std::string_view text) { return fmt::format("`{}` failed: {}", tool, text); };
    return {FindingKind::ToolError, step, titled(headline), titled(withoutParticulars(headline, arguments))};
}

Incident blockIncident(const policy::Block& block, int step) {
    const std::string title = policy::isLimit(block.gate)
                                  ? fmt::format("the {} limit stopped the code", gateId(block.gate))
                                  : fmt::format("the {} gate refused `{}`", gateId(block.gate), excerpt(block.subject));
    std::string fix = block.fix ? block.fix->describe() : block.rewrite;
    if (block.fix && !block.warning.empty())
        fix += ". " + block.warning;
    const std::string pattern = policy::isGuard(block.gate)
                                    ? fmt::format("the {} gate refused a call: {}", gateId(block.gate), block.reason)
                                    : title;
    return {FindingKind::Block, step, title, pattern, fix};
}

/// The refusal that smolagents' message tells of.
std::optional<policy::Block> blockToldBy(const std::string& message, const policy::Policy& policy) {
    static const Regex kImport(R"(Import\s+(?:of|from)\s+([\w.]+)\s+is\s+not\s+allowed)");
    static const Regex kFunction(R"((?:function\s+evaluation:\s+'|tried\s+to\s+execute\s+)(\w+))");
    static const std::pair<Regex, Gate> kLimits[] = {{Regex("maximum\\s+execution\\s+time"), Gate::Time},
                                                     {Regex("max\\s+number\\s+of\\s+operations"), Gate::Operations},
                                                     {Regex("iterations\\s+in\\s+While\\s+loop"), Gate::Loop}};
    if (const auto module = kImport.groups(message); !module.empty())
        return checkImport(policy, module[1]).value_or(policy::Block{Gate::Import, std::string(module[1])});
    if (const auto name = kFunction.groups(message); !name.empty() && policy::isPythonBuiltin(name[1]))
        return checkBuiltin(policy, name[1]).value_or(policy::Block{Gate::Builtin, std::string(name[1])});
    for (const auto& [phrase, gate] : kLimits) {
        if (phrase.search(message) == Regex::Result::Found)
            return limitBlock(policy, gate);
    }
    return std::nullopt;
}

std::optional<Incident> failureWithoutCode(const Step& step) {
    const auto failed = std::ranges::find_if(step.calls, &RecordedCall::failed);
    const std::string error =
        step.observation.error.value_or(failed != step.calls.end() ? failed->result.value_or("") : "");
    if ((!step.observation.error && failed == step.calls.end()) || error.starts_with("Reached max "))
        return std::nullopt;
    if (!step.calls.empty()) {
        const RecordedCall& call = failed != step.calls.end() ? *failed : step.calls.front();
        if (error.starts_with("Unknown tool"))
            return Incident{FindingKind::ToolError, step.number,
                            fmt::format("the model called `{}`, and there is no such tool", excerpt(call.name)),
                            "the model called a tool that does not exist", "list the tools more plainly in the prompt"};
        const auto [type, message] = exceptionIn(error);
        return toolError(step.number, call.name, headlineOf(type, message), stringsIn(call.arguments));
    }
    if (strings::contains(error.substr(0, 60), "generating")) {
        const std::string headline = headlineOf("", error);
        return Incident{FindingKind::Error, step.number, headline, withoutParticulars(headline)};
    }
    const std::string title = "the model's reply held no code that the executor could find";
    return Incident{FindingKind::NoCode, step.number, title, title,
                    "check that the prompt's examples use the code tags that the agent looks for, and that replies are "
                    "not cut short"};
}

/// A process that failed without a traceback.
std::optional<Incident> failureByStatus(const Step& step) {
    // The exit status of `timeout`, and the one above which a shell reports a killed process.
    constexpr int kTimedOut = 124;
    constexpr int kFirstSignal = 128;
    const int status = step.observation.status.value_or(0);
    if (status == kTimedOut) {
        const std::string title = "the executor's time limit stopped the code";
        return Incident{FindingKind::Block, step.number, title, title, "raise the executor's timeout"};
    }
    // In a shell command, it may be the status of another program.
    if (status == 0 || (step.carrier && status <= kFirstSignal))
        return std::nullopt;
    const std::string title = fmt::format("the process ended with status {}", status);
    return Incident{FindingKind::Error, step.number, title, title};
}

/// Where the step was not rerun to its failure: the tool that is all that the failing statement calls.
std::optional<Incident> toolErrorToldBy(const std::string& error, const ReplayedStep& step, const ReplayedRun& replayed,
                                        const RecordedException& exception) {
    if (exception.type == "InterpreterError" ||
        strings::isAmong(exception.type,
                         "TypeError NameError IndexError KeyError AttributeError ZeroDivisionError SyntaxError"))
        return std::nullopt;
    const std::optional<std::string_view> quoted = strings::after(error, "failed at line '");
    const auto tree =
        quoted ? syntax::parseModule({"", std::string(strings::before(*quoted, "' due to"))}).tree : nullptr;
    std::vector<std::string> arguments;
    std::set<std::string_view> callees;
    for (const syntax::Node* node : tree ? tree->nodes() : std::vector<const syntax::Node*>()) {
        if (const std::string_view* text = syntax::stringValue(node))
            arguments.emplace_back(*text);
        if (const auto* call = node->tryAs<syntax::Call>())
            callees.insert(call->func->is<syntax::Name>() ? call->func->as<syntax::Name>().name : "");
    }
    callees.erase("print");
    if (callees.size() != 1 ||
        std::ranges::count(replayed.setup.tools, *callees.begin(), &interpreter::Tool::name) == 0)
        return std::nullopt;
    return toolError(step.number, *callees.begin(), headlineOf(exception.type, exception.message), arguments);
}

/// What the rerun, which failed as the recorded step did, knows of the cause.
std::optional<Incident> causeInRerun(const ReplayedStep& step, bool mayBeGated) {
    const StepResult& result = *step.result;
    const auto quirk = std::ranges::find_if(
        result.quirks, [](const policy::Quirk& each) { return !policy::findQuirk(each.id)->isSilent; });
    if (const auto block = std::ranges::find(result.blocks, false, &policy::Block::caught);
        block != result.blocks.end() && (mayBeGated || block->gate != Gate::Depth)) {
        Incident incident = blockIncident(*block, step.number);
        if (incident.fix.empty() && quirk != result.quirks.end()) {
            incident.fix = incidentOf(*quirk, step.number).fix;
            // The subject is only the kind of node, such as `Dict` for a `**` inside one.
            if (block->gate == Gate::Syntax)
                incident.pattern = incident.title += fmt::format(" ({})", quirk->id);
        }
        return incident;
    }
    if (!result.journal.tools.empty()) {
        const auto& [tool, call, outcome] = result.journal.tools.back();
        // A log that names no class is replayed with `Exception`.
        const bool isClassKnown = outcome.errorType != "Exception" || strings::contains(step.recorded, "Exception");
        if (outcome.kind == interpreter::ToolResult::Kind::Raised &&
            strings::contains(result.error->message, outcome.text))
            return toolError(step.number, tool,
                             headlineOf(isClassKnown ? strings::lastPart(outcome.errorType, ".") : "", outcome.text),
                             stringsIn(call));
    }
    if (quirk != result.quirks.end())
        return incidentOf(*quirk, step.number);
    return std::nullopt;
}

/// The message, if a tool's result is a line such as `Error: ...`, or an object with an `error`.
std::optional<std::string> errorStatedBy(const std::string& result) {
    constexpr size_t kLongestError = 2000;
    static const Regex kError(
        R"(\A[\s\[❌]*(?:(?:[A-Z]\w*)?(?:Error|ERROR|Exception)(?: \d{3}\b|\]| - |\(['"]|(?: (?:\w+ing|while|when|in|from|occurred)\b[^\n:]{0,80})?:)|)"
        R"(An? (?:\w+ )?(?:error|exception) (?:has )?occurred|(?:Tool|Function|Execution|Request|API)\b[^\n:.]{0,40} (?:error|failed)\b[^\n:.]{0,40}:|)"
        R"(Failed to \w+[^\n]{0,200}\s*\z|Traceback \(most recent call last\)))");
    if (result.size() > kLongestError)
        return std::nullopt;
    if (kError.search(result) == Regex::Result::Found)
        return result;
    const Data value = parseEmbedded({result, 0});
    if (value.isString() && value.text().size() < result.size())
        return errorStatedBy(value.text());
    const Data& error = value["error"];
    const Data& message = error.isObject() ? error["message"] : error.isTrue() ? value["message"] : error;
    return message.isString() && !message.text().empty() ? std::optional(message.text()) : std::nullopt;
}

std::string fixFor(const std::string& headline, const policy::Policy& policy,
                   const std::vector<std::string>& suggestions) {
    const std::string name(strings::before(strings::after(headline, "NameError: name '").value_or(""), "'"));
    if (std::ranges::count(allowedImports(policy), name) > 0)
        return fmt::format("the code lacks `import {}`", name);
    return suggestions.empty() ? "" : fmt::format("the code may have meant `{}`", suggestions.front());
}

} // namespace

Incident incidentOf(const policy::Quirk& quirk, int step) {
    const policy::QuirkInfo& info = *policy::findQuirk(quirk.id);
    const std::string title = fmt::format("{} ({})", strings::trimEnd(info.smolagents, "."), info.id);
    const bool isGatedThereToo = &info == &infoOf(policy::QuirkId::IoBuiltinsRefused) ||
                                 &info == &infoOf(policy::QuirkId::IntrospectionBuiltinsRefused);
    return {FindingKind::Quirk, step, title, title,
            isGatedThereToo ? "run the agent on GatewalkExecutor, and add what the code needs to builtins.allow"
                            : fmt::format("run the agent on GatewalkExecutor: {}", strings::trimEnd(info.python, "."))};
}

std::optional<Incident> returnedErrorOf(const Run& run, const ReplayedStep& step) {
    std::vector<RecordedCall> calls = step.result ? std::vector<RecordedCall>() : run.steps[step.number - 1].calls;
    for (size_t i = 0; i < step.provenance.size(); ++i) {
        if (const auto& [tool, call, result] = step.result->journal.tools[i];
            result.kind == interpreter::ToolResult::Kind::Returned && tool != "final_answer")
            calls.push_back({tool, call, result.text});
    }
    for (const RecordedCall& call : calls) {
        if (const std::optional<std::string> message = call.result ? errorStatedBy(*call.result) : std::nullopt)
            return toolError(step.number, call.name, headlineOf("", *message), stringsIn(call.arguments));
    }
    return std::nullopt;
}

std::optional<Incident> failureOf(const Run& run, const ReplayedRun& replayed, const ReplayedStep& step) {
    if (!step.result)
        return failureWithoutCode(run.steps[step.number - 1]);
    const bool isRerunTrue = step.result->failed() && (step.isReproduced() || step.outcome == Outcome::Unrecorded);
    if (!step.recordedError && !isRerunTrue)
        return failureByStatus(run.steps[step.number - 1]);
    // A full Python has no gates, so a RecursionError there is no refusal.
    const bool mayBeGated = !step.recordedError || run.executor.gates != Executor::Gates::None;
    if (auto cause = isRerunTrue ? causeInRerun(step, mayBeGated) : std::nullopt)
        return cause;
    const RecordedException exception = step.recordedError
                                            ? exceptionIn(*step.recordedError)
                                            : RecordedException{step.result->error->type, step.result->error->message};
    if (!isRerunTrue) {
        if (const auto block = blockToldBy(exception.message, replayed.setup.policy))
            return blockIncident(*block, step.number);
        if (auto failure = toolErrorToldBy(*step.recordedError, step, replayed, exception))
            return failure;
    }
    const std::string headline = headlineOf(exception.type, exception.message);
    return Incident{FindingKind::Error, step.number, headline, withoutQuotedData(headline),
                    fixFor(headline, replayed.setup.policy,
                           isRerunTrue ? step.result->error->suggestions : std::vector<std::string>())};
}

} // namespace gatewalk::findings
