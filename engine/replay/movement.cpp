#include "replay/movement.h"

#include "base/strings.h"

#include <algorithm>
#include <map>

namespace gatewalk::replay {

using interpreter::StepResult;

namespace {

using Parts = std::vector<std::string_view>;

/// A number is one word, with its sign and its point.
Parts wordsIn(std::string_view text) {
    const auto isInWord = [&](size_t at) {
        const bool leadsDigit = at + 1 < text.size() && strings::isDigit(text[at + 1]);
        return strings::isWordByte(text[at]) || (leadsDigit && (text[at] == '.' || text[at] == '-'));
    };
    Parts words;
    for (size_t begin = 0, end = 0; begin < text.size(); begin = end + 1) {
        for (end = begin; end < text.size() && isInWord(end);)
            ++end;
        if (end > begin)
            words.push_back(text.substr(begin, end - begin));
    }
    return words;
}

ByteRange spanOf(std::string_view whole, std::string_view first, std::string_view last) {
    return {static_cast<size_t>(first.data() - whole.data()),
            static_cast<size_t>(last.data() + last.size() - whole.data())};
}

/// All between the parts that the two share at their start and at their end. `within` is what `ours` was cut from.
ByteRange middleOf(std::string_view whole, std::string_view within, const Parts& ours, const Parts& theirs) {
    const auto head = std::mismatch(ours.begin(), ours.end(), theirs.begin(), theirs.end()).first - ours.begin();
    const auto tail =
        std::mismatch(ours.rbegin(), ours.rend() - head, theirs.rbegin(), theirs.rend() - head).first - ours.rbegin();
    const ByteRange all = spanOf(whole, within, within);
    return {head > 0 ? spanOf(whole, ours[head - 1], ours[head - 1]).end : all.begin,
            tail > 0 ? spanOf(whole, ours.end()[-tail], ours.end()[-tail]).begin : all.end};
}

void addMovedWords(std::string_view whole, std::string_view line, std::string_view other,
                   std::vector<ByteRange>& moved) {
    const Parts ours = wordsIn(line);
    const Parts theirs = wordsIn(other);
    if (ours == theirs)
        return moved.push_back(spanOf(whole, line, line));
    if (ours.size() != theirs.size())
        return moved.push_back(middleOf(whole, line, ours, theirs));
    // The punctuation on both sides moves with a word, as the quotes of a string do.
    for (size_t i = 0; i < ours.size(); ++i) {
        if (ours[i] != theirs[i])
            moved.push_back(
                {i > 0 ? spanOf(whole, ours[i - 1], ours[i - 1]).end : spanOf(whole, line, line).begin,
                 i + 1 < ours.size() ? spanOf(whole, ours[i + 1], ours[i + 1]).begin : spanOf(whole, line, line).end});
    }
}

std::vector<ByteRange> movedIn(std::string_view base, std::string_view trial) {
    if (base == trial)
        return {};
    const Parts ours = strings::lines(base);
    const Parts theirs = strings::lines(trial);
    if (ours.size() != theirs.size())
        return {middleOf(base, base, ours, theirs)};
    std::vector<ByteRange> moved;
    for (size_t i = 0; i < ours.size(); ++i) {
        if (ours[i] != theirs[i])
            addMovedWords(base, ours[i], theirs[i], moved);
    }
    return moved;
}

/// The number that follows each name on its line, for the names that stand once.
std::map<std::string_view, std::string_view> numbersByName(std::string_view text) {
    const auto isNumber = [](std::string_view word) {
        return strings::isDigit(word.back()) && !std::isalpha(static_cast<unsigned char>(word[0]));
    };
    std::map<std::string_view, std::string_view> numbers;
    for (const std::string_view line : strings::lines(text)) {
        const Parts words = wordsIn(line);
        for (size_t i = 0; i < words.size(); ++i) {
            const bool hasNumber = !isNumber(words[i]) && i + 1 < words.size() && isNumber(words[i + 1]);
            if (const auto [entry, isFirst] = numbers.try_emplace(words[i], hasNumber ? words[i + 1] : ""); !isFirst)
                entry->second = "";
        }
    }
    return numbers;
}

} // namespace

Leeway movementBetween(const StepResult& base, const StepResult& trial) {
    Leeway moved{movedIn(base.output, trial.output)};
    if (base.value && trial.value)
        moved.value = movedIn(*base.value, *trial.value);
    moved.mayFail = trial.failed() && (!base.failed() || base.error->text != trial.error->text);
    moved.mayGoOn = base.failed() && !trial.failed();
    // A trial that failed says nothing about what the rest would have printed.
    if (moved.mayFail && !base.failed() && base.output.starts_with(trial.output))
        moved.output.clear();
    return moved;
}

Leeway spanned(Leeway moved) {
    for (std::vector<ByteRange>* spans : {&moved.output, &moved.value}) {
        if (!spans->empty())
            *spans = {{std::ranges::min(*spans, {}, &ByteRange::begin).begin,
                       std::ranges::max(*spans, {}, &ByteRange::end).end}};
    }
    return moved;
}

Leeway widened(const Leeway& moved, const StepResult& base) {
    Leeway wide = spanned(moved);
    for (ByteRange& span : wide.output)
        span = {span.begin == 0 ? 0 : base.output.rfind('\n', span.begin - 1) + 1, base.output.find('\n', span.end)};
    for (ByteRange& span : wide.value)
        span = {};
    return wide;
}

bool hasSameWords(std::string_view left, std::string_view right) {
    Parts first = wordsIn(left);
    Parts second = wordsIn(right);
    std::ranges::sort(first);
    std::ranges::sort(second);
    return first == second;
}

bool keepsNumbersWithNames(std::string_view recorded, std::string_view base, const std::vector<std::string>& trials) {
    auto constant = numbersByName(base);
    for (const std::string& trial : trials) {
        auto other = numbersByName(trial);
        std::erase_if(constant,
                      [&](const auto& entry) { return entry.second.empty() || other[entry.first] != entry.second; });
    }
    auto found = numbersByName(recorded);
    // A console may have put the number on the next line.
    return std::ranges::all_of(
        constant, [&](const auto& entry) { return found[entry.first].empty() || found[entry.first] == entry.second; });
}

} // namespace gatewalk::replay
