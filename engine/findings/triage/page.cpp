#include "findings/triage/page.h"

#include "base/clipped_text.h"
#include "base/strings.h"
#include "findings/rows.h"
#include "replay/comparison.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

namespace gatewalk::findings {

namespace {

constexpr std::string_view kMarkup =
#include "triage_page.inc"
    ;
constexpr std::string_view kScript =
#include "triage_script.inc"
    ;

constexpr size_t kLongestMessage = 20'000;
constexpr size_t kLongestCell = 300;

/// Each `<` is escaped, so that no text in the data can close the element.
std::string dataElement(std::string_view attribute, const Json& data) {
    return fmt::format("<script type=\"application/json\" {}>{}</script>\n", attribute,
                       strings::replaceAll(dumpJson(data), "<", "\\u003c"));
}

} // namespace

TriagePage::Conversation::Conversation(const Run& run, const ReplayedRun& replayed) : utterances(run.conversation) {
    for (Utterance& utterance : utterances) {
        utterance.text = clipped(utterance.text, kLongestMessage);
        for (Utterance::Call& call : utterance.calls) {
            // Code reads better as itself than as a string in JSON.
            const std::string code = textOf(parseJson(call.arguments), run.replyFormat.argument);
            call.arguments =
                clipped(code.empty() ? fmt::format("{}({})", call.name, call.arguments) : code, kLongestMessage);
        }
    }
    for (const ReplayedStep& step : replayed.steps)
        verdicts.emplace_back(outcomeName(step.outcome), step.reason);
}

void TriagePage::add(GradedRun summary, const Conversation& conversation) {
    Json messages = Json::array();
    for (const Utterance& utterance : conversation.utterances) {
        Json calls = Json::array();
        for (const Utterance::Call& call : utterance.calls)
            calls.push_back(call.arguments);
        const bool isPrompt = utterance.role == Utterance::Role::System;
        messages.push_back(
            {{"role", roleName(utterance.role)},
             {"speaker", utterance.speaker},
             {"text", isPrompt ? Json(m_prompts.try_emplace(utterance.text, m_prompts.size()).first->second)
                               : Json(utterance.text)},
             {"calls", calls},
             {"step", utterance.step}});
    }
    m_conversations += dataElement("class=\"run\"", {{"messages", messages}, {"verdicts", conversation.verdicts}});
    summary.task = excerpt(summary.task, kLongestCell);
    for (std::optional<std::string>* answer : {&summary.examination.answer, &summary.expectedAnswer}) {
        if (*answer)
            *answer = clipped(**answer, kLongestCell);
    }
    m_runs.push_back(std::move(summary));
}

std::string TriagePage::html(const Triage& triage) const {
    Json index{{"headline", headlineOf(triage)},
               {"first", nullptr},
               {"findings", Json::array()},
               {"runs", Json::array()},
               {"prompts", Json::array()}};
    std::map<const Finding*, size_t> numbers;
    const size_t failedRuns = triage.failedRuns();
    for (const Finding& finding : triage.ranked()) {
        numbers.emplace(triage.find(finding.kind, finding.pattern), numbers.size());
        index["findings"].push_back(toJson(finding, failedRuns));
        index["findings"].back()["cause"] = finding.isCause();
    }
    if (const Finding* first = triage.firstToFix())
        index["first"] = numbers.at(first);
    for (const GradedRun& run : m_runs) {
        Json row = toJson(run);
        row["id"] = index["runs"].size();
        for (size_t i = 0; const Incident& incident : run.examination.incidents)
            row["incidents"][i++]["finding"] = numbers.at(triage.find(incident.kind, incident.pattern));
        index["runs"].push_back(std::move(row));
    }
    for (const auto& [text, number] : m_prompts)
        index["prompts"][number] = text;
    return fmt::format("{}{}{}<script type=\"module\">\n{}</script>\n</html>\n", kMarkup, m_conversations,
                       dataElement("id=\"index\"", index), kScript);
}

} // namespace gatewalk::findings
