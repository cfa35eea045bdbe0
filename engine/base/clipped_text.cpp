#include "base/clipped_text.h"

#include "base/unicode.h"
#include "base/utf8.h"

#include <fmt/core.h>

#include <utility>

namespace gatewalk {
namespace {

std::string_view lastCodePoints(std::string_view text, size_t count) {
    size_t start = text.size();
    while (count > 0 && start > 0) {
        if (!utf8::isContinuation(text[--start]))
            --count;
    }
    return text.substr(start);
}

/// How many of the last bytes are the start of a character that needs more.
size_t unfinishedBytes(std::string_view bytes) {
    const std::string_view last = lastCodePoints(bytes, 1);
    return !last.empty() && last.size() < utf8::width(last.front()) ? last.size() : 0;
}

} // namespace

void ClippedText::append(std::string_view bytes) {
    const std::string all = std::exchange(m_unfinished, {}).append(bytes);
    const size_t finished = all.size() - unfinishedBytes(all);
    m_unfinished = all.substr(finished);
    appendValid(utf8::validText(std::string_view(all).substr(0, finished)));
}

void ClippedText::append(ClippedText other) {
    finishCharacter();
    other.finishCharacter();
    const uint64_t total = m_length + other.m_length;
    appendValid(other.m_head);
    appendValid(other.m_tail);
    m_length = total;
}

void ClippedText::appendValid(std::string_view text) {
    for (size_t at = 0; m_isBlank && at < text.size();)
        m_isBlank = unicode::isSpace(utf8::decode(text, at));

    const size_t headLimit = m_limit / 2;
    const size_t forHead = m_length < headLimit ? utf8::offsetOf(text, headLimit - m_length) : 0;
    m_head += text.substr(0, forHead);
    m_tail += text.substr(forHead);
    m_length += utf8::length(text);
    if (m_tail.size() / utf8::kMaxBytes > m_limit)
        m_tail.erase(0, m_tail.size() - lastCodePoints(m_tail, m_limit - headLimit).size());
}

void ClippedText::finishCharacter() {
    appendValid(utf8::validText(std::exchange(m_unfinished, {})));
}

std::string ClippedText::text() const {
    ClippedText whole = *this;
    whole.finishCharacter();
    if (whole.m_length <= m_limit)
        return whole.m_head + whole.m_tail;
    const size_t half = m_limit / 2;
    return fmt::format("{}\n\n[{} characters removed]\n\n{}", whole.m_head, whole.m_length - 2 * half,
                       lastCodePoints(whole.m_tail, half));
}

std::string clipped(std::string_view bytes, size_t limit) {
    ClippedText text(limit);
    text.append(bytes);
    return text.text();
}

} // namespace gatewalk
