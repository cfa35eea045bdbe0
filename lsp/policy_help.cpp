#include "lsp/policy_help.h"

#include "analysis/features/cursor.h"
#include "base/strings.h"
#include "policy/policy_file.h"
#include "policy/settings.h"

#include <fmt/core.h>

namespace gatewalk::lsp {
namespace {

/// What the keys on `line` start with, such as "limits."; nothing in a table that is not ours.
std::optional<std::string> keyPrefixAt(const syntax::Source& text, uint32_t line) {
    while (line > 0 && !strings::trimStart(text.lineText(line)).starts_with('['))
        --line;
    std::string_view table = line ? strings::trim(strings::before(text.lineText(line), "]"), " \t[") : "";
    if (!strings::consume(table, policy::settingsTableOf(text.name())))
        return std::nullopt;
    strings::consume(table, ".");
    return table.empty() ? "" : fmt::format("{}.", table);
}

const policy::Setting* settingOn(const syntax::Source& text, uint32_t line) {
    const std::optional<std::string> prefix = keyPrefixAt(text, line);
    return prefix ? policy::findSetting(*prefix + std::string(strings::trim(strings::before(text.lineText(line), "="))))
                  : nullptr;
}

} // namespace

analysis::Completions completePolicy(const syntax::Source& text, uint32_t offset) {
    const uint32_t line = text.lineOf(offset);
    analysis::Completions result{analysis::wordBefore(text, offset)};
    const std::string_view lead = strings::trimStart(text.slice({text.lineRange(line).begin, result.range.begin}));
    const std::optional<std::string> prefix = keyPrefixAt(text, line);
    if (const policy::Setting* setting = settingOn(text, line); setting && lead.ends_with('"')) {
        for (const std::string_view choice : choicesOf(*setting))
            result.items.push_back({std::string(choice), analysis::NameKind::Key});
    } else if (prefix && lead.empty()) {
        for (const policy::Setting& candidate : policy::settings()) {
            if (std::string_view key = candidate.key; strings::consume(key, *prefix))
                result.items.push_back(
                    {std::string(key), analysis::NameKind::Property, std::string(candidate.description)});
        }
    }
    return result;
}

std::optional<analysis::Hover> describeSetting(const syntax::Source& text, uint32_t offset) {
    const uint32_t line = text.lineOf(offset);
    const policy::Setting* setting = settingOn(text, line);
    if (!setting)
        return std::nullopt;
    return analysis::Hover{text.lineRange(line),
                           fmt::format("{} = {}  # the default", setting->key, spellValue({}, *setting)),
                           std::string(setting->description)};
}

} // namespace gatewalk::lsp
