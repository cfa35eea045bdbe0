// Records that hold one conversation, each in a layout of its own.

#include "base/strings.h"
#include "formats/catalogue.h"
#include "formats/chat/conversation.h"
#include "formats/spellings/message.h"
#include "formats/spellings/parts.h"
#include "formats/spellings/run_facts.h"
#include "formats/spellings/streams.h"

#include <algorithm>
#include <map>
#include <set>

namespace gatewalk::formats {

namespace {

Runs titled(Runs runs, std::string_view title) {
    for (FoundRun& run : runs)
        run.format = title;
    return runs;
}

/// The lines of a session that are no messages name its model and sum up its tokens.
void addSessionFacts(const Data& lines, Run& run) {
    for (auto line = lines.items.rbegin(); line != lines.items.rend(); ++line) {
        const Data& payload = (*line)["payload"];
        if ((*line)["type"].text() == "result" || (*line)["type"].text() == "turn_context")
            addUsage(payload.isObject() ? payload : *line, run.usage);
        addUsage(payload["info"]["total_token_usage"], run.usage);
    }
    if (lines.at(0)["_type"].text() == "metadata")
        run.format = "nanobot session";
}

/// An attachment stands for a long text that the sample has several times.
Data resolved(const Data& value, const Data& attachments) {
    if (const auto key = value.text().starts_with("attachment://") ? strings::after(value.text(), "//") : std::nullopt)
        return attachments[*key];
    Data copy{value.kind, value.scalar, {}, value.keys};
    for (const Data& item : value.items)
        copy.items.push_back(resolved(item, attachments));
    return copy;
}

/// Inspect's own tools start a process for each call.
void noteInspectsTools(std::vector<Message>& messages) {
    for (Message& message : messages) {
        for (Message::Call& call : message.calls)
            call.executor = executors::process;
    }
}

/// The calls that only the events have: those of sub-agents, and those that were dropped from a long history.
std::vector<Message> callsOnlyInEvents(const Data& sample, Messages known) {
    std::set<std::string_view> ids;
    for (const Message& message : known) {
        for (const Message::Call& call : message.calls)
            ids.insert(call.id);
    }
    std::vector<Message> messages;
    for (const Data& event : sample["events"].items) {
        if (event["event"].text() != "tool" || ids.contains(event["id"].text()))
            continue;
        const Data whole = resolved(event, sample["attachments"]);
        messages.push_back({.role = Role::Assistant, .calls = {readCall(whole)}});
        messages.push_back(readResult(whole));
    }
    return messages;
}

} // namespace

Runs readMessageList(const Data& node, const Hints& hints) {
    const std::vector<Message> messages = readMessages(node);
    Runs runs = readBestOfMessages(messages, hints);
    if (runs.empty())
        return runs;
    // A list in which few items are messages is something else, and may hold runs further down.
    const bool isIdle =
        std::ranges::none_of(runs[0].steps, [](const Step& step) { return step.code || !step.calls.empty(); });
    if (isIdle && 4 * messages.size() < node.items.size() && !isStreamEvent(node.at(0)))
        return {};
    addSessionFacts(node, runs[0]);
    return runs;
}

Runs readInspectSample(const Data& node, const Hints& hints) {
    if (!node.has("epoch") || !node["messages"].isList() || !node.has("target"))
        return {};
    std::vector<Message> messages = readMessages(resolved(node["messages"], node["attachments"]));
    std::vector<Message> others = callsOnlyInEvents(node, messages);
    noteInspectsTools(messages);
    noteInspectsTools(others);
    Runs runs = titled(readBestOfMessages(messages, hints), "Inspect");
    if (runs.empty())
        return titled(readCalls(others, hints), "Inspect");
    for (FoundRun& delegate : titled(readCalls(others, hints), "Inspect"))
        runs[0].addDelegate(std::move(delegate));
    runs[0].usage.model = node["output"]["model"].text();
    if (const std::string& answer = node["scores"].at(0)["answer"].text(); !answer.empty())
        runs[0].answer = answer;
    return runs;
}

Runs readChatGptExport(const Data& node, const Hints& hints) {
    const Data& nodes = node["mapping"];
    if (!nodes.at(0).has("children"))
        return {};
    // Each edit starts a branch, and the current one ends here.
    std::map<std::string_view, const Data*> byId;
    for (size_t i = 0; i < nodes.keys.size(); ++i)
        byId.emplace(nodes.keys[i], &nodes.items[i]);
    std::vector<const Data*> path;
    for (auto at = byId.find(node.has("current_node") || nodes.keys.empty() ? node["current_node"].text()
                                                                            : nodes.keys.back());
         at != byId.end() && path.size() < byId.size(); at = byId.find((*at->second)["parent"].text()))
        path.push_back(&(*at->second)["message"]);

    std::vector<Message> messages;
    for (auto entry = path.rbegin(); entry != path.rend(); ++entry) {
        const Data& fields = **entry;
        Message message{.role = roleOfSpeaker(fields["author"]["role"].text()), .time = timeOf(fields["create_time"])};
        message.content = contentOf(fields["content"].firstOf({"parts", "text", "result"}));
        addUsage(fields, message.usage);
        const std::string& recipient = fields["recipient"].text();
        if (message.role == Role::Assistant && !recipient.empty() && recipient != "all") {
            MappedText input = std::exchange(message.content, {});
            message.calls = {
                recipient.starts_with("python") && !strings::contains(recipient, ".")
                    ? pythonCall(std::move(input), executors::notebook)
                    : Message::Call{.name = recipient, .arguments = unpacked(stringData(std::move(input)))}};
        }
        if (!message.content.empty() || !message.calls.empty() || message.role == Role::Tool)
            messages.push_back(std::move(message));
    }
    return titled(readBestOfMessages(messages, hints), "ChatGPT export");
}

Runs readSweAgent(const Data& node, const Hints& hints) {
    const Data& steps = node["trajectory"];
    if (!steps.at(0)["action"].isString() || !steps.at(0).has("observation") ||
        !(steps.at(0).has("state") || node.has("history")))
        return {};
    std::vector<Message> messages;
    for (const Data& entry : node["history"].items) {
        if (entry["role"].text() == "assistant" && !entry["is_demo"].isTrue())
            break;
        if (!entry["is_demo"].isTrue())
            addMessages(entry, messages);
    }
    for (const Data& step : steps.items) {
        Message& reply = messages.emplace_back(
            Message{.role = Role::Assistant, .content = step.firstOf({"response", "thought"}).scalar});
        if (step["action"].text().empty())
            continue;
        reply.calls = {shellCall(step["action"].scalar)};
        messages.push_back(resultMessage(step["observation"].scalar));
    }
    return readCalls(messages, hints, "SWE-agent");
}

} // namespace gatewalk::formats
