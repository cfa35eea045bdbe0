#include "tools/output_limits.h"

#include "base/unicode.h"
#include "base/utf8.h"
#include "guards/paths.h"
#include "tools/builtin/checked_files.h"

#include <fmt/core.h>

#include <system_error>
#include <utility>

namespace gatewalk::tools {

void ClippedText::push(char32_t character) {
    ++m_length;
    m_isBlank = m_isBlank && unicode::isSpace(character);
    if (m_head.size() < m_limit / 2)
        return m_head.push_back(character);
    m_tail.push_back(character);
    if (m_head.size() + m_tail.size() > m_limit)
        m_tail.pop_front();
}

void ClippedText::decode(std::string_view bytes) {
    const std::string text = utf8::validText(bytes);
    for (size_t at = 0; at < text.size();)
        push(utf8::decode(text, at));
}

void ClippedText::appendBytes(std::string_view bytes) {
    const std::string all = std::exchange(m_unfinished, {}).append(bytes);
    size_t lead = all.size();
    while (lead > 0 && all.size() - lead < utf8::kMaxBytes && utf8::isContinuation(all[--lead])) {
    }
    const bool isUnfinished = lead < all.size() && lead + utf8::width(all[lead]) > all.size();
    m_unfinished = isUnfinished ? all.substr(lead) : "";
    decode(std::string_view(all).substr(0, all.size() - m_unfinished.size()));
}

void ClippedText::append(ClippedText other) {
    other.decode(other.m_unfinished);
    for (const char32_t character : other.m_head)
        push(character);
    m_length += other.m_length - other.m_head.size() - other.m_tail.size();
    for (const char32_t character : other.m_tail)
        push(character);
}

std::string ClippedText::text() const {
    std::string text;
    for (const char32_t character : m_head)
        utf8::append(text, character);
    const size_t tail = m_length > m_limit ? m_limit / 2 : m_tail.size();
    if (m_length > m_limit)
        text += fmt::format("\n\n[{} characters removed]\n\n", m_length - m_head.size() - tail);
    for (size_t i = m_tail.size() - tail; i < m_tail.size(); ++i)
        utf8::append(text, m_tail[i]);
    return text;
}

std::string withinLimit(const policy::Policy& policy, std::string_view tool, std::string text) {
    constexpr size_t kLongest = 16'000;
    constexpr size_t kShown = 1200;
    const size_t length = utf8::length(text);
    if (length <= kLongest)
        return text;
    const std::string path = fmt::format(".gatewalk/results/{}-{:016x}.txt", tool, std::hash<std::string>()(text));
    try {
        if (const auto verdict = checkPath(policy, guards::thisMachine(), path, guards::Access::Write);
            !verdict.block) {
            writeChecked(verdict.resolved, text);
            return fmt::format("[The result has {} characters, and is saved as {}. It starts:]\n{}", length, path,
                               text.substr(0, utf8::offsetOf(text, kShown)));
        }
    } catch (const std::system_error&) {
        // The workspace cannot be written, so the rest is lost.
    }
    text.resize(utf8::offsetOf(text, kLongest));
    return text + fmt::format("\n\n[{} more characters could not be saved]", length - kLongest);
}

} // namespace gatewalk::tools
