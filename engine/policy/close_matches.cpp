#include "policy/close_matches.h"

#include "base/utf8.h"

#include <algorithm>
#include <unordered_map>

namespace gatewalk::policy {
namespace {

std::u32string codePoints(std::string_view text) {
    std::u32string result;
    for (size_t at = 0; at < text.size();)
        result += utf8::decode(text, at);
    return result;
}

/// Ratcliff and Obershelp's measure: take the longest common run, then do the same on either side of it.
class Similarity {
public:
    explicit Similarity(std::string_view word) : m_word(codePoints(word)) {
        for (size_t i = 0; i < m_word.size(); ++i)
            m_places[m_word[i]].push_back(i);
        // In a long word, difflib lets no run start from a character that makes up more than 1% of it.
        if (m_word.size() >= 200)
            std::erase_if(m_places, [&](const auto& entry) { return entry.second.size() > m_word.size() / 100 + 1; });
    }

    /// What the ratio would be if all of the shorter text matched.
    double upperBound(size_t length) const { return ratioOf(std::min(length, m_word.size()), length); }

    double ratio(const std::u32string& other) const {
        size_t matched = 0;
        for (std::vector<Window> pending{{0, other.size(), 0, m_word.size()}}; !pending.empty();) {
            const Window window = pending.back();
            pending.pop_back();
            const Window run = longestRun(other, window);
            if (run.otherBegin == run.otherEnd)
                continue;
            matched += run.otherEnd - run.otherBegin;
            pending.push_back({window.otherBegin, run.otherBegin, window.wordBegin, run.wordBegin});
            pending.push_back({run.otherEnd, window.otherEnd, run.wordEnd, window.wordEnd});
        }
        return ratioOf(matched, other.size());
    }

private:
    struct Window {
        size_t otherBegin, otherEnd, wordBegin, wordEnd;
    };
    /// A common run that ends at a place in the word, as of one character of the other text.
    struct Tail {
        size_t otherEnd = 0;
        size_t length = 0;
    };

    double ratioOf(size_t matched, size_t otherLength) const {
        const size_t total = otherLength + m_word.size();
        return total ? 2.0 * static_cast<double>(matched) / static_cast<double>(total) : 1.0;
    }

    /// Of equally long runs, the one that starts first in `other`, and then first in the word.
    Window longestRun(const std::u32string& other, const Window& in) const {
        Window best{in.otherBegin, in.otherBegin, in.wordBegin, in.wordBegin};
        std::vector<Tail> tails(in.wordEnd - in.wordBegin + 1);
        for (size_t i = in.otherBegin; i < in.otherEnd; ++i) {
            const auto places = m_places.find(other[i]);
            if (places == m_places.end())
                continue;
            // Backwards, so that the tails of the previous character are read before they are overwritten.
            for (auto j = places->second.rbegin(); j != places->second.rend(); ++j) {
                if (*j < in.wordBegin || *j >= in.wordEnd)
                    continue;
                const Tail before = tails[*j - in.wordBegin];
                const size_t length = (before.otherEnd == i ? before.length : 0) + 1;
                tails[*j - in.wordBegin + 1] = {i + 1, length};
                const size_t bestLength = best.otherEnd - best.otherBegin;
                if (length > bestLength || (length == bestLength && best.otherEnd == i + 1))
                    best = {i + 1 - length, i + 1, *j + 1 - length, *j + 1};
            }
        }
        while (best.otherBegin > in.otherBegin && best.wordBegin > in.wordBegin &&
               other[best.otherBegin - 1] == m_word[best.wordBegin - 1])
            --best.otherBegin, --best.wordBegin;
        while (best.otherEnd < in.otherEnd && best.wordEnd < in.wordEnd && other[best.otherEnd] == m_word[best.wordEnd])
            ++best.otherEnd, ++best.wordEnd;
        return best;
    }

    std::u32string m_word;
    std::unordered_map<char32_t, std::vector<size_t>> m_places;
};

} // namespace

std::vector<std::string> closeMatches(std::string_view word, std::span<const std::string_view> candidates, size_t count,
                                      double cutoff) {
    const Similarity similarity(word);
    std::vector<std::pair<double, std::string_view>> scored;
    for (const std::string_view candidate : candidates) {
        if (similarity.upperBound(utf8::length(candidate)) < cutoff)
            continue;
        if (const double ratio = similarity.ratio(codePoints(candidate)); ratio >= cutoff)
            scored.emplace_back(ratio, candidate);
    }
    // Ties go to the later text, as difflib compares the pairs.
    std::sort(scored.rbegin(), scored.rend());
    std::vector<std::string> best;
    for (size_t i = 0; i < std::min(count, scored.size()); ++i)
        best.emplace_back(scored[i].second);
    return best;
}

std::vector<std::string> closeMatches(std::string_view word, std::span<const std::string> candidates, size_t count,
                                      double cutoff) {
    return closeMatches(word, std::vector<std::string_view>(candidates.begin(), candidates.end()), count, cutoff);
}

} // namespace gatewalk::policy
