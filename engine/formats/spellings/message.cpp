#include "formats/spellings/message.h"

#include "base/strings.h"
#include "formats/spellings/events.h"
#include "formats/spellings/parts.h"
#include "formats/spellings/run_facts.h"
#include "formats/spellings/streams.h"

#include <algorithm>

namespace gatewalk::formats {

using namespace strings;

namespace {

constexpr std::string_view kAutoGenMessages = "AutoGen messages";

std::optional<Role> roleNamed(std::string_view name) {
    constexpr std::pair<std::string_view, Role> kNames[] = {
        {"system developer", Role::System},
        {"user human request modelrequest", Role::User},
        {"assistant ai gpt model agent bot response modelresponse text code tool-call tool_call function_call",
         Role::Assistant},
        {"tool function ipython observation tool-response tool_response function_response tool_result toolresult "
         "functionexecutionresult execution computer environment env output",
         Role::Tool},
    };
    const std::string lowered = lowerAscii(before(lastPart(name, "."), "Message"));
    for (const auto& [names, role] : kNames) {
        if (isAmong(lowered, names))
            return role;
    }
    return std::nullopt;
}

/// A message's fields and role, wherever its format keeps them.
struct Envelope {
    const Data* fields;
    Role role;
    std::string_view dialect;
    std::string_view roleName;
};

const Data& bodyOf(const Data& fields) {
    const Data& body = fields.firstOf({"content", "parts", "value", "text", "contents", "message"});
    return body.isNull() && fields["result"].has("exit_code") ? fields["result"] : body;
}

/// What holds a message and says more about it, or null.
std::pair<const Data*, std::string_view> wrapped(const Data& node) {
    const std::string& type = node["type"].text();
    if (node["message"].isObject() && !node.has("role"))
        return {&node["message"],
                node.has("parentUuid") || node.has("parent_tool_use_id") ? "Claude Code session" : ""};
    if (type == "response_item" || type == "item.completed")
        return {&node.firstOf({"payload", "item"}), "Codex session"};
    // A project's own record of an event often keeps the provider's whole.
    if (const Data& raw = node["raw"]; raw.isObject() && (isCallPart(raw) || isResultPart(raw)))
        return {&raw, ""};
    if (node["raw_item"].isObject())
        return {&node["raw_item"], "OpenAI Agents SDK"};
    return {node["content"].has("parts") && !node.has("role") ? &node["content"] : nullptr, ""};
}

std::optional<Envelope> open(const Data& node) {
    const auto envelope = [](const Data& fields, std::optional<Role> role, std::string_view dialect,
                             std::string_view name) {
        const bool hasBody = !bodyOf(fields).isNull() || fields.has("content") || fields.has("tool_calls");
        return role && hasBody ? std::optional(Envelope{&fields, *role, dialect, name}) : std::nullopt;
    };
    const std::string& type = node.firstOf({Data::kClassKey, "type", "kind"}).text();
    if (const std::string& name = node.firstOf({"role", "speaker", "sender"}).text(); !name.empty())
        return envelope(node, roleOfSpeaker(name), {}, name);
    if (node.has("source") && !node.has("kind") &&
        (node.has("models_usage") || type.ends_with("Message") || type.ends_with("Event")))
        return envelope(node, type == "CodeExecutionEvent" ? Role::Tool : roleOfSpeaker(node["source"].text()),
                        kAutoGenMessages, {});
    if (const std::string& name = node.firstOf({"from", "source", "author"}).text(); !name.empty())
        return envelope(node, node["tool_calls"].items.empty() ? roleNamed(name) : Role::Assistant,
                        node.has("step_id") ? "ATIF"
                        : node.has("value") ? "ShareGPT"
                                            : "",
                        name);
    if (node.has("lc") && !node["id"].items.empty())
        return envelope(node["kwargs"], roleNamed(node["id"].items.back().text()), "LangChain messages", {});
    if (node.has("parts"))
        return envelope(node, roleNamed(type), "pydantic-ai messages", {});
    // These words name the types of parts and of cells, too.
    if (isAmong(type, "text code output function"))
        return std::nullopt;
    return envelope(node["data"].isObject() ? node["data"] : node,
                    type == "agent_message" ? Role::Assistant : roleNamed(type), "LangChain messages", {});
}

/// In the order of the parts, which may hold calls, their results and further text.
void addParts(const Data& parts, Message message, std::vector<Message>& messages) {
    const Message blank{
        .role = message.role, .dialect = message.dialect, .speaker = message.speaker, .time = message.time};
    const auto flush = [&] {
        if (!message.content.empty() || !message.calls.empty())
            messages.push_back(std::exchange(message, blank));
    };
    for (const Data& part : parts.items) {
        const std::string type = typeOfPart(part);
        if (isResultPart(part)) {
            flush();
            messages.push_back(readResult(part));
        } else if (isCallPart(part)) {
            message.role = Role::Assistant;
            message.dialect = message.dialect.empty() ? dialectOfPart(part) : message.dialect;
            if (auto result = resultInCall(part, message.calls.emplace_back(readCall(part)))) {
                flush();
                messages.push_back(std::move(*result));
            }
        } else if (type == "systemprompt") {
            messages.push_back({.role = Role::System, .content = part["content"].scalar});
        } else {
            if (!message.calls.empty() && part.has("text"))
                flush();
            message.content.append(contentOf({.kind = Data::Kind::List, .items = {part}}));
        }
    }
    flush();
}

void addListedCalls(const Data& fields, Message& message) {
    const Data& holder =
        fields["tool_calls"].items.empty() && !fields["tool_calls"].isString() ? fields["additional_kwargs"] : fields;
    for (const Data calls = unpacked(holder["tool_calls"]); const Data& call : calls.items)
        message.calls.push_back(call.isString() ? readCall(unpacked(call)) : readCall(call));
    if (const Data& call = (holder.has("function_call") ? holder : fields)["function_call"];
        call.isObject() && message.calls.empty())
        message.calls.push_back(readCall(call));
}

/// Some formats give the code, or the call as JSON, a message of its own.
void takeCallFromText(const Data& fields, Message& message) {
    const std::string language = lowerAscii(fields["format"].text());
    if (message.roleName == "code" || (fields["type"].text() == "code" && language == "python")) {
        message.calls.push_back(pythonCall(std::exchange(message.content, {})));
        message.dialect = language.empty() ? "MathCoder" : message.dialect;
    } else if (isAmong(message.roleName, "function_call tool_call")) {
        const Data calls = parseEmbedded(message.content);
        for (const Data& call : calls.isObject() ? std::span(&calls, 1) : std::span(calls.items))
            message.calls.push_back(readCall(call));
        message.content = message.calls.empty() ? message.content : MappedText();
    }
}

void addMessage(const Envelope& envelope, std::vector<Message>& messages) {
    const Data& fields = *envelope.fields;
    // AutoGen 0.2 joins the results of several calls, and keeps them apart here.
    if (!fields["tool_responses"].items.empty()) {
        for (const Data& response : fields["tool_responses"].items)
            addMessages(response, messages);
        return;
    }
    Message message{.role = envelope.role,
                    .callId = fields.firstOf({"tool_call_id", "toolCallId"}).text(),
                    .dialect = envelope.dialect};
    message.roleName = envelope.roleName;
    message.speaker = fields[envelope.dialect == kAutoGenMessages ? "source" : "name"].text();
    message.time = periodOf(fields).start;
    message.failed = fields["status"].text() == "error" || fields["error"].has("message");
    if (message.role == Role::Assistant) {
        addUsage(fields, message.usage);
        message.replyId = fields["type"].text() == "message" ? fields["id"].text() : "";
    }
    if (fields["instructions"].isString() && messages.empty())
        messages.push_back({.role = Role::System, .content = fields["instructions"].scalar});
    addListedCalls(fields, message);

    const Data& body = bodyOf(fields);
    const auto isTextOnly = [](const Data& part) {
        return !isCallPart(part) && !isResultPart(part) && typeOfPart(part) != "systemprompt";
    };
    if (body.isList() && message.calls.empty() && message.callId.empty() &&
        !std::ranges::all_of(body.items, isTextOnly))
        return addParts(body, std::move(message), messages);
    message.content = contentOf(body);
    if (message.content.empty() && message.failed)
        message.content = fields["error"]["message"].scalar;
    takeCallFromText(fields, message);
    if (!message.calls.empty())
        message.role = Role::Assistant;
    messages.push_back(std::move(message));
    for (const Data& result : fields["observation"]["results"].items)
        messages.push_back(readResult(result));
}

/// A call that is an item of its own belongs to the reply before it.
void addItem(const Data& item, std::vector<Message>& messages) {
    if (isResultPart(item))
        return messages.push_back(readResult(item));
    if (messages.empty() || messages.back().role != Role::Assistant)
        messages.push_back({.role = Role::Assistant});
    messages.back().dialect = messages.back().dialect.empty() ? dialectOfPart(item) : messages.back().dialect;
    if (auto result = resultInCall(item, messages.back().calls.emplace_back(readCall(item))))
        messages.push_back(std::move(*result));
}

bool isItem(const Data& node) {
    return node.isObject() && !node.has("role") && (isCallPart(node) || isResultPart(node));
}

/// Text and calls that are one reply of the model may come as several messages.
void joinLastIfPartOfReply(std::vector<Message>& messages) {
    Message& last = messages.back();
    Message& earlier = messages.end()[-2];
    const bool isSameReply = last.replyId.empty()
                                 ? last.content.empty() && earlier.calls.empty() && !last.usage.outputTokens
                                 : last.replyId == earlier.replyId;
    if (last.role != Role::Assistant || earlier.role != Role::Assistant || !isSameReply ||
        last.speaker != earlier.speaker)
        return;
    earlier.content.append(last.content);
    std::ranges::move(last.calls, std::back_inserter(earlier.calls));
    earlier.dialect = last.dialect.empty() ? earlier.dialect : last.dialect;
    earlier.usage = last.usage.outputTokens ? last.usage : earlier.usage;
    messages.pop_back();
}

} // namespace

Role roleOfSpeaker(std::string_view name) {
    if (const std::optional<Role> known = roleNamed(name))
        return *known;
    const std::string lowered = lowerAscii(name);
    const auto has = [&](std::initializer_list<std::string_view> words) {
        return std::ranges::any_of(words, [&](std::string_view word) { return contains(lowered, word); });
    };
    if (has({"execut", "terminal", "interpreter", "sandbox", "runner", "result", "output", "observ"}))
        return Role::Tool;
    return has({"user", "human", "admin"}) || lowered == "exit" ? Role::User : Role::Assistant;
}

bool isMessage(const Data& node) {
    const Data* inner = wrapped(node).first;
    return inner != nullptr ? isMessage(*inner) : node.isObject() && (open(node) || isItem(node));
}

void addMessages(const Data& node, std::vector<Message>& messages) {
    const size_t first = messages.size();
    if (node.isString() && node.text().starts_with("ChatMessage("))
        return addMessages(parseEmbedded(node.scalar), messages);
    if (addEvent(node, messages) || !node.isObject())
        return;
    if (const auto [inner, dialect] = wrapped(node); inner != nullptr) {
        addMessages(*inner, messages);
        for (Message& message : std::span(messages).subspan(std::min(first, messages.size()))) {
            message.dialect = dialect.empty() ? message.dialect : dialect;
            message.time = message.time ? message.time : periodOf(node).start;
        }
        return;
    }
    if (const auto envelope = open(node); envelope && !isCallPart(node) && !(isResultPart(node) && !node.has("role")))
        addMessage(*envelope, messages);
    else if (isItem(node))
        addItem(node, messages);
    if (first > 0 && messages.size() == first + 1)
        joinLastIfPartOfReply(messages);
}

std::vector<Message> readMessages(const Data& node) {
    std::vector<Message> messages;
    if (node.isList() && std::ranges::any_of(node.items, isStreamEvent))
        return readMessages(withStreamsAssembled(node.items));
    if (node.isList()) {
        for (const Data& item : node.items)
            addMessages(item, messages);
    } else if (isMessage(node) && wrapped(node).first == nullptr && !isItem(node)) {
        addMessages(node, messages);
        if (std::ranges::all_of(messages, [](const Message& message) { return message.calls.empty(); }))
            return {};
    }
    return messages;
}

MappedText contentOf(const Data& content) {
    if (content.isObject())
        return {content.toJson(), 0};
    if (!content.isList())
        return content.scalar;
    MappedText joined;
    for (const Data& part : content.items) {
        const Data& text = part.isString() ? part : part.firstOf({"text", "logs", "content"});
        if (!text.isString() || part["thought"].isTrue() || isAmong(typeOfPart(part), "thinking reasoning"))
            continue;
        if (!joined.empty())
            joined.appendUnmapped("\n");
        joined.append(text.scalar);
    }
    return joined;
}

std::string_view firstUserText(Messages messages) {
    const auto first = std::ranges::find(messages, Role::User, &Message::role);
    return first == messages.end() ? std::string_view() : first->text();
}

Data stringData(MappedText text) {
    return {.kind = Data::Kind::String, .scalar = std::move(text)};
}

Message::Call pythonCall(MappedText code, Executor (*executor)()) {
    return {.name = "python",
            .arguments = stringData(std::move(code)),
            .kind = Message::Call::Kind::Python,
            .executor = executor};
}

Message::Call shellCall(MappedText command) {
    return {.name = "bash", .arguments = stringData(std::move(command)), .kind = Message::Call::Kind::Shell};
}

Message resultMessage(MappedText content, std::string callId) {
    return {.role = Role::Tool, .content = std::move(content), .callId = std::move(callId)};
}

} // namespace gatewalk::formats
