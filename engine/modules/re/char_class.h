#pragma once

#include <string>
#include <vector>

namespace gatewalk::modules::re {

/// A set of characters, written out for PCRE2.
class CharClass {
public:
    /// `last` is the highest character that a subject can hold.
    CharClass(char32_t last, bool asciiRules) : m_last(last), m_asciiRules(asciiRules) {}

    void addRange(char32_t low, char32_t high);
    /// `letter` is one of d, s and w, or its capital for the opposite.
    void addCategory(char32_t letter);
    /// Adds the case partners that PCRE2 would not: all ASCII ones under ASCII rules, else the dotted and dotless i.
    void addCasePartners();
    std::string write(bool negated) const;

private:
    struct Range {
        char32_t low;
        char32_t high;
    };

    void addRanges(const std::vector<Range>& sorted, bool complement);
    bool contains(char32_t c) const;

    std::vector<Range> m_ranges;
    std::string m_categories;
    char32_t m_last;
    bool m_asciiRules;
};

} // namespace gatewalk::modules::re
