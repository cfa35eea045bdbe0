#include "replay/alignment.h"

#include "base/strings.h"
#include "replay/comparison.h"

#include <algorithm>
#include <charconv>
#include <fmt/core.h>
#include <utility>

namespace gatewalk::replay {

using namespace strings;

namespace {

constexpr std::string_view kPlaceholderEnd = "›";
constexpr size_t kMostEnds = 60;

/// A placeholder in the template, and the fixed text after it.
struct Hole {
    CallId call;
    bool isQuoted = false;
    std::string_view next;
};

struct OutputPattern {
    std::string_view head;
    std::vector<Hole> holes;
};

OutputPattern patternOf(std::string_view shown) {
    static const Regex kPlaceholder(
        fmt::format(R"(('?){}(\d{{1,9}})·(\d{{1,9}}){}\1)", kPlaceholderStart, kPlaceholderEnd));
    OutputPattern result{shown};
    for (auto found = kPlaceholder.groups(shown); !found.empty(); found = kPlaceholder.groups(shown)) {
        std::string_view& before = result.holes.empty() ? result.head : result.holes.back().next;
        before = {shown.begin(), found[0].begin()};
        shown = {found[0].end(), shown.end()};
        Hole& hole = result.holes.emplace_back(Hole{{}, !found[1].empty(), shown});
        std::from_chars(found[2].begin(), found[2].end(), hole.call.step);
        std::from_chars(found[3].begin(), found[3].end(), hole.call.index);
    }
    return result;
}

/// A console breaks a line after a space, in place of one at the margin, or inside a word that fills the line.
std::string unwrapped(std::string_view text) {
    std::string joined;
    bool owesSpace = false;
    for (const std::string_view line : lines(text)) {
        joined.append(owesSpace ? " " : "").append(line);
        owesSpace = !line.ends_with(' ') && contains(line, " ");
    }
    return joined;
}

/// Where `suffix` starts in `text`, which must end with it apart from white space.
std::optional<size_t> startOfSuffix(std::string_view text, std::string_view suffix) {
    if (text.ends_with(suffix))
        return text.size() - suffix.size();
    while (!(suffix = trimEnd(suffix)).empty()) {
        text = trimEnd(text);
        if (!text.ends_with(suffix.back()))
            return std::nullopt;
        text.remove_suffix(1);
        suffix.remove_suffix(1);
    }
    return trimEnd(text).size();
}

/// Where `prefix` ends in `text`, which must start with it apart from white space.
std::optional<size_t> endOfPrefix(std::string_view text, std::string_view prefix) {
    if (text.starts_with(prefix))
        return prefix.size();
    std::string_view rest = trimStart(text);
    for (const char c : prefix) {
        if (!isSpace(c) && !consume(rest, {&c, 1}))
            return std::nullopt;
        rest = trimStart(rest);
    }
    return text.size() - rest.size();
}

/// The starts of `text` that `next` could follow, the likeliest first. If `isLast`, no further gap follows `next`.
/// If `mayVary`, only the first line of `next` is certain, as the rest could depend on what fills the gap.
std::vector<std::string_view> textsBefore(std::string_view text, std::string_view next, bool isLast, bool mayVary) {
    std::vector<std::string_view> texts;
    const size_t whole = isLast ? startOfSuffix(text, next).value_or(text.npos) : text.npos;
    // A step that failed shows no value, so only the printed part of `next` can be counted on.
    std::string_view sure = next.starts_with(Comparison::kValueMark) ? next : before(next, Comparison::kValueMark);
    if (mayVary || !contains(text, sure))
        sure = sure.substr(0, std::min(sure.find('\n'), sure.size()) + 1);
    for (size_t end = text.find(sure); end != std::string_view::npos; end = text.find(sure, end + 1)) {
        if (end != whole && !(sure.empty() && isLast))
            texts.push_back(text.substr(0, end));
    }
    if (isLast) {
        std::reverse(texts.begin() + (mayVary && !texts.empty() ? 1 : 0), texts.end());
    } else if (const std::string_view heading = before(text, "\n"); !heading.empty() && !mayVary) {
        // Results of one tool tend to start alike.
        std::stable_partition(texts.begin(), texts.end(), [&](std::string_view first) {
            const auto following = after(text.substr(first.size()), sure);
            return following && following->starts_with(heading);
        });
    }
    if (whole != text.npos)
        texts.insert(texts.begin() + (mayVary && !texts.empty() ? 1 : 0), text.substr(0, whole));
    return texts;
}

/// Fits all holes at once, going back to the last choice where it is stuck.
class Aligner {
public:
    Aligner(std::string_view text, std::vector<Hole> holes, Slack slack, bool isWrapped)
        : m_text(text), m_holes(std::move(holes)), m_slack(slack), m_isWrapped(isWrapped) {}

