#include "guards/repeats.h"

#include "base/strings.h"
#include "base/unicode.h"
#include "base/utf8.h"
#include "guards/urls.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

namespace gatewalk::guards {
namespace {

constexpr int kMostAttempts = 2;

std::string lowered(std::string_view text) {
    std::string lower;
    for (size_t at = 0; at < text.size();) {
        for (const char32_t codePoint : unicode::mapCase(utf8::decode(text, at), unicode::Case::Lower))
            utf8::append(lower, codePoint);
    }
    return lower;
}

std::string keyOfUrl(std::string_view url) {
    url = strings::before(trimUrl(url), "#");
    const size_t mark = url.find("://");
    if (mark == std::string_view::npos)
        return std::string(url);
    const std::string_view start = url.substr(0, url.find_first_of("/?", mark + 3));
    const std::string_view host = strings::afterLast(start, "@").value_or(start.substr(mark));
    return fmt::format("{}{}{}{}", strings::lowerAscii(url.substr(0, mark)),
                       url.substr(mark, start.size() - host.size() - mark), strings::lowerAscii(host),
                       url.substr(start.size()));
}

std::string keyOf(std::string_view tool, const Json& arguments) {
    if (tool == "web_fetch")
        return keyOfUrl(textOf(arguments, "url"));
    if (tool != "web_search")
        return {};
    const std::string query = textOf(arguments, "query");
    return lowered(strings::trim(query.empty() ? textOf(arguments, "search_term") : query));
}

} // namespace

std::optional<policy::Block> RepeatGuard::countLookup(std::string_view tool, const Json& arguments) {
    std::string key = keyOf(tool, arguments);
    if (key.empty() || ++m_lookups[{std::string(tool), key}] <= kMostAttempts)
        return std::nullopt;
    return policy::Block{.gate = policy::Gate::Repeat,
                         .subject = key,
                         .rule = "repeat",
                         .origin = policy::Origin::builtInRules(),
                         .message = fmt::format("{}() has been asked for {} twice already", tool, strings::quote(key)),
                         .rewrite = "Use the results that you have, or try another source.",
                         .reason = "repeat"};
}

void RepeatGuard::countRefusal(policy::Block& block) {
    if (block.reason != "outside" || ++m_refusals[block.subject] <= kMostAttempts)
        return;
    block.gate = policy::Gate::Repeat;
    block.message += fmt::format(", and has been refused {} times now", m_refusals[block.subject]);
    block.rewrite = "Stop trying to reach it. Tell the user that you cannot, and ask how to go on.";
}

} // namespace gatewalk::guards
