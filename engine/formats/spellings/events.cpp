// OpenHands' events: actions, and the observations that they caused.

#include "formats/spellings/events.h"

#include "base/strings.h"
#include "formats/spellings/run_facts.h"

namespace gatewalk::formats {

namespace {

constexpr std::string_view kOpenHands = "OpenHands";

Message actionOf(const Data& event) {
    const Data& arguments = event["args"].isObject() ? event["args"] : event;
    const std::string& action = event["action"].text();
    const bool isSpeech = strings::isAmong(action, "message finish system");
    Message message{.role = action == "system"                 ? Role::System
                            : event["source"].text() == "user" ? Role::User
                                                               : Role::Assistant};
    message.content =
        (isSpeech ? arguments.firstOf({"final_thought", "content", "thought"}) : arguments["thought"]).scalar;
    if (isSpeech || message.role != Role::Assistant)
        return message;
    message.calls = {action == "run_ipython" ? pythonCall(arguments["code"].scalar, executors::notebook)
                                             : Message::Call{.name = action, .arguments = arguments}};
    message.calls[0].id = event["id"].text();
    addUsage(event["tool_call_metadata"]["model_response"], message.usage);
    return message;
}

/// The later SDK's, in which `action` and `observation` hold the fields.
Message typedEventOf(const Data& event) {
    if (const Data& seen = event["observation"]; seen.isObject()) {
        MappedText shown = contentOf(seen.firstOf({"content", "output"}));
        // The command was still running when the terminal was read.
        if (seen["exit_code"].number().value_or(0) < 0) {
            Data ending{.kind = Data::Kind::Object};
            ending.add("stdout", stringData(shown));
            ending.add("exit_code", seen["exit_code"]);
            shown = contentOf(ending);
        }
        Message result = resultMessage(std::move(shown), event["tool_call_id"].text());
        result.failed = seen["is_error"].isTrue();
        return result;
    }
    return {.role = Role::Assistant,
            .content = contentOf(event["thought"]),
            .calls = {{event["tool_call_id"].text(), event["tool_name"].text(), event["action"]}}};
}

} // namespace

bool isEvent(const Data& node) {
    const Data& kind = node.firstOf({"action", "observation"});
    if (kind.isObject())
        return node["kind"].text().ends_with("Event") && node.has("tool_call_id");
    return kind.isString() && strings::leadingWord(kind.text()) == kind.text() &&
           !(node.has("action") && node.has("observation")) &&
           (node.has("source") || node.has("args") || node.has("extras") || kind.text() == "run_ipython");
}

bool addEvent(const Data& node, std::vector<Message>& messages) {
    if (node.isList() && node.items.size() == 2 && node.at(1).has("observation") && isEvent(node.at(1)))
        return addEvent(node.at(0), messages) && addEvent(node.at(1), messages);
    if (node.has("llm_message"))
        addMessages(node["llm_message"], messages);
    if (!isEvent(node))
        return node.has("llm_message");
    if (strings::isAmong(node.firstOf({"action", "observation"}).text(),
                         "null change_agent_state agent_state_changed recall"))
        return true;
    Message& message =
        messages.emplace_back(node.has("kind")     ? typedEventOf(node)
                              : node.has("action") ? actionOf(node)
                                                   : resultMessage(node["content"].scalar, node["cause"].text()));
    message.dialect = kOpenHands;
    message.time = timeOf(node["timestamp"]);
    return true;
}

} // namespace gatewalk::formats
