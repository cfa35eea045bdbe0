// What the event handler in OpenAI's guide to the Assistants API prints while a run streams:
//
//     assistant > code_interpreter
//
//     print(6 * 7)
//
//     output >
//
//     42
//
//     assistant > It is 42.

#include "base/strings.h"
#include "formats/catalogue.h"
#include "formats/chat/code_text.h"
#include "formats/printed/sections.h"
#include "formats/results/terminal.h"
#include "formats/spellings/message.h"

namespace gatewalk::formats {

using namespace strings;

Runs readAssistantStream(const MappedText& printed, const Hints& hints) {
    constexpr std::string_view kSpeech = "assistant >";
    constexpr std::string_view kCode = "assistant > code_interpreter";
    if (!contains(printed.text(), kCode))
        return {};
    const MappedText text = plainText(printed);
    const auto isHeading = [&](std::string_view line) { return line.starts_with(kSpeech) || trim(line) == "output >"; };
    std::vector<Message> messages;
    for (const auto& [heading, body] : sectionsOf(text.text(), isHeading)) {
        if (trim(heading) == kCode) {
            Message::Call call = pythonCall(dedentedCode(text, body), executors::notebook);
            call.id = std::to_string(messages.size());
            messages.push_back({.role = Role::Assistant, .calls = {std::move(call)}, .dialect = "OpenAI Assistants"});
        } else if (heading.starts_with(kSpeech)) {
            const std::string_view speech(heading.begin() + kSpeech.size(), body.end());
            messages.push_back({.role = Role::Assistant, .content = text.slice(trim(speech))});
        } else if (!messages.empty() && !messages.back().calls.empty() && !trim(body).empty()) {
            // An empty output says nothing, since the handler prints only the results that are text.
            messages.push_back(resultMessage(text.slice(trim(body, "\n")), messages.back().calls[0].id));
        }
    }
    return readBestOfMessages(messages, hints);
}

} // namespace gatewalk::formats
