#include "tools/builtin/html_text.h"

#include "base/strings.h"
#include "base/unicode.h"
#include "base/utf8.h"

#include <algorithm>
#include <charconv>
#include <utility>

namespace gatewalk::tools {
namespace {

constexpr std::string_view kHidden = "script style template noscript";
constexpr std::string_view kBlocks = "article aside blockquote br dd div dl dt figure footer form h1 h2 h3 h4 h5 h6 "
                                     "header hr li main nav ol p pre section table title tr ul";
constexpr std::pair<std::string_view, char32_t> kEntities[] = {
    {"amp", '&'},    {"apos", '\''},  {"copy", U'©'}, {"gt", '>'},     {"hellip", U'…'},
    {"ldquo", U'“'}, {"lsquo", U'‘'}, {"lt", '<'},    {"mdash", U'—'}, {"middot", U'·'},
    {"nbsp", ' '},   {"ndash", U'–'}, {"quot", '"'},  {"rdquo", U'”'}, {"rsquo", U'’'}};

std::optional<char32_t> characterNamed(std::string_view name) {
    if (!strings::consume(name, "#")) {
        const auto* found = std::ranges::find(kEntities, name, &std::pair<std::string_view, char32_t>::first);
        return found == std::end(kEntities) ? std::nullopt : std::optional(found->second);
    }
    const int base = strings::consume(name, "x") || strings::consume(name, "X") ? 16 : 10;
    uint32_t code = 0;
    std::from_chars(name.begin(), name.end(), code, base);
    return code == 0 || code > unicode::kMaxCodePoint || utf8::isSurrogate(code) ? U'\uFFFD' : code;
}

std::string withoutEntities(std::string_view rest) {
    constexpr size_t kLongestName = 10;
    std::string text;
    while (!rest.empty()) {
        const size_t end = rest[0] == '&' ? rest.substr(0, kLongestName).find(';') : rest.npos;
        const std::optional<char32_t> character =
            end == rest.npos ? std::nullopt : characterNamed(rest.substr(1, end - 1));
        if (character)
            utf8::append(text, *character);
        else
            text += rest[0];
        rest.remove_prefix(character ? end + 1 : 1);
    }
    return text;
}

class Converter {
public:
    explicit Converter(std::string_view html) : m_html(html), m_lower(strings::lowerAscii(html)) {}

    std::string run() {
        while (m_at < m_html.size()) {
            const std::string_view rest = m_html.substr(m_at);
            if (rest.starts_with("<!--"))
                skipPast("-->");
            else if (rest.size() > 1 && rest[0] == '<' &&
                     (unicode::isAsciiAlpha(rest[1]) || strings::contains("/!?", rest.substr(1, 1))))
                readTag();
            else
                readText(rest.substr(0, rest.find('<', 1)));
        }
        return std::string(strings::trim(m_text));
    }

private:
    void skipPast(std::string_view mark) { m_at = std::min(m_lower.find(mark, m_at), m_html.size()) + mark.size(); }

    void readText(std::string_view raw) {
        m_at += raw.size();
        for (const char c : withoutEntities(raw)) {
            if (m_keepsSpaces || !strings::isSpace(c))
                m_text += c;
            else if (!m_text.empty() && !strings::isSpace(m_text.back()))
                m_text += ' ';
        }
    }

    void readTag() {
        const size_t start = m_at;
        for (; m_at < m_html.size() && m_html[m_at] != '>'; ++m_at) {
            if (m_html[m_at] == '=' && m_at + 1 < m_html.size() && strings::contains("\"'", m_html.substr(m_at + 1, 1)))
                m_at = std::min(m_html.find(m_html[m_at + 1], m_at + 2), m_html.size() - 1);
        }
        const std::string_view tag = m_html.substr(start, ++m_at - start);
        const bool closes = tag[1] == '/';
        const std::string name = strings::lowerAscii(strings::leadingWord(tag.substr(closes ? 2 : 1)));
        if (!closes && strings::isAmong(name, kHidden)) {
            skipPast("</" + name);
            skipPast(">");
        } else if (strings::isAmong(name, kBlocks)) {
            m_text.resize(strings::trimEnd(m_text).size());
            m_text += name == "li" && !closes ? "\n- " : "\n";
            m_keepsSpaces = name == "pre" ? !closes : m_keepsSpaces;
        } else if (closes && (name == "td" || name == "th")) {
            m_text += '\t';
        } else if (name == "a") {
            noteLink(closes ? "" : strings::after(tag, "href=").value_or(""));
        }
    }

    void noteLink(std::string_view attribute) {
        if (!m_link.empty() && !m_link.starts_with('#'))
            m_text += " (" + m_link + ')';
        attribute = strings::trimStart(attribute, "\"'");
        m_link = withoutEntities(attribute.substr(0, attribute.find_first_of("\"' >")));
    }

    std::string_view m_html;
    std::string m_lower;
    size_t m_at = 0;
    std::string m_text;
    std::string m_link;
    bool m_keepsSpaces = false;
};

} // namespace

std::string textOfHtml(std::string_view html) {
    return Converter(html).run();
}

} // namespace gatewalk::tools
