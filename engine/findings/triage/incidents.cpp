#include "findings/triage/incidents.h"

#include "base/strings.h"
#include "findings/grounding.h"
#include "findings/triage/failures.h"
#include "findings/triage/messages.h"
#include "replay/alignment.h"
#include "replay/comparison.h"
#include "syntax/parser.h"
#include "syntax/queries.h"

#include <algorithm>
#include <fmt/core.h>

namespace gatewalk::findings {

namespace {

constexpr std::string_view kKindNames[] = {"wrong-answer", "no-answer", "error",  "tool-error", "block",  "no-code",
                                           "quirk",        "swallowed", "repeat", "ungrounded", "differs"};
constexpr size_t kLeastRepeats = 3;

Incident general(FindingKind kind, int step, const std::string& title, std::string fix = {}) {
    return {kind, step, title, title, std::move(fix)};
}

/// What only the rerun can show of a step that did not fail.
void addHiddenIncidents(const ReplayedStep& step, std::vector<Incident>& incidents) {
    if (step.outcome == Outcome::Differs)
        incidents.push_back(general(FindingKind::Differs, step.number,
                                    "a step gave another result when it was run again",
                                    "see the difference with `gatewalk replay`"));
    if (!step.isReproduced() && step.outcome != Outcome::Unrecorded)
        return;
    for (const policy::Quirk& quirk : step.result->quirks)
        incidents.push_back(incidentOf(quirk, step.number));
    // With a placeholder in it, the code may raise what it did not in the recorded run.
    if (std::ranges::count(step.provenance, Provenance::Unknown) > 0)
        return;
    for (const SwallowedError& error : step.swallowed) {
        if (strings::contains(error.message, kPlaceholderStart))
            continue;
        const std::string headline =
            error.message == kUnshownMessage ? "a tool's exception" : headlineOf(error.type, error.message);
        incidents.push_back({FindingKind::Swallowed, step.number, "the code hid " + headline,
                             "the code hid " + withoutQuotedData(headline),
                             "tell the model to print the exceptions that it catches"});
    }
}

/// A key for what the step tried. It is equal for two steps that differ only in comments and spacing.
std::string attemptOf(const Step& step) {
    static const Regex kCommentOrSpace(R"((?m)(?<!\S)#[^'"\n]*$|\s+)");
    std::string text = step.code            ? kCommentOrSpace.replace(step.code->text(), "")
                       : step.calls.empty() ? step.reply
                                            : "";
    for (const RecordedCall& call : step.code ? std::vector<RecordedCall>() : step.calls)
        text += call.name + call.arguments;
    return text;
}

/// The value that `name` was last given before `end`, or null if that was not by a top-level assignment.
/// Nothing if the code leaves it alone.
std::optional<const syntax::Node*> lastValueOf(std::string_view name, const syntax::Tree& tree, uint32_t end) {
    std::optional<const syntax::Node*> value;
    for (const syntax::Node* node : tree.nodes()) {
        const auto* mention = node->tryAs<syntax::Name>();
        if (node->range.begin >= end || (nameBoundBy(*node) != name && !(mention && mention->name == name)))
            continue;
        const auto* assignment = node->parent->tryAs<syntax::Assign>();
        if (nameBoundBy(*node) == name)
            value = assignment && !assignment->parent->parent ? assignment->value : nullptr;
        else if (node->parent->is<syntax::Attribute>() || node->parent->is<syntax::Subscript>())
            value = nullptr;
    }
    return value;
}

/// Whether the code of the final step gives as its answer a literal, or a variable that holds one.
bool isAnswerTypedIn(const Run& run, int finalStep) {
    std::string name;
    for (int number = finalStep; number >= 1; --number) {
        const std::optional<MappedText>& code = run.steps[number - 1].code;
        const auto tree = code ? syntax::parseModule({"", code->text()}).tree : nullptr;
        if (!tree)
            continue;
        uint32_t end = UINT32_MAX;
        if (number == finalStep) {
            // Only a top-level `final_answer` counts: one under a condition was decided by the code.
            const syntax::Nodes<> body = tree->root().as<syntax::Module>().body;
            const auto givenBy = [](const syntax::Node* each) {
                return each->is<syntax::Expr>() ? answerGivenBy(*each->as<syntax::Expr>().value) : nullptr;
            };
            const auto statement = std::ranges::find_if(body, givenBy);
            const syntax::Node* answer = statement != body.end() ? givenBy(*statement) : nullptr;
            if (!answer || !answer->is<syntax::Name>())
                return answer && isLiteral(*answer);
            name = answer->as<syntax::Name>().name;
            end = answer->range.begin;
        }
        if (const std::optional<const syntax::Node*> value = lastValueOf(name, *tree, end))
            return *value && isLiteral(**value);
    }
    return false;
}

bool isUngrounded(const Run& run, const ReplayedRun& replayed, const std::string& answer) {
    const Step& last = run.steps.back();
    const bool isInWords = !last.code || !strings::contains(last.code->text(), "final_answer");
    // A model that ran nothing was not asked to ground anything, unless it had to answer through code.
    const bool ranSomething =
        std::ranges::any_of(run.steps, [](const Step& step) { return step.code || !step.calls.empty(); });
    // An answer such as "yes" is the model's own conclusion, so it need not appear in any result.
    const bool isVerdict =
        strings::isAmong(strings::lowerAscii(strings::trim(answer, " .\n")), "yes no true false none done ok");
    return ranSomething && !isVerdict && (isInWords || isAnswerTypedIn(run, last.number)) &&
           !findSource(run, replayed, last.number + (isInWords && last.code ? 1 : 0), answer);
}

void addRunIncidents(const Run& run, const ReplayedRun& replayed, Examination& found) {
    const int last = run.steps.back().number;
    if (found.grade == Grade::Wrong)
        found.incidents.push_back(general(FindingKind::WrongAnswer, last, "the answer is not the expected one",
                                          "trace it with `gatewalk why`"));
    if (found.grade == Grade::Unanswered)
        found.incidents.push_back(general(FindingKind::NoAnswer, last, "the run ended without an answer of its own"));
    if (found.answer && !ranOutOfSteps(run) && isUngrounded(run, replayed, *found.answer))
        found.incidents.push_back(general(FindingKind::Ungrounded, last,
                                          "the model typed in an answer that is in neither the task nor any result"));
}

} // namespace

