#include "agent/loop.h"

#include "agent/context_window.h"
#include "agent/prompt.h"
#include "analysis/review.h"
#include "replay/saving.h"

#include <algorithm>
#include <fmt/core.h>

namespace gatewalk::agent {
namespace {

using interpreter::StepResult;
using interpreter::ToolResult;
using Role = Utterance::Role;

/// The result for a tool that the log had and that has no live version here: what the log shows for the same call.
ToolResult resultFromLog(const Branch& branch, const interpreter::ToolCall& call) {
    const auto known = std::ranges::find(branch.knownResults, call.text(), &interpreter::ToolExchange::call);
    return known != branch.knownResults.end()
               ? known->result
               : ToolResult{ToolResult::Kind::Raised,
                            fmt::format("{} is not connected, and cannot answer this call", call.tool), "RuntimeError"};
}

interpreter::Setup setupFor(const Branch& branch, tools::Registry& registry) {
    interpreter::Setup setup = branch.replayed.setup;
    setup.keepsPreviews = true;
    std::erase_if(setup.tools, [&](const interpreter::Tool& tool) {
        return registry.find(tool.name) || tool.name == "final_answer";
    });
    for (interpreter::Tool& tool : setup.tools)
        tool.handler = std::bind_front(resultFromLog, std::cref(branch));
    registry.equip(setup);
    return setup;
}

class Loop {
public:
    Loop(const Task& task, const Branch& branch, const ModelEndpoint& endpoint, tools::Registry& registry,
         RunListener& progress)
        : m_task(task), m_branch(branch), m_endpoint(endpoint), m_registry(registry), m_progress(progress),
          m_setup(setupFor(branch, registry)), m_interpreter(m_setup),
          m_recorder(task.recording, m_setup, branch.run.task) {}

    RunEnding run() {
        std::optional<RunEnding> ending = restore();
        for (int number = 1; !ending && number <= m_task.maxRounds; ++number)
            ending = play(number);
        return ending.value_or(RunEnding{RunEnding::Kind::RoundLimit,
                                         fmt::format("there is no final answer after {} round{}", m_task.maxRounds,
                                                     m_task.maxRounds == 1 ? "" : "s"),
                                         m_task.maxRounds});
    }

private:
    /// Repeats the kept steps from their journals. A change to them may have brought the answer already.
    std::optional<RunEnding> restore() {
        transcript::Run about{.taskId = m_branch.run.taskId,
                              .expectedAnswer = m_branch.run.expectedAnswer,
                              .replyFormat = m_branch.dialect.format()};
        m_recorder.describe(about);
        replay::recordSteps(m_recorder, m_branch.run, m_branch.replayed);
        std::optional<StepResult> last;
        for (const replay::ReplayedStep& step : m_branch.replayed.steps) {
            if (step.startsAfresh)
                m_interpreter.emplace(m_setup);
            last.reset();
            if (step.result)
                last = m_interpreter->run(*step.result->source, {.number = step.number,
                                                                 .journal = &step.result->journal,
                                                                 .isRepeat = true,
                                                                 .cancelled = m_endpoint.cancelled});
            m_steps = step.number;
        }
        m_conversation = m_branch.run.conversation;
        if (last && last->status == interpreter::Status::FinalAnswer && m_conversation.back().step != 0)
            return RunEnding{RunEnding::Kind::FinalAnswer, *last->value, 0};
        return std::nullopt;
    }

    ModelReply ask() {
        std::vector<std::string> variables;
        for (const interpreter::VariablePreview& variable : m_interpreter->variables())
            variables.push_back(variable.name);
        while (true) {
            try {
                return askModel(m_endpoint, m_window.shown(m_conversation, variables), m_branch.dialect.tools(),
                                [&](const std::string& why) { m_progress.retrying(why); });
            } catch (const ContextOverflow& overflow) {
                if (!m_window.narrow(m_conversation))
                    throw;
                m_progress.retrying(fmt::format("{}; trying again with less of the conversation", overflow.what()));
            }
        }
    }

