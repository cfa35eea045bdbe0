#include "base/strings.h"

#include "base/utf8.h"

#include <algorithm>

namespace gatewalk::strings {

std::string_view trimStart(std::string_view text, std::string_view characters) {
    return text.substr(std::min(text.find_first_not_of(characters), text.size()));
}

std::string_view trimEnd(std::string_view text, std::string_view characters) {
    return text.substr(0, text.find_last_not_of(characters) + 1);
}

std::string_view trim(std::string_view text, std::string_view characters) {
    return trimEnd(trimStart(text, characters), characters);
}

bool isAmong(std::string_view word, std::string_view words) {
    if (word.empty())
        return false;
    for (size_t at = words.find(word); at != kNowhere; at = words.find(word, at + 1)) {
        const size_t end = at + word.size();
        if ((at == 0 || words[at - 1] == ' ') && (end == words.size() || words[end] == ' '))
            return word.find(' ') == kNowhere;
    }
    return false;
}

bool consume(std::string_view& text, std::string_view prefix) {
    if (!text.starts_with(prefix))
        return false;
    text.remove_prefix(prefix.size());
    return true;
}

std::string_view leadingWord(std::string_view text) {
    return text.substr(0, std::find_if_not(text.begin(), text.end(), isWordByte) - text.begin());
}

std::string_view before(std::string_view text, std::string_view mark) {
    return text.substr(0, text.find(mark));
}

namespace {

std::optional<std::string_view> past(std::string_view text, size_t found, size_t length) {
    if (found == std::string_view::npos)
        return std::nullopt;
    return text.substr(found + length);
}

} // namespace

std::optional<std::string_view> after(std::string_view text, std::string_view mark) {
    return past(text, text.find(mark), mark.size());
}

std::optional<std::string_view> afterLast(std::string_view text, std::string_view mark) {
    return past(text, text.rfind(mark), mark.size());
}

std::string_view lastPart(std::string_view text, std::string_view mark) {
    return afterLast(text, mark).value_or(text);
}

std::vector<std::string_view> lines(std::string_view text) {
    std::vector<std::string_view> result;
    while (!text.empty()) {
        std::string_view line = before(text, "\n");
        text.remove_prefix(std::min(line.size() + 1, text.size()));
        if (line.ends_with('\r'))
            line.remove_suffix(1);
        result.push_back(line);
    }
    return result;
}

std::string replaceAll(std::string_view text, std::string_view from, std::string_view to) {
    std::string result;
    while (const auto rest = after(text, from)) {
        result.append(text, 0, text.size() - rest->size() - from.size()).append(to);
        text = *rest;
    }
    return result.append(text);
}

std::string lowerAscii(std::string_view text) {
    std::string lower(text);
    for (char& c : lower)
        c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
    return lower;
}

std::string quote(std::string_view text, size_t longest) {
    const std::string_view start = text.substr(0, utf8::offsetOf(text, longest));
    return "'" + replaceAll(start, "\n", "\\n") + (start.size() < text.size() ? "...'" : "'");
}

std::string counted(size_t count, std::string_view noun) {
    return std::to_string(count).append(" ").append(noun).append(count == 1 ? "" : "s");
}

} // namespace gatewalk::strings
