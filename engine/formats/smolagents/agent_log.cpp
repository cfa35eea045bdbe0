#include "formats/smolagents/agent_log.h"

#include "base/strings.h"
#include "formats/smolagents/given_variables.h"
#include "formats/smolagents/release_signs.h"
#include "formats/smolagents/reply_code.h"
#include "formats/smolagents/wording.h"
#include "formats/spellings/tool_definitions.h"

#include <algorithm>
#include <utility>

namespace gatewalk::formats {

using namespace strings;

namespace {

std::string_view errorOf(const AgentAction& action) {
    return action.error ? std::string_view(action.error->text()) : "";
}

/// A CodeAgent notes its code as a call of the interpreter too, and code that reads as JSON is saved as JSON.
bool isCodeAgentsCall(const Message::Call& call, const AgentAction& action) {
    return call.name == kInterpreterTool &&
           (call.arguments.isString() || call.arguments.isList() ||
            isCodeAgentsObservation(action.shown.value_or("")) || errorOf(action).starts_with("Code "));
}

std::optional<MappedText> codeForTool(const Message::Call& call) {
    const Data& code = call.arguments.isString() ? call.arguments : call.arguments["code"];
    return call.name == kInterpreterTool && code.isString() ? std::optional(code.scalar) : std::nullopt;
}

/// Code that does not parse is shown with the prints of the last that ran, which may have been in an earlier run.
bool repeatsEarlierPrints(std::span<const Step> steps) {
    const std::string printed = steps.back().observation.output.value_or("");
    const auto ran = std::find_if(steps.rbegin() + 1, steps.rend(), [](const Step& step) {
        return step.code && !step.observation.error.value_or("").starts_with("Code parsing failed");
    });
    return !printed.empty() && (ran == steps.rend() || trim(ran->observation.output.value_or("")) == trim(printed));
}

bool callsFinalAnswer(const Step& step) {
    return step.code ? contains(step.code->text(), "final_answer(")
                     : std::ranges::count(step.calls, "final_answer", &RecordedCall::name) > 0;
}

} // namespace

void AgentLog::addPrompt(std::string_view prompt) {
    if (m_prompt.empty())
        m_prompt = prompt;
}

void AgentLog::addTask(std::string_view task) {
    run.task.append(run.task.empty() ? "" : "\n\n").append(task);
    addGivenVariables(task, run);
    addRemark(Role::User, std::string(kNewTask).append(task));
}

void AgentLog::addRemark(Role role, std::string_view text) {
    if (!text.empty())
        m_remarks.push_back({role, std::string(text)});
}

AgentAction& AgentLog::addAction() {
    return m_actions.emplace_back(AgentAction{.preceding = std::exchange(m_remarks, {})});
}

FoundRun AgentLog::finish() {
    ReleaseSigns signs{.layout = std::move(m_layout), .prompt = m_prompt};
    for (AgentAction& action : m_actions) {
        if (action.error)
            signs.errors.push_back(executorsError(action.error->text()));
        if (action.error && action.calls.empty()) {
            if (std::optional<Data> arguments = argumentsOfFailedCall(*action.error))
                action.calls.push_back({.name = std::string(kInterpreterTool), .arguments = std::move(*arguments)});
        }
    }
    run.releases = releasesShownBy(signs);
    if (run.releases.last < policy::Release::smolagents(0))
        run.executor = executors::transformersAgents();
    else if (std::ranges::any_of(signs.errors, isFromRemoteExecutor))
        run.executor = executors::smolagentsRemote();
    readSystemPrompt(m_prompt, run);
    if (!m_prompt.empty())
        run.conversation.push_back({Role::System, m_prompt});
    for (AgentAction& action : std::exchange(m_actions, {}))
        addSteps(action);
    std::ranges::move(m_remarks, std::back_inserter(run.conversation));
    readImportsFromErrors(run);
    findAnswer();
    return std::move(run);
}

void AgentLog::takeCode(AgentAction& action) {
    const bool isNoted = !action.calls.empty() && (action.code || isCodeAgentsCall(action.calls[0], action)) &&
                         !action.shown.value_or("").starts_with("Stdout:");
    if (isNoted && !action.code && action.calls[0].arguments.isString())
        action.code = action.calls[0].arguments.scalar;
    if (!action.code && (isNoted || action.calls.empty()) && !ranNoCode(errorOf(action)))
        action.code = codeInReply(action.reply, m_prompt, run.releases);
    if (isNoted && !action.code)
        action.code = MappedText(action.calls[0].arguments.toJson(), 0);
    if (isNoted)
        action.calls.clear();
    if (action.code && run.replyFormat.kind == ReplyFormat::Kind::Unknown)
        run.replyFormat = replyFormatOf(action.reply.text(), m_prompt, run.releases);
}

void AgentLog::addSteps(AgentAction& action) {
    takeCode(action);
    const int first = static_cast<int>(run.steps.size()) + 1;
    addToConversation(action, first);
    Step& step = run.steps.emplace_back(std::move(action.step));
    step.number = first;
    step.reply = action.reply.text();
    step.code = std::move(action.code);
    if (action.shown && step.code)
        step.observation = codeAgentsObservation(*action.shown, run.releases);
    for (FoundRun& delegate : action.delegates)
        run.addDelegate(std::move(delegate));

    const std::vector<std::optional<std::string>> results = resultsOfCalls(action.shown, action.calls.size());
    for (size_t i = 0; i < action.calls.size(); ++i) {
        const Message::Call& call = action.calls[i];
        std::optional<MappedText> code = codeForTool(call);
        if (run.steps.back().code || (code && !run.steps.back().calls.empty() && i > 0))
            run.addStep().reply = action.reply.text();
        Step& own = run.steps.back();
        if (!code) {
            own.calls.push_back({call.name, call.arguments.toText().value_or(""), results[i]});
            own.observation.text = action.shown;
            continue;
        }
        own.code = std::move(code);
        own.observation = results[i] ? interpreterToolsObservation(*results[i]) : Observation();
        run.executor = executors::smolagentsTool();
        run.replyFormat = {.kind = ReplyFormat::Kind::ToolCall, .tool = call.name, .argument = "code"};
    }

    Step& last = run.steps.back();
    if (const std::string error = executorsError(errorOf(action)); isRejectedAnswer(error)) {
        last.observation.asides.push_back(error);
        last.isFinal = false;
    } else if (action.error) {
        // The error of one among several calls does not say whose it is.
        Step& failed = action.calls.size() > 1 ? run.addStep() : last;
        failed.observation.error = error;
        if (error.starts_with("Code parsing failed") && repeatsEarlierPrints(run.steps))
            failed.observation.asides.push_back(*std::exchange(failed.observation.output, ""));
    }
}

void AgentLog::addToConversation(const AgentAction& action, int step) {
    std::ranges::copy(action.preceding, std::back_inserter(run.conversation));
    Utterance reply{.role = Role::Assistant, .text = action.reply.text(), .step = step};
    if (trim(reply.text).empty() && action.code)
        reply.text = run.replyFormat.open + "\n" + action.code->text() + "\n" + run.replyFormat.close;
    for (const Message::Call& call : action.calls)
        reply.calls.push_back({call.id, call.name, call.arguments.toText().value_or("")});
    const std::string callId = reply.calls.empty() ? "" : reply.calls[0].id;
    if (!reply.text.empty() || !reply.calls.empty())
        run.conversation.push_back(std::move(reply));
    const auto answer = [&](std::string text) {
        run.conversation.push_back({.role = Role::Tool, .text = std::move(text), .callId = callId, .step = step});
    };
    if (action.shown || action.step.observation.recorded())
        answer(std::string(kObservationHeading) + action.shown.value_or(wordedByCodeAgent(action.step.observation)));
    if (action.error)
        answer(std::string(kErrorHeading) + action.error->text());
}

void AgentLog::findAnswer() {
    if (run.steps.empty())
        return;
    Step& last = run.steps.back();
    if (callsFinalAnswer(last) && !last.observation.error &&
        std::ranges::none_of(last.observation.asides, isRejectedAnswer))
        last.isFinal = true;
    if (!last.isFinal || run.answer)
        return;
    run.answer = last.code ? last.observation.value : last.observation.text;
    if (!run.answer && !last.code && !last.calls.empty())
        run.answer = parseEmbedded({last.calls.back().arguments, 0}).at(0).toText();
}

} // namespace gatewalk::formats