    std::optional<RunEnding> play(int number) {
        if (m_endpoint.isCancelled())
            throw Cancelled();
        m_progress.asking(number);
        const Dialect& dialect = m_branch.dialect;
        const ModelReply reply = ask();
        m_endpoint.hasAnswered = true;
        Intent intent = dialect.read(reply);
        intent.reply.step = m_steps + 1;
        m_progress.replied(intent.reply.text);
        if (intent.actions.empty()) {
            m_recorder.addStepWithoutCode({.reply = intent.reply.text, .isFinal = intent.isAnswer});
            say(intent.reply, reply.usage);
            conclude(
                {++m_steps, intent.reply.text, std::nullopt, intent.isAnswer ? "" : dialect.askForCode(intent.reason)},
                "", number);
            return intent.isAnswer ? std::optional(RunEnding{RunEnding::Kind::FinalAnswer, intent.reply.text, number})
                                   : std::nullopt;
        }
        for (const Action& action : intent.actions) {
            const bool isFirst = &action == &intent.actions.front();
            Round round{++m_steps, isFirst ? intent.reply.text : ""};
            const syntax::Source code(fmt::format("step {}", round.number), action.code);
            const bool startsAfresh = !m_branch.run.executor.keepsState;
            m_recorder.startStep(code, round.reply, startsAfresh);
            if (isFirst)
                say(intent.reply, reply.usage);
            if (startsAfresh)
                m_interpreter.emplace(m_setup);
            const StepResult& result = round.result.emplace(execute(code));
            const bool isFinal = result.status == interpreter::Status::FinalAnswer;
            round.observation = isFinal ? "" : dialect.tell(result);
            conclude(round, action.callId, number);
            m_registry.flushHooks();
            if (const auto failure = tools::fatalToolError(m_task.policy, result))
                return RunEnding{RunEnding::Kind::ToolError, *failure, number};
            if (isFinal)
                return RunEnding{RunEnding::Kind::FinalAnswer, *result.value, number};
        }
        return std::nullopt;
    }

    void conclude(Round round, const std::string& callId, int number) {
        if (number + 1 == m_task.maxRounds && m_branch.dialect.isOwn() && !round.observation.empty())
            round.observation += " The next step is your last, so call final_answer(...) in it.";
        if (!round.observation.empty() || !callId.empty())
            say({.role = Role::Tool, .text = round.observation, .callId = callId, .step = round.number});
        m_progress.finished(round);
    }

    void say(const Utterance& utterance, const transcript::ModelUsage& usage = {}) {
        m_conversation.push_back(utterance);
        m_recorder.addMessage(utterance, usage);
    }

    std::optional<interpreter::Rejection> review(const syntax::Source& code) {
        // A log's own executor ran code unchecked, and its model expects the same.
        if (!m_branch.dialect.isOwn())
            return std::nullopt;
        std::optional<interpreter::Rejection> rejection = analysis::review(code, *m_interpreter, m_setup.tools);
        if (!rejection || !rejection->block)
            return rejection;
        policy::Block block = *rejection->block;
        m_registry.countRefusal(block);
        if (block.gate == policy::Gate::Repeat) {
            rejection->text = fmt::format("None of the code was run: {}. {}", block.message, block.rewrite);
            rejection->block = std::make_shared<const policy::Block>(std::move(block));
        }
        return rejection;
    }

    StepResult execute(const syntax::Source& code) {
        const interpreter::Journal checked{.rejection = review(code)};
        StepResult result = m_interpreter->run(code, {.number = m_steps,
                                                      .journal = &checked,
                                                      .wantsRepr = !m_branch.dialect.isOwn(),
                                                      .cancelled = m_endpoint.cancelled});
        m_recorder.finishStep(result);
        if (m_endpoint.isCancelled())
            throw Cancelled();
        return result;
    }

    const Task& m_task;
    const Branch& m_branch;
    ModelEndpoint m_endpoint;
    tools::Registry& m_registry;
    RunListener& m_progress;
    interpreter::Setup m_setup;
    std::optional<interpreter::Interpreter> m_interpreter;
    recording::Recorder m_recorder;
    std::vector<Utterance> m_conversation;
    ContextWindow m_window;
    int m_steps = 0;
};

} // namespace

RunEnding runAgent(const Task& task, const ModelEndpoint& endpoint, tools::Registry& registry, RunListener& progress) {
    Branch start{.run = {.task = task.text}, .replayed = {.setup = {.policy = task.policy}}};
    // Tools and variables that the policy merely declares are dropped, as no host provides them here.
    start.replayed.setup.policy.tools.clear();
    start.replayed.setup.policy.variables.clear();
    start.run.conversation = {{Role::System, systemPrompt(setupFor(start, registry).policy, task.instructions)},
                              {Role::User, task.text}};
    return resumeAgent(task, start, endpoint, registry, progress);
}

RunEnding resumeAgent(const Task& task, const Branch& branch, const ModelEndpoint& endpoint, tools::Registry& registry,
                      RunListener& progress) {
    registry.startTurn();
    return Loop(task, branch, endpoint, registry, progress).run();
}

} // namespace gatewalk::agent
