#include "vm/traceback.h"

#include "base/utf8.h"
#include "runtime/containers/list.h"
#include "runtime/error_text.h"
#include "runtime/objects/attributes.h"
#include "runtime/objects/exceptions.h"
#include "runtime/operations.h"
#include "runtime/runtime.h"
#include "syntax/syntax_error.h"
#include "syntax/tree.h"

#include <algorithm>

namespace gatewalk::vm {
namespace {

using namespace runtime;

constexpr size_t kMostRepeats = 3;
constexpr size_t kMostFrames = 30;
constexpr size_t kMostChained = 8;
constexpr size_t kDeepestGroup = 2;
/// A line of more bytes than this is cut down to its start, which is counted in code points.
constexpr size_t kLongestLine = 400;
constexpr size_t kStartOfLongLine = 100;

/// The first line of the range, and carets under it unless that is the whole line.
std::string excerpt(const syntax::Source& source, syntax::Range range) {
    const syntax::Range line = source.lineRange(source.lineOf(range.begin));
    const std::string_view text = source.slice(line);
    const uint32_t begin = line.begin + std::min(text.find_first_not_of(" \t"), text.size());
    const std::string_view shown = source.slice({begin, line.end});
    if (shown.size() > kLongestLine)
        return fmt::format("    {}...\n", shown.substr(0, utf8::offsetOf(shown, kStartOfLongLine)));
    if (range.begin < begin || (range.begin == begin && range.end >= line.end))
        return fmt::format("    {}\n", shown);
    const size_t indent = utf8::length(source.slice({begin, range.begin}));
    const size_t width =
        utf8::length(source.slice({range.begin, std::clamp(range.end, range.begin, std::max(line.end, range.begin))}));
    return fmt::format("    {}\n    {}{}\n", shown, std::string(indent, ' '),
                       std::string(std::max<size_t>(width, 1), '^'));
}

std::string heading(const syntax::Source& source, syntax::Range range) {
    return fmt::format("  File \"{}\", line {}", source.name(), source.lineOf(range.begin));
}

std::string formatFrames(const Traceback* outermost) {
    std::vector<std::string> entries;
    for (const Traceback* entry = outermost; entry;) {
        const syntax::Source& source = entry->place.script->tree->source();
        const syntax::Range range = entry->place.node->range;
        const std::string text =
            fmt::format("{}, in {}\n{}", heading(source, range), entry->function, excerpt(source, range));
        size_t repeats = 0;
        for (const syntax::Node* node = entry->place.node; entry && entry->place.node == node; entry = entry->inner) {
            if (++repeats <= kMostRepeats)
                entries.push_back(text);
        }
        if (repeats > kMostRepeats)
            entries.push_back(fmt::format("  [Previous line repeated {} more times]\n", repeats - kMostRepeats));
    }
    if (entries.size() > kMostFrames) {
        entries[kMostFrames / 2] = fmt::format("  [{} more calls]\n", entries.size() - kMostFrames + 1);
        entries.erase(entries.begin() + kMostFrames / 2 + 1, entries.end() - (kMostFrames / 2 - 1));
    }
    std::string text = entries.empty() ? "" : "Traceback (most recent call last):\n";
    for (const std::string& entry : entries)
        text += entry;
    return text;
}

std::string adviceFor(const policy::Block& block) {
    // A guard's exception holds its advice, so that code which prints it shows that too.
    if (policy::isGuard(block.gate))
        return {};
    return (block.suggestions.empty() ? "" : fmt::format("\nDid you mean: '{}'?", block.suggestions[0])) +
           (block.rewrite.empty() ? "" : "\n" + block.rewrite);
}

std::string summary(Error* error, size_t depth = 0) {
    const std::string message = messageOf(error);
    std::string text = fmt::format("{}{}{}", error->type->name, message.empty() ? "" : ": ", message);
    if (const policy::Block* block = refusalOf(error))
        text += adviceFor(*block);
    else if (error->is(ModuleNotFoundError) && error->missing.isPresent())
        text += ". The policy allows it, but it is not installed.";
    else if (const std::vector<std::string> suggestions = suggestionsFor(error); !suggestions.empty())
        text += fmt::format(". Did you mean: '{}'?", suggestions[0]);
    if (const List* notes = findOwnAttribute(error, "__notes__"_s).as<List>()) {
        for (const Value note : notes->items)
            text += note.as<Str>() ? fmt::format("\n{}", note.to<Str>()->view()) : "";
    }
    const Values members = depth < kDeepestGroup ? groupMembersOf(error) : Values();
    for (const Value member : members.first(std::min(members.size(), kMostChained)))
        text += fmt::format("\n{}| {}", std::string(2 * depth + 2, ' '), summary(member.to<Error>(), depth + 1));
    return text;
}

} // namespace

std::string formatTraceback(Error* error) {
    std::string text = formatFrames(error->traceback) + summary(error);
    for (size_t shown = 1; shown < kMostChained; ++shown) {
        Error* earlier = error->cause || error->suppressesContext ? error->cause : error->context;
        if (!earlier)
            break;
        const char* link = error->cause ? "The above exception was the direct cause of the following exception:"
                                        : "During handling of the above exception, another exception occurred:";
        text = fmt::format("{}{}\n\n{}\n\n{}", formatFrames(earlier->traceback), summary(earlier), link, text);
        error = earlier;
    }
    return text;
}

std::string formatRefusal(const policy::Block& block, Place place) {
    std::string text;
    if (place.script) {
        const syntax::Source& source = place.script->tree->source();
        text = fmt::format("{}\n{}", heading(source, block.range), excerpt(source, block.range));
    }
    return fmt::format("{}Stopped by the {} gate: {}{}", text, policy::gateId(block.gate), block.message,
                       adviceFor(block));
}

std::string formatSyntaxError(const syntax::SyntaxError& error, const syntax::Source& source) {
    return fmt::format("  File \"{}\", line {}\n{}{}: {}", source.name(), error.start.line,
                       excerpt(source, error.range), error.type, error.message);
}

} // namespace gatewalk::vm
