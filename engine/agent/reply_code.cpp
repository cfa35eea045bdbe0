#include "agent/reply_code.h"

#include "base/strings.h"
#include "syntax/parser.h"

#include <algorithm>

namespace gatewalk::agent {
namespace {

using namespace strings;

struct Block {
    std::string language;
    std::string_view body;
    bool isClosed = false;
};

/// Where a fence closes: at the start of a line, or failing that anywhere.
size_t findClosing(std::string_view text, std::string_view fence) {
    for (size_t at = text.find(fence); at != kNowhere; at = text.find(fence, at + 1)) {
        const std::string_view lead = trimEnd(text.substr(0, at), " \t");
        if (lead.empty() || lead.ends_with('\n'))
            return at;
    }
    return text.rfind(fence);
}

/// `text` starts at the block's opening, and is left after its end.
Block takeBlock(std::string_view& text) {
    Block block{"python"};
    std::string_view closer = "</code>";
    size_t end = 0;
    if (consume(text, "<code>")) {
        end = text.find(closer);
    } else {
        closer = text.substr(0, text.find_first_not_of('`'));
        text = trimStart(text.substr(closer.size()), " ");
        const std::string_view word = leadingWord(text);
        const bool isLanguage = isAmong(word, "python py") || trim(before(text, "\n")) == word;
        block.language = isLanguage ? lowerAscii(word) : "";
        text.remove_prefix(block.language.size());
        end = findClosing(text, closer);
    }
    block.body = text.substr(0, end);
    block.isClosed = end != kNowhere;
    text.remove_prefix(block.isClosed ? end + closer.size() : text.size());
    return block;
}

/// Without blank lines around it, and without the indentation of its first line.
std::string dedented(std::string_view body) {
    const size_t first = body.find_first_not_of(kWhitespace);
    if (first == kNowhere)
        return {};
    body.remove_prefix(body.rfind('\n', first) + 1);
    const std::string_view margin = body.substr(0, body.find_first_not_of(" \t"));
    std::string code;
    for (std::string_view line : lines(trimEnd(body))) {
        consume(line, margin);
        code.append(line).append("\n");
    }
    return code;
}

bool pretendsToObserve(std::string_view prose) {
    return std::ranges::any_of(lines(prose), [](std::string_view line) {
        line = trimStart(line, " *#");
        return line.starts_with("Observation") || line.starts_with("Output:");
    });
}

} // namespace

ReplyCode findCode(std::string_view reply) {
    if (trimStart(reply).starts_with("<think>"))
        reply = after(reply, "</think>").value_or("");
    reply = trim(reply);
    ReplyCode found{std::string(reply)};
    std::string marked;
    std::string unmarked;
    for (std::string_view rest = reply; !rest.empty();) {
        const std::string_view prose = rest.substr(0, std::min(rest.find("```"), rest.find("<code>")));
        if (!(marked + unmarked).empty() && pretendsToObserve(prose)) {
            found.reply = reply.substr(0, reply.size() - rest.size());
            break;
        }
        rest.remove_prefix(prose.size());
        if (rest.empty())
            break;
        const Block block = takeBlock(rest);
        if (!block.language.empty() && !isAmong(block.language, "python py python3"))
            continue;
        (block.language.empty() ? unmarked : marked) += dedented(block.body);
        found.isUnclosed = !block.isClosed;
    }
    if (!marked.empty() || !unmarked.empty()) {
        found.code = marked.empty() ? unmarked : marked;
    } else if (contains(reply, "(") && !syntax::parseModule({"reply", std::string(reply)}).error) {
        found.code = dedented(reply);
        found.isUnclosed = true;
    }
    return found;
}

} // namespace gatewalk::agent
