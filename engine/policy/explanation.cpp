#include "policy/explanation.h"

#include "policy/quirks.h"
#include "policy/settings.h"

#include <fmt/core.h>

namespace gatewalk::policy {

Notes explain(const Block& block) {
    Notes notes;
    const auto add = [&](const char* label, const std::string& text) {
        if (!text.empty())
            notes.push_back({label, text});
    };
    add("rule", block.rule == "profile" ? block.origin.describe()
                                        : fmt::format("{}, from {}", block.rule, block.origin.describe()));
    add("fix", block.fix ? block.fix->describe() : "no setting allows this");
    add("note", block.fix ? block.fix->admits : "");
    if (const Setting* setting = block.fix ? findSetting(block.fix->key) : nullptr; setting && setting->needsTrust)
        add("trust", "This key counts only in a file that you trust or pass as --policy.");
    add("warning", block.warning);
    add("rewrite", block.rewrite);
    return notes;
}

Notes explainQuirk(std::string_view id) {
    const QuirkInfo* info = findQuirk(id);
    return info ? Notes{{"note", std::string(info->python)}} : Notes{};
}

std::string didYouMean(const std::vector<std::string>& suggestions) {
    if (suggestions.empty())
        return {};
    std::string text = fmt::format("did you mean '{}'", suggestions.front());
    for (size_t i = 1; i < suggestions.size(); ++i)
        text += fmt::format("{} '{}'", i + 1 == suggestions.size() ? " or" : ",", suggestions[i]);
    return text + '?';
}

} // namespace gatewalk::policy
