#include "formats/chat/conversation.h"

#include "base/strings.h"
#include "documents/json_writer.h"
#include "formats/chat/answers.h"
#include "formats/chat/code_text.h"
#include "formats/chat/executor_signs.h"
#include "formats/chat/tool_kinds.h"
#include "formats/results/observations.h"
#include "formats/shell/session.h"
#include "formats/spellings/tool_definitions.h"

#include <algorithm>
#include <deque>
#include <fmt/core.h>
#include <map>

namespace gatewalk::formats {

using namespace strings;

namespace {

/// By id. Some data sets have none, and answer the calls of a reply in order.
std::map<const Message::Call*, const Message*> resultsByCall(Messages messages) {
    std::map<const Message::Call*, const Message*> results;
    std::map<std::string_view, const Message::Call*> byId;
    std::deque<const Message::Call*> inOrder;
    for (const Message& message : messages) {
        if (!message.calls.empty())
            inOrder.clear();
        for (const Message::Call& call : message.calls) {
            byId[call.id] = &call;
            if (call.open.empty() || call.id != kUnanswered)
                inOrder.push_back(&call);
        }
        if (message.role != Role::Tool)
            continue;
        while (!inOrder.empty() && results.contains(inOrder.front()))
            inOrder.pop_front();
        if (const auto named = message.callId.empty() ? byId.end() : byId.find(message.callId); named != byId.end())
            results.try_emplace(named->second, &message);
        else if (!inOrder.empty() && (message.callId.empty() || inOrder.front()->id.empty()))
            results.emplace(inOrder.front(), &message);
    }
    return results;
}

/// The name of the argument that `value` is.
std::string keyOf(const Data& arguments, const Data* value) {
    const auto found = std::ranges::find_if(arguments.items, [&](const Data& item) { return &item == value; });
    return found == arguments.items.end() || !arguments.isObject() ? ""
                                                                   : arguments.keys[found - arguments.items.begin()];
}

class CallReader {
public:
    CallReader(Messages messages, const Hints& hints)
        : m_messages(messages), m_kinds(messages, hints), m_results(resultsByCall(messages)) {}

    Runs read(std::string_view title) {
        const auto holdsPython = [&](const Message& message) {
            return std::ranges::any_of(message.calls,
                                       [&](const Message::Call& call) { return m_kinds.pythonIn(call) != nullptr; });
        };
        m_hasKernel = std::ranges::any_of(m_messages, holdsPython);
        for (const Message& message : m_messages)
            readMessage(message);
        if (!title.empty())
            m_run.format = title;
        else if (!m_hasDialect && !m_results.empty())
            m_run.format = "OpenAI chat";
        if (m_hasKernel)
            settleExecutor(m_run);
        if (m_apart) {
            m_apart->format = m_run.format;
            m_run.delegates.push_back(std::move(*m_apart));
        }
        return only(std::move(m_run));
    }

private:
    void readMessage(const Message& message) {
        if (!message.dialect.empty() && (!std::exchange(m_hasDialect, true) || message.dialect.ends_with("session")))
            m_run.format = message.dialect;
        Utterance said{.role = message.role,
                       .text = std::string(message.text()),
                       .speaker = message.speaker,
                       .callId = message.callId};
        if (isRejection(message)) {
            said.role = Role::Tool;
            said.step = m_run.steps.back().number;
            m_run.steps.back().observation.error = trim(message.text());
            if (!m_hasMarkedAnswer)
                m_run.answer.reset();
        } else if (message.role == Role::Assistant) {
            const size_t before = m_run.steps.size();
            readReply(message);
            said.step = static_cast<int>(std::min(before + 1, m_run.steps.size()));
        } else if (const auto step = m_stepOfResult.find(&message); step != m_stepOfResult.end()) {
            said.step = step->second;
        } else if (m_run.steps.empty()) {
            readSystemPrompt(message.text(), m_run);
            // A worked example may come before the task, and a coding agent is first told of its surroundings.
            if (message.role == Role::User &&
                (m_run.task.empty() || m_run.task.starts_with('<') || m_run.task.starts_with("# AGENTS")))
                m_run.task = trim(afterLast(message.text(), "\nTask:\n").value_or(message.text()));
        }
        for (const Message::Call& call : message.calls) {
            if (call.open.empty())
                said.calls.push_back({call.id, call.name, call.arguments.toText().value_or("")});
        }
        m_run.conversation.push_back(std::move(said));
    }

    /// Whether the message turns down the reply before it, which had neither a call nor an answer.
    bool isRejection(const Message& message) const {
        if (m_run.steps.empty() || m_latestReply + 1 != &message || !m_latestReply->calls.empty() ||
            !message.calls.empty() || !complainsOfNoCode(message.text()))
            return false;
        const bool isOwnWords = message.role == Role::Assistant && message.speaker == m_latestReply->speaker;
        return !isOwnWords && !markedAnswerIn(m_latestReply->text()) && !contains(m_latestReply->text(), "TERMINATE");
    }

    Step& addStep(const Message& message) {
        Step& step = m_run.addStep();
        step.reply = message.text();
        step.startedAt = message.time;
        if (std::exchange(m_latestReply, &message) != &message &&
            (message.replyId.empty() || std::exchange(m_replyId, message.replyId) != message.replyId))
            step.usage = message.usage;
        return step;
    }

