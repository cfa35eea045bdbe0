#include "agent/dialect.h"

#include "agent/prompt.h"
#include "base/json.h"
#include "base/strings.h"
#include "formats/smolagents/wording.h"

#include <algorithm>
#include <fmt/core.h>
#include <nlohmann/json.hpp>

namespace gatewalk::agent {

using Kind = ReplyFormat::Kind;

Dialect::Dialect(const transcript::Run& run)
    : m_format(run.replyFormat.kind == Kind::ShellCommand ? ReplyFormat() : run.replyFormat),
      m_isSmolagents(m_format.resultOpen == formats::kObservationHeading &&
                     run.executor.profile == policy::Profile::Smolagents),
      m_echoes(run.executor.echo != transcript::Executor::Echo::Never || !run.policy.empty()) {
    if (m_format.kind != Kind::ToolCall)
        return;
    m_tools = run.tools;
    auto runner = std::ranges::find(m_tools, m_format.tool, &transcript::ToolDefinition::name);
    if (runner == m_tools.end())
        m_tools.push_back(
            {m_format.tool, "Runs Python code.", {m_format.argument.empty() ? "code" : m_format.argument}});
}

/// A call of any other tool becomes code too, so that it meets the same gates and is journaled.
std::string Dialect::codeOf(const Utterance::Call& call) const {
    const documents::Data arguments = documents::parseData({call.arguments, 0}, 0, documents::Notation::Json).data;
    const documents::Data& code = arguments[m_format.argument.empty() ? "code" : m_format.argument];
    if (call.name == m_format.tool || (code.isString() && m_tools.empty()))
        return code.isString() ? code.text() : call.arguments;
    std::string list;
    for (size_t i = 0; i < arguments.keys.size(); ++i)
        list += fmt::format("{}{}={}", i == 0 ? "" : ", ", arguments.keys[i], arguments.items[i].toPython());
    const std::string made = fmt::format("{}({})", call.name, list);
    return call.name == "final_answer" ? made : fmt::format("print({})", made);
}

Intent Dialect::read(const ModelReply& reply) const {
    Intent intent{.reply = {.role = Utterance::Role::Assistant, .text = reply.text}};
    if (!reply.calls.empty() && reply.end != ModelReply::End::Finished) {
        intent.reason = NoCode::ReplyCut;
    } else if (!reply.calls.empty()) {
        intent.reply.calls = reply.calls;
        for (const Utterance::Call& call : reply.calls)
            intent.actions.push_back({codeOf(call), call.id});
    } else if (const std::string code = textOf(parseJson(reply.text), m_format.argument);
               m_format.kind == Kind::Json && !code.empty()) {
        intent.actions.push_back({code});
    } else {
        // The log's own tags are read as the ones that `findCode` knows.
        const bool hasTags =
            m_format.kind == Kind::Marked && !m_format.open.starts_with("```") && !m_format.close.empty();
        const auto retagged = [&](std::string_view text, std::string_view open, std::string_view close,
                                  std::string_view newOpen, std::string_view newClose) {
            return hasTags ? strings::replaceAll(strings::replaceAll(text, open, newOpen), close, newClose)
                           : std::string(text);
        };
        const bool isMarked = hasTags && strings::contains(reply.text, m_format.open);
        const ReplyCode found =
            findCode({isMarked ? retagged(reply.text, m_format.open, m_format.close, "<code>", "</code>") : reply.text,
                      reply.end});
        // Where no `final_answer` exists, a reply that asks for nothing to be run is the answer, whatever code it
        // shows.
        const bool asksToRun =
            m_format.kind != Kind::ToolCall && (hasTags ? isMarked : found.code || found.reason != NoCode::NoneFound);
        intent.isAnswer = !isOwn() && !m_isSmolagents && !asksToRun && reply.end == ModelReply::End::Finished &&
                          !strings::trim(reply.text).empty();
        intent.reply.text =
            isMarked ? retagged(found.reply, "<code>", "</code>", m_format.open, m_format.close) : found.reply;
        intent.reason = found.reason;
        if (found.code && !intent.isAnswer)
            intent.actions.push_back({*found.code});
    }
    return intent;
}

void Dialect::replaceCode(Utterance& reply, std::string_view old, const std::string& code) const {
    const std::string argument = m_format.argument.empty() ? "code" : m_format.argument;
    const std::string_view was = strings::trim(old);
    const auto replaceIn = [&](std::string& json) {
        Json object = parseJson(json);
        const bool holdsIt = object.is_object() && strings::trim(textOf(object, argument)) == was;
        if (holdsIt) {
            object[argument] = code;
            json = dumpJson(object);
        }
        return holdsIt;
    };
    if (m_format.kind == Kind::ToolCall) {
        if (std::ranges::none_of(reply.calls, [&](Utterance::Call& call) {
                return call.name == m_format.tool && replaceIn(call.arguments);
            }))
            reply.calls = {
                {reply.calls.empty() ? "" : reply.calls[0].id, m_format.tool, dumpJson(Json{{argument, code}})}};
    } else if (m_format.kind == Kind::Json) {
        if (!replaceIn(reply.text))
            reply.text = dumpJson(Json{{argument, code}});
    } else if (const size_t at = was.empty() ? strings::kNowhere : reply.text.rfind(was); at != strings::kNowhere) {
        reply.text.replace(at, was.size(), strings::trim(code));
    } else {
        reply.text = fmt::format("{}\n{}\n{}", isOwn() ? "```python" : m_format.open, strings::trim(code),
                                 isOwn() ? "```" : m_format.close);
    }
}

std::string Dialect::tell(const interpreter::StepResult& result) const {
    if (isOwn())
        return observationOf(result);
    std::string text = result.output;
    if (m_isSmolagents) {
        text = m_format.resultOpen + formats::wordedByCodeAgent({.output = result.output, .value = result.value});
        if (result.error)
            text = fmt::format("{}{}{}", result.output.empty() ? "" : text + "\n", formats::kErrorHeading,
                               result.error->text);
        return clippedForModel(text);
    }
    if (result.error)
        text += result.error->text;
    else if (m_echoes && result.value != "None")
        text += result.valueRepr.value_or(*result.value);
    return m_format.resultOpen + clippedForModel(text) + m_format.resultClose;
}

std::string Dialect::askForCode(NoCode reason) const {
    if (isOwn())
        return requestForCode(reason);
    return fmt::format("Your reply {}, so nothing was run. {}",
                       reason == NoCode::ReplyCut        ? "was cut off"
                       : reason == NoCode::SeveralBlocks ? "had several blocks of code"
                                                         : "had no code",
                       instructions());
}

std::string Dialect::instructions() const {
    const std::string how = m_format.kind == Kind::ToolCall ? fmt::format("by calling the tool {}", m_format.tool)
                            : m_format.kind == Kind::Json
                                ? fmt::format("as the field \"{}\" of a JSON object", m_format.argument)
                            : isOwn() ? "in one ```python block"
                                      : fmt::format("between {} and {}", m_format.open, m_format.close);
    return fmt::format("Give the Python code that is to run {}. {}", how,
                       isOwn() || m_isSmolagents ? "To give your answer, call final_answer(...)."
                                                 : "To give your answer, reply without code.");
}

} // namespace gatewalk::agent