    std::vector<Alignment> run(std::string_view head, size_t most) {
        std::vector<Alignment> found;
        if (const std::optional<size_t> start = endOf(head, 0))
            m_choices.push_back({*start, *start});
        while (!m_choices.empty() && found.size() < most && m_effort > 0) {
            const std::optional<size_t> next = chooseAgain();
            if (!next)
                m_choices.pop_back();
            else if (m_choices.size() < m_holes.size())
                m_choices.push_back({*next, *next});
            else
                found.push_back(collect());
        }
        return found;
    }

private:
    /// How the hole of the same index is filled.
    struct Choice {
        size_t begin;
        /// Where to look for the next end.
        size_t cursor;
        bool hasTriedHeading = false;
        Sighting sighting;
    };

    bool isSkipped(char c) const {
        return m_slack != Slack::None && (isSpace(c) || (m_slack == Slack::SpaceAndDigits && isDigit(c)));
    }

    /// Where `fixed` ends if it stands at `at`.
    std::optional<size_t> endOf(std::string_view fixed, size_t at) {
        for (const char c : fixed) {
            --m_effort;
            while (!isSkipped(c) && at < m_text.size() && isSkipped(m_text[at]))
                ++at;
            if (at < m_text.size() && m_text[at] == c)
                ++at;
            else if (!isSkipped(c))
                return std::nullopt;
        }
        return at;
    }

    /// The next place from `cursor` on where `fixed` might start.
    size_t findStart(std::string_view fixed, size_t cursor) const {
        const auto first = std::ranges::find_if(fixed, [this](char c) { return !isSkipped(c); });
        if (first == fixed.end())
            return fixed.empty() ? (cursor <= m_text.size() ? cursor : kNowhere) : m_text.find(fixed.back(), cursor);
        return m_text.find(*first, cursor);
    }

    /// Takes the next way of filling the last hole that has a choice, and gives where the one after it starts.
    std::optional<size_t> chooseAgain() {
        Choice& choice = m_choices.back();
        const Hole& hole = m_holes[m_choices.size() - 1];
        const bool isLast = m_choices.size() == m_holes.size();
        // Where only a line break separates two results, any line could start the second. Results of one tool tend to
        // start alike, so the next copy of the first one's opening line is tried first.
        if (!std::exchange(choice.hasTriedHeading, true) && !isLast && hole.next == "\n" &&
            m_holes.size() <= kMostEnds) {
            const std::string_view heading = before(m_text.substr(choice.begin), "\n");
            const size_t end = heading.empty() ? kNowhere : m_text.find(fmt::format("\n{}\n", heading), choice.begin);
            if (end != kNowhere && fill(hole, choice, end))
                return end + 1;
        }
        for (size_t at; m_effort > 0 && (at = findStart(hole.next, choice.cursor)) != kNowhere;) {
            m_effort -= static_cast<int64_t>(1 + (at - choice.cursor) / 16);
            choice.cursor = at + 1;
            const std::optional<size_t> next = endOf(hole.next, at);
            if (!next ||
                (isLast && !std::all_of(m_text.begin() + *next, m_text.end(), [this](char c) { return isSkipped(c); })))
                continue;
            // The white space that leads the fixed text is not the result's.
            for (size_t lead = hole.next.size() - trimStart(hole.next).size();
                 m_slack != Slack::None && !trim(hole.next).empty() && lead > 0 && at > choice.begin &&
                 isSpace(m_text[at - 1]);
                 --lead)
                --at;
            if (fill(hole, choice, at))
                return next;
        }
        return std::nullopt;
    }

    bool fill(const Hole& hole, Choice& choice, size_t end) {
        const std::string_view text = m_text.substr(choice.begin, end - choice.begin);
        m_effort -= static_cast<int64_t>(text.size() / (hole.isQuoted ? 1 : 16));
        const std::optional<Sighting> literal = hole.isQuoted ? asLiteral(text, m_isWrapped) : std::nullopt;
        if (hole.isQuoted && !literal)
            return false;
        choice.sighting = literal.value_or(Sighting{std::string(text)});
        const size_t first = m_firstHoles.try_emplace(hole.call, m_choices.size() - 1).first->second;
        return first == m_choices.size() - 1 || gistOf(m_choices[first].sighting) == gistOf(choice.sighting);
    }

