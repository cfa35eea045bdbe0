#include "formats/spans/span_messages.h"

#include "base/strings.h"

#include <algorithm>
#include <numeric>

namespace gatewalk::formats {

using namespace strings;

namespace {

void insertAt(Data& tree, std::string_view path, const Data& value) {
    const std::string_view key = before(path, ".");
    const auto rest = after(path, ".");
    // These only name the type of what follows.
    if (rest && isAmong(key, "message message_content tool_call"))
        return insertAt(tree, *rest, value);
    tree.kind = Data::Kind::Object;
    const auto known = std::find(tree.keys.rbegin(), tree.keys.rend(), key);
    const size_t index = known == tree.keys.rend() ? tree.keys.size() : tree.keys.rend() - known - 1;
    if (index == tree.keys.size())
        tree.add(std::string(key), {});
    if (rest)
        insertAt(tree.items[index], *rest, value);
    else
        tree.items[index] = value;
}

/// Attributes may come in the order of the alphabet, in which 10 precedes 2.
void makeLists(Data& tree) {
    std::ranges::for_each(tree.items, makeLists);
    if (tree.keys.empty() ||
        !std::ranges::all_of(tree.keys, [](const std::string& key) { return trim(key, "0123456789").empty(); }))
        return;
    std::vector<size_t> order(tree.keys.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, {}, [&](size_t i) { return std::pair(tree.keys[i].size(), tree.keys[i]); });
    Data list{.kind = Data::Kind::List};
    for (const size_t i : order)
        list.items.push_back(std::move(tree.items[i]));
    tree = std::move(list);
}

Data treeUnder(const Span& span, std::string_view prefix) {
    Data tree;
    for (const auto& [name, value] : span.attributes) {
        if (std::string_view path = name; value->items.empty() && consume(path, prefix))
            insertAt(tree, path, *value);
    }
    makeLists(tree);
    return tree;
}

/// Wherever a request or a response keeps them.
void addMessagesWithin(const Data& value, std::vector<Message>& messages) {
    const size_t before = messages.size();
    addMessages(value, messages);
    if (messages.size() > before || isMessage(value))
        return;
    if (value.isList()) {
        for (const Data& item : value.items)
            addMessagesWithin(item, messages);
    } else if (value.isObject()) {
        addMessagesWithin(value.firstOf({"messages", "contents", "input", "generations", "choices", "candidates",
                                         "output", "message"}),
                          messages);
    }
}

std::vector<Message> firstMessages(const Span& span, std::initializer_list<std::string_view> places) {
    std::vector<Message> messages;
    for (const std::string_view place : places) {
        if (messages.empty())
            addMessagesWithin(place.ends_with('.') ? treeUnder(span, place) : unpacked(span[place]), messages);
    }
    return messages;
}

/// A list of calls, or else the text.
Message anyAgentsReply(const Data& output) {
    Message reply{.role = Role::Assistant};
    for (const Data calls = unpacked(output); const Data& call : calls.items) {
        if (call.has("tool.name"))
            reply.calls.push_back({.name = call["tool.name"].text(), .arguments = unpacked(call["tool.args"])});
    }
    reply.content = reply.calls.empty() ? output.scalar : MappedText();
    return reply;
}

} // namespace

std::vector<Message> promptOf(const Span& span) {
    std::vector<Message> messages =
        firstMessages(span, {"llm.input_messages.", "gen_ai.input.messages", "gen_ai.prompt.", "gen_ai.prompt",
                             "ai.prompt.messages", "gcp.vertex.agent.llm_request", "input.value"});
    if (const Data& instructions = span["gen_ai.system_instructions"]; !instructions.isNull())
        messages.insert(messages.begin(), {.role = Role::System, .content = contentOf(unpacked(instructions))});
    return messages;
}

std::vector<Message> replyOf(const Span& span) {
    std::vector<Message> messages =
        firstMessages(span, {"llm.output_messages.", "gen_ai.output.messages", "gen_ai.completion.",
                             "gen_ai.completion", "gcp.vertex.agent.llm_response", "output.value"});
    if (const Data first = messages.empty() ? treeUnder(span, "llm.output_messages.0.") : Data(); first.has("content"))
        messages.push_back({.role = Role::Assistant, .content = first["content"].scalar});
    if (const Data& output = span["gen_ai.output"]; messages.empty() && output.isString())
        messages.push_back(anyAgentsReply(output));
    for (Message& message : messages) {
        message.usage = &message == messages.data() && span.usage().inputTokens ? span.usage() : message.usage;
        message.time = span.start;
    }
    return messages;
}

std::string openingOfPrompt(const Span& span) {
    std::string opening;
    const std::vector<Message> sent = promptOf(span);
    for (const Message& message : std::span(sent).first(std::min<size_t>(2, sent.size())))
        opening += message.text();
    return opening;
}

} // namespace gatewalk::formats
