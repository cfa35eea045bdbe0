#include "modules/re/char_class.h"

#include "base/unicode.h"

#include <algorithm>
#include <fmt/core.h>

namespace gatewalk::modules::re {
namespace {

std::string spell(char32_t c) {
    if (unicode::isAsciiAlpha(c))
        return {static_cast<char>(c)};
    return fmt::format("\\x{{{:x}}}", static_cast<uint32_t>(c));
}

} // namespace

void CharClass::addRange(char32_t low, char32_t high) {
    if (low <= m_last)
        m_ranges.push_back({low, std::min(high, m_last)});
}

void CharClass::addRanges(const std::vector<Range>& sorted, bool complement) {
    char32_t gapStart = 0;
    for (const Range& range : sorted) {
        if (complement)
            addRange(gapStart, range.low - 1);
        else
            addRange(range.low, range.high);
        gapStart = range.high + 1;
    }
    if (complement)
        addRange(gapStart, m_last);
}

void CharClass::addCategory(char32_t letter) {
    const bool complement = unicode::isAsciiUpper(letter);
    const char32_t kind = letter | 0x20U;
    if (kind == 's' && m_asciiRules) {
        addRanges({{'\t', '\r'}, {' ', ' '}}, complement);
    } else if (kind == 's') {
        // clang-format off
        addRanges({{'\t', '\r'}, {0x1C, ' '}, {0x85, 0x85}, {0xA0, 0xA0}, {0x1680, 0x1680}, {0x2000, 0x200A},
                   {0x2028, 0x2029}, {0x202F, 0x202F}, {0x205F, 0x205F}, {0x3000, 0x3000}}, complement);
        // clang-format on
    } else if (!m_asciiRules && m_last > 0xFF) {
        // Spelled as properties, because PCRE2's own \w has changed between its versions.
        m_categories += kind == 'd' ? (complement ? "\\P{Nd}" : "\\p{Nd}") : (complement ? "\\W" : "\\p{Xwd}");
    } else if (kind == 'd') {
        addRanges({{'0', '9'}}, complement);
    } else {
        addRanges({{'0', '9'}, {'A', 'Z'}, {'_', '_'}, {'a', 'z'}}, complement);
    }
}

bool CharClass::contains(char32_t c) const {
    return std::any_of(m_ranges.begin(), m_ranges.end(),
                       [c](Range range) { return c >= range.low && c <= range.high; });
}

void CharClass::addCasePartners() {
    if (m_asciiRules) {
        for (char32_t lower = 'a'; lower <= 'z'; ++lower) {
            const char32_t upper = lower - 0x20;
            if (contains(lower) != contains(upper)) {
                addRange(lower, lower);
                addRange(upper, upper);
            }
        }
    } else if (contains('i') || contains('I') || contains(0x130) || contains(0x131)) {
        addRange('i', 'i');
        addRange(0x130, 0x131);
    }
}

std::string CharClass::write(bool negated) const {
    if (!negated && m_categories.empty() && m_ranges.size() == 1 && m_ranges[0].low == m_ranges[0].high)
        return spell(m_ranges[0].low);
    std::string text = (negated ? "[^" : "[") + m_categories;
    for (const Range& range : m_ranges)
        text += range.low == range.high ? spell(range.low) : spell(range.low) + "-" + spell(range.high);
    return text + "]";
}

} // namespace gatewalk::modules::re