std::span<const std::string_view> findingKindNames() {
    return kKindNames;
}

std::string_view kindName(FindingKind kind) {
    return kKindNames[static_cast<size_t>(kind)];
}

std::optional<FindingKind> findingKindNamed(std::string_view name) {
    const auto* found = std::ranges::find(kKindNames, name);
    return found != std::end(kKindNames) ? std::optional(static_cast<FindingKind>(found - kKindNames)) : std::nullopt;
}

Examination examine(const Run& run, const ReplayedRun& replayed) {
    // A rerun's answer stands in only where nothing was in doubt.
    const bool isRerunSound = std::ranges::all_of(replayed.steps, [](const ReplayedStep& step) {
        return step.isReproduced() || step.outcome == Outcome::Unrecorded || step.outcome == Outcome::NoCode;
    });
    Examination found{.answer = run.answer ? run.answer : isRerunSound ? replayed.answer : std::nullopt};
    // A sub-agent's run is not graded: only its caller's answer counts.
    found.grade = run.caller ? Grade::Unjudged : gradeOf(run, found.answer);
    if (!found.answer && !run.score && !run.steps.empty() && run.steps.back().isFinal)
        found.grade = Grade::Unjudged;

    std::map<std::string, size_t> attempts;
    std::vector<Incident> repeats;
    for (const ReplayedStep& step : replayed.steps) {
        if (std::optional<Incident> failure = failureOf(run, replayed, step)) {
            if (++attempts[attemptOf(run.steps[step.number - 1]) + failure->pattern] >= kLeastRepeats)
                repeats.push_back(general(FindingKind::Repeat, step.number,
                                          "the model made the same failing attempt three times or more"));
            ++found.failedSteps;
            found.incidents.push_back(std::move(*failure));
            continue;
        }
        if (std::optional<Incident> returned = returnedErrorOf(run, step))
            found.incidents.push_back(std::move(*returned));
        if (step.result)
            addHiddenIncidents(step, found.incidents);
    }
    std::ranges::move(repeats, std::back_inserter(found.incidents));
    if (!run.steps.empty() && replayed.steps.size() == run.steps.size())
        addRunIncidents(run, replayed, found);
    return found;
}

} // namespace gatewalk::findings