    void readReply(const Message& message) {
        if (std::optional<std::string> answer = markedAnswerIn(message.text())) {
            m_run.answer = std::move(answer);
            m_hasMarkedAnswer = true;
        }
        if (message.calls.empty() && !message.content.empty() && !message.isSequel) {
            noteUnreadTags(message, addStep(message).number, m_run);
            if (const std::string_view words = wordsOfAnswer(message.text()); !m_hasMarkedAnswer && !words.empty())
                m_run.answer = words;
        }
        std::optional<size_t> toolsOnlyStep;
        for (const Message::Call& call : message.calls) {
            if (readPython(message, call) || readCommand(message, call))
                continue;
            const auto caller = m_stepOfCall.find(call.callerId);
            if (caller == m_stepOfCall.end() && !toolsOnlyStep)
                toolsOnlyStep = addStep(message).number - 1;
            readToolCall(call, m_run.steps[caller != m_stepOfCall.end() ? caller->second : *toolsOnlyStep]);
        }
    }

    /// Notes which step the result belongs to.
    const Message* resultOf(const Message::Call& call, int step) {
        const auto found = m_results.find(&call);
        if (found == m_results.end())
            return nullptr;
        m_stepOfResult.emplace(found->second, step);
        return found->second;
    }

    void noteReplyFormat(const Message::Call& call, const Data* argument, bool isCommand) {
        using enum ReplyFormat::Kind;
        if (m_run.replyFormat.kind != Unknown)
            return;
        const bool isMarked = !call.open.empty() && call.kind != Message::Call::Kind::Unknown;
        m_run.replyFormat = {isCommand  ? ShellCommand
                             : isMarked ? Marked
                                        : ToolCall,
                             call.open, call.close, isMarked ? "" : call.name, keyOf(call.arguments, argument)};
    }

    bool readPython(const Message& message, const Message::Call& call) {
        const Data* code = m_kinds.pythonIn(call);
        if (code == nullptr || trim(code->text()).empty())
            return false;
        if (m_stepOfCall.empty())
            m_run.executor = ToolKinds::executorOf(call);
        noteReplyFormat(call, code, false);
        Step& step = addStep(message);
        m_stepOfCall[call.id.empty() ? "-" : call.id] = m_run.steps.size() - 1;
        step.code = trimStart(code->text()).starts_with('`') ? unfencedCode(code->scalar, code->text()) : code->scalar;
        step.lacks = call.lacks;
        m_shell.notePython(*step.code);
        // With this DSPy's code gives its answer.
        step.isFinal = call.executor == executors::dspy && contains(step.code->text(), "SUBMIT(");
        if (step.isFinal)
            step.calls.push_back({.name = "SUBMIT", .result = "null", .resultIsJson = true});
        if (const Message* result = resultOf(call, step.number))
            readResultOfCode(result->text(), result->failed, step, &m_run.replyFormat);
        return true;
    }

    bool readCommand(const Message& message, const Message::Call& call) {
        const std::optional<MappedText> command = m_kinds.commandIn(call);
        const auto result = m_results.find(&call);
        const bool hasResult = result != m_results.end();
        const std::string_view shown = hasResult ? result->second->text() : "";
        if (!command) {
            if (!hasResult || !result->second->failed)
                m_shell.noteEdit(call, shown);
            return false;
        }
        const ShellReading reading = m_shell.read(*command, shown);
        if (reading.holdsUnreadPython)
            m_run.noteUnread(static_cast<int>(m_run.steps.size()) + 1, "a shell command");
        if (reading.programs.empty())
            return false;
        // Processes neither see a kernel's variables nor end them, so beside one they are a run of their own.
        if (m_hasKernel && !m_apart) {
            m_apart.emplace("", executors::process());
            m_apart->agent = call.name;
            m_apart->caller = Run::Caller{.step = static_cast<int>(m_run.steps.size()) + 1};
        }
        Step& step = m_hasKernel ? m_apart->addStep() : addStep(message);
        step.code = joinedProcesses(reading.programs);
        step.carrier = {call.name, call.arguments.isString() ? JsonObject().add("command", command->text()).spelling()
                                                             : call.arguments.toJson()};
        step.lacks = call.arguments.has("keystrokes") ? "its own output apart from the rest of the terminal's screen"
                                                      : reading.lacks;
        if (hasResult) {
            readResultOfCode(shown, result->second->failed, step, nullptr, true);
            reading.adjust(step.observation);
        }
        if (m_hasKernel)
            return false;
        resultOf(call, step.number);
        m_run.executor = executors::process();
        noteReplyFormat(call, &call.arguments.firstOf({"command", "cmd", "commands", "keystrokes"}), true);
        return true;
    }

    void readToolCall(const Message::Call& call, Step& step) {
        RecordedCall& recorded = step.calls.emplace_back(RecordedCall{call.name, call.arguments.toText().value_or("")});
        if (const Message* result = resultOf(call, step.number); result != nullptr && !result->isSealed) {
            recorded.result = result->text();
            recorded.failed = result->failed;
        }
        if (isAmong(call.name, "final_answer submit") && call.arguments.items.size() == 1)
            m_run.answer = call.arguments.at(0).toText();
        else if (ToolKinds::seemsToHoldPython(call))
            m_run.noteUnread(step.number, "a call of `" + call.name + "`");
    }

    Messages m_messages;
    ToolKinds m_kinds;
    std::map<const Message::Call*, const Message*> m_results;
    std::map<const Message*, int> m_stepOfResult;
    /// The index of each step with code, by the id of its call.
    std::map<std::string, size_t> m_stepOfCall;
    ShellSession m_shell;
    FoundRun m_run{"chat messages", executors::unspecified()};
    std::optional<FoundRun> m_apart;
    const Message* m_latestReply = nullptr;
    std::string m_replyId;
    bool m_hasKernel = false;
    bool m_hasDialect = false;
    bool m_hasMarkedAnswer = false;
};

} // namespace

Runs readCalls(Messages messages, const Hints& hints, std::string_view title) {
    return CallReader(messages, hints).read(title);
}

} // namespace gatewalk::formats