    /// What two sightings of one value have in common.
    static std::string gistOf(const Sighting& sighting) {
        const Data value = sighting.isLiteral ? parseData({sighting.text, 0}, 0, Notation::Python).data : Data();
        return withoutSpace(value.isString() ? value.text() : sighting.text);
    }

    /// A literal says more than the same value's plain text: its type, and where its own lines break.
    Alignment collect() const {
        Alignment alignment;
        for (size_t i = 0; i < m_holes.size(); ++i) {
            if (m_holes[i].isQuoted || !alignment.contains(m_holes[i].call))
                alignment[m_holes[i].call] = m_choices[i].sighting;
        }
        return alignment;
    }

    std::string_view m_text;
    std::vector<Hole> m_holes;
    Slack m_slack;
    bool m_isWrapped;
    std::vector<Choice> m_choices;
    std::map<CallId, size_t> m_firstHoles;
    /// Roughly the bytes that it may still look at. A text that does not fit can be tried in very many ways.
    int64_t m_effort = 1'000'000 + 50 * static_cast<int64_t>(m_text.size());
};

} // namespace

std::optional<Sighting> asLiteral(std::string_view text, bool isWrapped) {
    const std::string literal = isWrapped ? unwrapped(trim(text)) : std::string(trim(text));
    const ParsedData parsed = parseData({literal, 0}, 0, Notation::Python);
    return parsed.failure.empty() && parsed.end == literal.size() ? std::optional(Sighting{literal, true})
                                                                  : std::nullopt;
}

std::string placeholderFor(CallId call) {
    return fmt::format("{}{}·{}{}", kPlaceholderStart, call.step, call.index, kPlaceholderEnd);
}

std::vector<Alignment> align(std::string_view recorded, std::string_view shown, Slack slack, bool isWrapped,
                             size_t most) {
    OutputPattern fixed = patternOf(shown);
    if (fixed.holes.empty())
        return {};
    return Aligner(recorded, std::move(fixed.holes), slack, isWrapped).run(fixed.head, most);
}

std::vector<Alignment> alignFirst(std::string_view recorded, std::string_view shown, bool isWrapped, bool mayVary) {
    const OutputPattern fixed = patternOf(shown);
    if (fixed.holes.empty())
        return {};
    const Hole& hole = fixed.holes.front();
    std::vector<Alignment> found;
    if (const auto start = hole.isQuoted ? endOfPrefix(recorded, fixed.head) : std::nullopt) {
        const std::string rest = isWrapped ? unwrapped(recorded.substr(*start)) : std::string(recorded.substr(*start));
        if (const ParsedData parsed = parseData({rest, 0}, 0, Notation::Python); parsed.failure.empty())
            found.push_back({{hole.call, {std::string(trim(rest.substr(0, parsed.end))), true}}});
    }
    // Quotes around the placeholder may come from the code's own text, and not from `repr`.
    const size_t quote = hole.isQuoted ? 1 : 0;
    const auto start = endOfPrefix(recorded, {fixed.head.data(), fixed.head.size() + quote});
    if (!start)
        return found;
    const std::string_view next(hole.next.data() - quote, hole.next.size() + quote);
    for (const std::string_view text : textsBefore(recorded.substr(*start), next, fixed.holes.size() == 1, mayVary)) {
        if (found.size() < kMostEnds)
            found.push_back({{hole.call, {std::string(text)}}});
    }
    return found;
}

std::vector<bool> fixedGaps(std::string_view text, const std::vector<std::string>& pieces) {
    const size_t last = pieces.size() - 1;
    std::vector<bool> fixed(last, false);
    const auto start = endOfPrefix(text, pieces.front());
    const auto end = startOfSuffix(text, pieces.back());
    if (!start || !end || *start > *end)
        return fixed;
    text = text.substr(*start, *end - *start);

    // Every fit puts each piece between its earliest and its latest possible place.
    std::vector<size_t> earliest(pieces.size(), 0);
    std::vector<size_t> latest(pieces.size(), 0);
    for (size_t i = 1, from = 0; i < last; from = earliest[i] + pieces[i].size(), ++i) {
        earliest[i] = text.find(pieces[i], from);
        if (earliest[i] == std::string_view::npos)
            return fixed;
    }
    for (size_t i = last; i > 1; text = text.substr(0, latest[i])) {
        --i;
        latest[i] = text.rfind(pieces[i]);
    }
    for (size_t gap = 0; gap < last; ++gap)
        fixed[gap] = earliest[gap] == latest[gap] && earliest[gap + 1] == latest[gap + 1];
    return fixed;
}

} // namespace gatewalk::replay
