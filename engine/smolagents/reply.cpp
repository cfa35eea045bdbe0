#include "smolagents/reply.h"

#include "base/strings.h"
#include "syntax/parser.h"

namespace gatewalk::smolagents {

namespace {

constexpr std::string_view kAnswer = "final_answer";

std::vector<std::string_view> blocksBetween(std::string_view reply, CodeTags tags, std::string_view openSuffix = {}) {
    std::vector<std::string_view> blocks;
    while (auto rest = strings::after(reply, tags.open)) {
        strings::consume(*rest, openSuffix);
        blocks.push_back(strings::trim(strings::before(*rest, tags.close)));
        reply = strings::after(*rest, tags.close).value_or("");
    }
    return blocks;
}

} // namespace

std::vector<std::string_view> findCodeBlocks(std::string_view reply, CodeTags tags) {
    auto blocks = blocksBetween(reply, tags);
    if (blocks.empty())
        blocks = blocksBetween(reply, {"```py", "\n```"}, "thon");
    if (blocks.empty() && !strings::trim(reply).empty() && syntax::parseModule({"", std::string(reply)}).tree)
        blocks = {reply};
    return blocks;
}

std::vector<size_t> findAnswerVariables(std::string_view code) {
    if (!strings::contains(code, "final_answer("))
        return {};
    std::vector<size_t> ends;
    bool assigned = false;
    for (size_t at = code.find(kAnswer); at != std::string_view::npos; at = code.find(kAnswer, at + 1)) {
        const bool startsName = at == 0 || (code[at - 1] != '.' && !strings::isWordByte(code[at - 1]));
        if (!startsName || strings::leadingWord(code.substr(at)) != kAnswer)
            continue;
        const std::string_view next = strings::trimStart(code.substr(at + kAnswer.size()));
        assigned = assigned || next.starts_with('=');
        if (!next.starts_with('('))
            ends.push_back(at + kAnswer.size());
    }
    return assigned ? ends : std::vector<size_t>{};
}

} // namespace gatewalk::smolagents
