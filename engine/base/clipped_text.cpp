#include "base/clipped_text.h"

#include "base/unicode.h"
#include "base/utf8.h"

#include <fmt/core.h>

#include <utility>

namespace gatewalk {
namespace {

/// How many of the last bytes are the start of a character that needs more.
size_t unfinishedBytes(std::string_view bytes) {
    const std::string_view last = utf8::last(bytes, 1);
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
    m_isBlank &= other.m_isBlank;
    m_ends.append(other.m_ends);
}

void ClippedText::appendValid(std::string_view text) {
    for (size_t at = 0; m_isBlank && at < text.size();)
        m_isBlank = unicode::isSpace(utf8::decode(text, at));
    m_ends.append(text);
}

void ClippedText::finishCharacter() {
    appendValid(utf8::validText(std::exchange(m_unfinished, {})));
}

std::string ClippedText::text() const {
    ClippedText whole = *this;
    whole.finishCharacter();
    const size_t half = m_ends.limit() / 2;
    return whole.m_ends.text(fmt::format("\n\n[{} characters removed]\n\n", whole.m_ends.length() - 2 * half), half);
}

std::string clipped(std::string_view bytes, size_t limit) {
    ClippedText text(limit);
    text.append(bytes);
    return text.text();
}

} // namespace gatewalk
