#include "findings/triage/messages.h"

#include "base/regex.h"
#include "base/strings.h"
#include "replay/comparison.h"

#include <algorithm>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <ranges>

namespace gatewalk::findings {

namespace {

std::vector<std::string_view> wordsOf(std::string_view text) {
    std::vector<std::string_view> words;
    for (const auto word : text | std::views::split(' '))
        words.emplace_back(word.begin(), word.end());
    return words;
}

/// Errors of these classes quote names of the code's, and not data.
bool quotesNames(std::string_view headline) {
    return strings::isAmong(
        strings::leadingWord(headline),
        "NameError UnboundLocalError AttributeError TypeError ImportError ModuleNotFoundError KeyError SyntaxError");
}

} // namespace

std::string headlineOf(std::string_view type, std::string_view message) {
    constexpr size_t kLongest = 200;
    // clang-format off
    static const std::pair<Regex, std::string_view> kRewrites[] = {
        {Regex(R"((?s)\A(?:InterpreterError: ?)?Could not index .* with [^\n]*?: (\w+Error: ))"), "$1"},
        {Regex(R"((?s)\A(?:InterpreterError: ?)?Could not index .* with ('[^\n]*?')\.(?: .*)?\z)"), "KeyError: $1"},
        {Regex(R"(\A(?:InterpreterError: ?)?Object None has no attribute (\w+))"), "AttributeError: 'NoneType' object has no attribute '$1'"},
        {Regex(R"((?s)\A(?:InterpreterError: ?)?Object .* has no attribute (\w+))"), "AttributeError: an object has no attribute '$1'"},
        {Regex(R"(\A(?:InterpreterError: ?)?(?:The variable `|Forbidden function evaluation: '|It is not permitted .*execute )(\w+).*)"),
            "NameError: name '$1' is not defined"},
        {Regex(R"(\. (?:Maybe you meant one of|Did you mean:|Did you forget).*| \((?:<[\w -]+>|[\w-]+\.py), line \d+\))"), ""},
        {Regex(R"((?s)\A(SyntaxError|IndentationError):.*\^\s*Error: )"), "$1: "},
        {Regex(R"(\A(SyntaxError: .*)(?s:\n.*))"), "$1"},
        {Regex(R"(\s+)"), " "},
    };
    // clang-format on
    std::string text = type.empty() || strings::trim(message).empty()
                           ? std::string(type).append(message)
                           : fmt::format("{}: {}", type, strings::trimStart(message));
    for (const auto& [pattern, replacement] : kRewrites)
        text = pattern.replace(text, replacement);
    return replay::excerpt(strings::trim(text), kLongest);
}

std::string withoutParticulars(std::string_view headline, const std::vector<std::string>& arguments) {
    // An address, a path, a file's name, anything with a digit in it, or a long run of letters that is hexadecimal.
    static const Regex kParticular(
        R"(\b\w+://[^\s'")\]]*[^\s'")\].,:]|[\w.+-]+@[\w.-]+\w|(?<![\w/])(?:[A-Za-z]:\\|[\w.~-]*/)[\w./\\~-]*[/.][\w/\\-]+|)"
        R"((?<![\w/])/[\w-]+|\b[\w-]+\.(?:csv|tsv|txt|json|jsonl|xlsx?|pdf|png|jpe?g|md|html|py|db|zip)\b|)"
        R"((?<![\w.])(?!\w+\.[A-Z]\w*Error\b)-?[\w-]*\d[\w-]*(?:[.,:]\d+)*|\b[a-f]{8,}\b|\b[a-z]+_[A-Za-z]*[A-Z][A-Za-z]{7,}\b)");
    static const Regex kWindowsPath(R"(\b[A-Za-z]:\\+(?:[^\\'"\n]+\\+)*[^\s\\'"]*)");
    static const Regex kHost(
        R"((?<=host=')[^']+|\b[\w-]+(?:\.[\w-]+)*\.(?:com|org|net|io|dev|ai|edu|gov|local|internal|test|example)\b)");
    static const Regex kDivision(R"((?:float |integer )?(?:floor )?(?:division|modulo)(?: or modulo)? by zero)");
    static const Regex kRepeats(R"(…(?:[\s,]*…)+)");
    std::vector<std::string> longestFirst = arguments;
    std::ranges::sort(longestFirst, std::greater(), &std::string::size);
    // The class stays, whatever digits it has.
    const size_t colon = strings::leadingWord(headline).size() == headline.find(':') ? headline.find(':') : 0;
    std::string text(headline.substr(colon));
    for (const std::string& argument : longestFirst) {
        if (!argument.empty() && strings::contains(text, argument))
            text = Regex(R"((?<!\w))" + Regex::escape(argument) + R"((?!\w))").replace(text, "…");
    }
    // In `no such table: orders`, the end is a word of the query.
    static const Regex kNamed(R"([a-z]: ([\w.]*\w)(?=\.?\z|\.? [\[(]|[,;]))");
    if (const auto named = kNamed.groups(text); !named.empty()) {
        const Regex word(R"(\b)" + Regex::escape(named[1]) + R"(\b)");
        if (std::ranges::any_of(arguments, [&](const std::string& each) { return !word.groups(each).empty(); }))
            text.replace(named[1].data() - text.data(), named[1].size(), "…");
    }
    for (const Regex* pattern : {&kWindowsPath, &kParticular, &kHost, &kRepeats})
        text = pattern->replace(text, "…");
    return std::string(headline.substr(0, colon)) + kDivision.replace(text, "division by zero");
}

std::vector<std::string> widerPatternsOf(std::string_view pattern) {
    // The first words are never left open: they say what the message is about, and may be all that a short one has.
    constexpr size_t kFixedWords = 3;
    const std::vector<std::string_view> words = wordsOf(pattern);
    const size_t start = pattern.starts_with('`') ? kFixedWords + 1 : kFixedWords;
    std::vector<std::string> wider;
    for (size_t i = start; i < words.size() && !quotesNames(pattern); ++i) {
        if (words[i] != "…")
            wider.push_back(
                std::string(pattern.begin(), words[i].begin()).append("…").append(words[i].end(), pattern.end()));
    }
    return wider;
}

std::optional<std::string> commonTitleOf(std::string_view one, std::string_view other) {
    std::vector<std::string_view> words = wordsOf(one);
    const std::vector<std::string_view> others = wordsOf(other);
    if (words.size() != others.size())
        return std::nullopt;
    for (size_t i = 0; i < words.size(); ++i)
        words[i] = words[i] == others[i] ? words[i] : "…";
    return fmt::format("{}", fmt::join(words, " "));
}

std::string withoutQuotedData(std::string_view headline) {
    static const Regex kQuoted(R"((?<!\w)(?:'(?:[^'\\]|\\.)*(?:'|…\z)|"(?:[^"\\]|\\.)*(?:"|…\z)))");

    if (quotesNames(headline))
        return withoutParticulars(headline);
    return withoutParticulars(kQuoted.replace(headline, "'…'"));
}

} // namespace gatewalk::findings
