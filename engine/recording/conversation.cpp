#include "recording/conversation.h"

#include <algorithm>

namespace gatewalk::recording {

using documents::Data;
using documents::JsonObject;
using documents::JsonText;
using transcript::ReplyFormat;
using transcript::Utterance;

namespace {

constexpr std::string_view kFormatKinds[] = {"unknown", "marked", "json", "tool_call", "shell_command"};

std::optional<int64_t> countIn(const Data& number) {
    constexpr double kMost = 1e15;
    return number.number() ? std::optional(static_cast<int64_t>(std::clamp(*number.number(), 0.0, kMost)))
                           : std::nullopt;
}

} // namespace

JsonObject aboutMembers(const transcript::Run& run) {
    const ReplyFormat& format = run.replyFormat;
    return JsonObject()
        .addIfAny("task_id", run.taskId)
        .addIfAny("expected_answer", run.expectedAnswer)
        .add("reply_format", kFormatKinds[static_cast<size_t>(format.kind)])
        .addIfAny("open", format.open)
        .addIfAny("close", format.close)
        .addIfAny("tool", format.tool)
        .addIfAny("argument", format.argument)
        .addIfAny("result_open", format.resultOpen)
        .addIfAny("result_close", format.resultClose);
}

JsonObject messageMembers(const Utterance& utterance, const transcript::ModelUsage& usage) {
    const auto call = [](const auto& made) {
        return JsonObject().add("id", made.id).add("name", made.name).add("arguments", made.arguments);
    };
    return JsonObject()
        .add("role", roleName(utterance.role))
        .add("step", utterance.step)
        .addIfAny("speaker", utterance.speaker)
        .addIfAny("text", utterance.text)
        .addIfAny("calls", JsonText::list(utterance.calls, call))
        .addIfAny("call_id", utterance.callId)
        .addIfAny("model", usage.model)
        .addIfAny("input_tokens", usage.inputTokens)
        .addIfAny("output_tokens", usage.outputTokens);
}

void readAbout(const Data& line, transcript::Run& run) {
    const auto kind = std::ranges::find(kFormatKinds, line["reply_format"].text()) - kFormatKinds;
    run.taskId = line["task_id"].text();
    run.expectedAnswer = line["expected_answer"].toText();
    run.replyFormat = {static_cast<ReplyFormat::Kind>(kind % std::ssize(kFormatKinds)),
                       line["open"].text(),
                       line["close"].text(),
                       line["tool"].text(),
                       line["argument"].text(),
                       line["result_open"].text(),
                       line["result_close"].text()};
}

void readMessage(const Data& line, transcript::Run& run) {
    Utterance& utterance = run.conversation.emplace_back();
    for (const auto role : {Utterance::Role::System, Utterance::Role::Assistant, Utterance::Role::Tool}) {
        if (line["role"].text() == roleName(role))
            utterance.role = role;
    }
    utterance.text = line["text"].text();
    utterance.speaker = line["speaker"].text();
    utterance.callId = line["call_id"].text();
    utterance.step = static_cast<int>(std::min<int64_t>(countIn(line["step"]).value_or(0), std::ssize(run.steps)));
    for (const Data& call : line["calls"].items)
        utterance.calls.push_back({call["id"].text(), call["name"].text(), call["arguments"].text()});
    if (utterance.role != Utterance::Role::Assistant || utterance.step == 0)
        return;
    transcript::Step& step = run.steps[utterance.step - 1];
    step.usage = {line["model"].text(), countIn(line["input_tokens"]), countIn(line["output_tokens"])};
    if (step.reply.empty())
        step.reply = utterance.text;
}

} // namespace gatewalk::recording
