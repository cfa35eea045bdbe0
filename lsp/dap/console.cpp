#include "lsp/dap/console.h"

#include "policy/note_lines.h"

#include <fmt/core.h>

#include <utility>

namespace gatewalk::dap {
namespace {

std::string withNotes(std::string text, const std::vector<std::string>& suggestions, const policy::Notes& notes) {
    if (!suggestions.empty())
        text += "\n  " + policy::didYouMean(suggestions);
    return text + policy::noteLines(notes, "  ");
}

std::string located(int step, const interpreter::Location& location, const std::string& text) {
    return location.source ? fmt::format("Step {}, line {}: {}", location.step, location.begin().line, text)
                           : fmt::format("Step {}: {}", step, text);
}

} // namespace

std::string explanationOf(const policy::Block& block) {
    return withNotes(block.message, block.suggestions, explain(block));
}

std::string explanationOf(const policy::Quirk& quirk) {
    return withNotes(quirk.message, {}, policy::explainQuirk(quirk.id));
}

std::string explanationOf(const interpreter::StepError& error) {
    policy::Notes notes;
    for (const interpreter::ValuePreview& value : error.values)
        notes.push_back({"value", fmt::format("{} = {}", value.expression, value.value)});
    return withNotes(fmt::format("{}: {}", error.type, error.message), error.suggestions, notes);
}

void Console::reach(int step, std::string_view output) {
    if (step != m_step || output.size() <= m_shownBytes)
        return;
    m_channel.print("stdout", output.substr(std::exchange(m_shownBytes, output.size())));
    m_isMidLine = !output.ends_with('\n');
}

void Console::finish(int step, const interpreter::StepResult& result) {
    if (step != m_step)
        return;
    reach(step, result.output);
    for (const interpreter::LocatedQuirk& quirk : result.quirks)
        note(located(step, quirk.location, explanationOf(quirk)));
    for (const interpreter::LocatedBlock& block : result.blocks)
        say("stderr", located(step, block.location, explanationOf(block)));
    if (result.error && result.error->cause != interpreter::StepError::Cause::Gate)
        say("stderr", located(step, result.error->location, explanationOf(*result.error)));
    if (result.status == interpreter::Status::FinalAnswer)
        note("Final answer: " + *result.value);
    else if (result.value.value_or("None") != "None")
        note("Out: " + *result.value);
    ++m_step;
    m_shownBytes = 0;
}

void Console::say(const char* category, const std::string& text) {
    m_channel.print(category, (std::exchange(m_isMidLine, false) ? "\n" : "") + text + "\n");
}

} // namespace gatewalk::dap
