#include "cli/terminal.h"

#include "base/environment.h"
#include "base/strings.h"
#include "base/unicode.h"
#include "base/utf8.h"

#include <fmt/core.h>

#include <algorithm>

#include <unistd.h>

namespace gatewalk::cli {
namespace {

constexpr std::string_view kStyleCodes[] = {"", "1", "2", "1;31", "1;33", "1;32", "1;34"};
/// How much of a long line is shown, in code points.
constexpr size_t kShownAround = 60;
constexpr size_t kShownInside = 100;

struct Heading {
    std::string_view word;
    Style style;
};
constexpr Heading kHeadings[] = {{"error", Style::Red}, {"warning", Style::Yellow}, {"hint", Style::Blue}};

bool isSet(const char* variable) {
    return !environment::variable(variable).empty();
}

bool steersTerminal(char32_t c) {
    return (c < ' ' && c != '\n' && c != '\t') || (c >= 0x7F && c < 0xA0) || (c >= 0x202A && c <= 0x202E) ||
           (c >= 0x2066 && c <= 0x2069) || utf8::isSurrogate(c);
}

size_t columnsOf(char32_t c) try {
    if (c < 0x300)
        return 1;
    const std::string_view category = unicode::property(c, unicode::Property::Category);
    const std::string_view width = unicode::property(c, unicode::Property::EastAsianWidth);
    return category == "Mn" || category == "Cf" ? 0 : width == "W" || width == "F" ? 2 : 1;
} catch (const unicode::Unavailable&) {
    return 1;
}

size_t columnsOf(std::string_view text) {
    size_t columns = 0;
    for (size_t at = 0; at < text.size();)
        columns += columnsOf(utf8::decode(text, at));
    return columns;
}

std::string shown(std::string_view code) {
    return harmless(strings::replaceAll(code, "\t", "    "));
}

std::string head(std::string_view code, size_t length) {
    const size_t end = utf8::offsetOf(code, length);
    return shown(code.substr(0, end)) + (end < code.size() ? "..." : "");
}

std::string tail(std::string_view code, size_t length) {
    const size_t total = utf8::length(code);
    return total > length ? "..." + shown(code.substr(utf8::offsetOf(code, total - length))) : shown(code);
}

} // namespace

Report reportOf(const policy::Block& block, const syntax::Source* source) {
    return {block.caught ? Severity::Warning : Severity::Error,
            fmt::format("gate/{}", gateId(block.gate)),
            block.message + (block.caught ? " (the code caught this)" : ""),
            source,
            block.range,
            block.suggestions,
            policy::explain(block)};
}

Report reportOf(const policy::Quirk& quirk, const syntax::Source* source) {
    return {Severity::Warning,
            fmt::format("quirk/{}", quirk.id),
            quirk.message,
            source,
            quirk.range,
            {},
            policy::explainQuirk(quirk.id)};
}

std::string harmless(std::string_view text) {
    std::string result;
    for (size_t at = 0; at < text.size();) {
        const char32_t c = utf8::decode(text, at);
        if (steersTerminal(c) || c > unicode::kMaxCodePoint)
            result += fmt::format(fmt::runtime(c < 0x100 ? "\\x{:02x}" : "\\u{:04x}"), uint32_t{c});
        else
            utf8::append(result, c);
    }
    return result;
}

Terminal::Terminal(std::FILE* stream)
    : m_stream(stream), m_isInteractive(isatty(fileno(stream))),
      m_hasColour(isSet("FORCE_COLOR") || (m_isInteractive && !isSet("NO_COLOR"))) {
    // Keeps the two streams in order when they share a destination.
    if (stream == stderr)
        std::fflush(stdout);
}

const Terminal& Terminal::write(std::string_view text, Style style) const {
    std::string safe = harmless(text);
    if (m_hasColour && style != Style::Plain && !safe.empty())
        safe = fmt::format("\x1b[{}m{}\x1b[0m", kStyleCodes[static_cast<size_t>(style)], safe);
    std::fwrite(safe.data(), 1, safe.size(), m_stream);
    return *this;
}

void Terminal::message(Severity severity, std::string_view text) const {
    const Heading& heading = kHeadings[static_cast<size_t>(severity)];
    write("gatewalk: ").write(heading.word, heading.style).write(fmt::format(": {}\n", text));
}

void Terminal::report(const Report& report) const {
    const Heading& heading = kHeadings[static_cast<size_t>(report.severity)];
    write(report.code.empty() ? std::string(heading.word) : fmt::format("{}[{}]", heading.word, report.code),
          heading.style);
    write(": " + report.message, Style::Bold).write("\n");
    if (report.source) {
        const syntax::Position place = report.source->position(report.range.begin);
        write("    --> ", Style::Blue)
            .write(fmt::format("{}:{}:{}\n", report.source->name(), place.line, place.column));
        excerpt(*report.source, report.range, heading.style);
    }
    policy::Notes notes = report.notes;
    if (!report.suggestions.empty())
        notes.insert(notes.begin(), {"help", policy::didYouMean(report.suggestions)});
    for (const policy::Note& note : notes) {
        write("     = ", Style::Blue).write(note.label, note.label == "warning" ? Style::Yellow : Style::Bold);
        write(fmt::format(": {}\n", strings::replaceAll(note.text, "\n", "\n       ")));
    }
    write("\n");
}

void Terminal::excerpt(const syntax::Source& source, syntax::Range range, Style style) const {
    const uint32_t number = source.lineOf(range.begin);
    const syntax::Range line = source.lineRange(number);
    const uint32_t begin = std::min(range.begin, line.end);
    const uint32_t end = std::clamp(range.end, begin, line.end);
    const std::string before = tail(source.slice({line.begin, begin}), kShownAround + kShownInside);
    const std::string inside = head(source.slice({begin, end}), kShownInside);
    const std::string gutter = fmt::format("{:>4} | ", number);
    write(gutter, Style::Blue).write(before + inside + head(source.slice({end, line.end}), kShownAround) + '\n');
    write(fmt::format("{:>{}}", "| ", gutter.size()), Style::Blue).write(std::string(columnsOf(before), ' '));
    write(std::string(std::max<size_t>(columnsOf(inside), 1), '^'), style).write("\n");
}

} // namespace gatewalk::cli
