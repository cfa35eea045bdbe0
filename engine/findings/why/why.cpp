#include "findings/why/why.h"

#include "base/strings.h"
#include "findings/grounding.h"
#include "findings/why/reading.h"
#include "findings/why/script.h"
#include "findings/why/values.h"
#include "replay/alignment.h"
#include "replay/comparison.h"
#include "syntax/queries.h"

#include <algorithm>
#include <fmt/core.h>

namespace gatewalk::findings {

using flow::Fact;
using interpreter::StepResult;
using syntax::Node;
using Kind = Contribution::Kind;

namespace {

/// The statement's own text: of a compound one, up to its block.
std::string headingOf(const syntax::Source& source, const Node& statement) {
    syntax::Range range = statement.range;
    syntax::forEachChild(statement, [&](const Node& child) {
        if (child.isStatement() || child.is<syntax::MatchCase>())
            range.end = std::min(range.end, child.range.begin);
    });
    std::string_view text = source.slice(range);
    if (range.end != statement.range.end) {
        // Comments may stand between the colon and the block.
        while (strings::trimStart(strings::lastPart(strings::trimEnd(text), "\n")).starts_with('#'))
            text = text.substr(0, strings::trimEnd(text).rfind('\n'));
    }
    return std::string(strings::trimEnd(text));
}

/// The literal that the statement assigns or gives as the answer, unless that is only an empty container.
const Node* typedLiteralOf(const Node& statement) {
    const Node* value = statement.is<syntax::Assign>()      ? statement.as<syntax::Assign>().value
                        : statement.is<syntax::AnnAssign>() ? statement.as<syntax::AnnAssign>().value
                        : statement.is<syntax::Expr>()      ? statement.as<syntax::Expr>().value
                                                            : nullptr;
    if (const auto* call = value ? value->tryAs<syntax::Call>() : nullptr)
        value = answerGivenBy(*call);
    bool hasContent = value && value->is<syntax::Constant>();
    if (value)
        syntax::forEachChild(*value, [&](const Node&) { hasContent = true; });
    return hasContent && isLiteral(*value) ? value : nullptr;
}

/// Whether the run ended with an answer in the model's own words, which no code gave.
bool hasAnswerInWords(const Run& run, const ReplayedRun& replayed, const WhyQuery& query) {
    return query.expression.empty() && query.step == 0 && run.answer && !replayed.answer && !run.steps.empty() &&
           (!run.steps.back().code || !strings::contains(run.steps.back().code->text(), "final_answer"));
}

void requireValue(const TracedRun& traced) {
    const StepResult& result = traced.result();
    const std::string& expression = traced.program().expression();
    if (traced.program().position() && result.error)
        throw std::invalid_argument(
            fmt::format("`{}` has no value at this moment: {}", expression, result.error->message));
    if (!expression.empty() && result.error) {
        const std::string hint =
            result.error->suggestions.empty() ? "" : fmt::format("; did you mean `{}`?", result.error->suggestions[0]);
        throw std::invalid_argument(fmt::format("`{}` has no value after step {}: {}: {}{}", expression,
                                                traced.program().expressionStep() - 1, result.error->type,
                                                strings::trimEnd(result.error->message, "."), hint));
    }
    if (!traced.subject().empty() || traced.program().position())
        return;
    throw std::invalid_argument(
        result.error ? fmt::format("step {} ended before it had a value: {}", result.step, result.error->message)
                     : "the code gave no final answer, no last value and no output; name an expression to explain");
}

std::string summaryOfTyped(const Contribution& typed) {
    return typed.from.empty() ? "The model typed it in, and it is in neither the task nor any earlier result."
                              : fmt::format("The model typed it in, and may have copied it from {}.", typed.from);
}

std::vector<std::string> caveatsOf(const WhyProgram& program, const std::function<bool(int)>& mattersStep) {
    std::vector<std::string> caveats;
    for (const ReplayedStep* step : program.steps()) {
        if (mattersStep(step->number) && !step->isReproduced() && step->outcome != Outcome::Unrecorded)
            caveats.push_back(
                fmt::format("step {} is `{}`: {}", step->number, outcomeName(step->outcome), step->reason));
    }
    return caveats;
}

bool isUnknownResult(const TracedRun& traced, const Fact& fact) {
    const std::vector<ReplayedStep>& steps = traced.program().replayed().steps;
    return fact.kind == Fact::Kind::Tool && fact.step < traced.program().expressionStep() &&
           fact.detail < steps[fact.step - 1].provenance.size() &&
           steps[fact.step - 1].provenance[fact.detail] == Provenance::Unknown;
}

/// Why the rerun cannot have made the value as the recorded run did, or nothing if it can. Always nothing for a
/// question from the debugger, which is about the rerun itself.
std::optional<std::string> missingInputOf(const TracedRun& traced, const CodeReading& reading) {
    const std::vector<ReplayedStep>& steps = traced.program().replayed().steps;
    if (traced.program().position())
        return std::nullopt;
    std::vector<bool> reached;
    for (const flow::FactId id : traced.graph().slice(traced.subject(), false, reached)) {
        if (const Fact& fact = traced.graph()[id]; isUnknownResult(traced, fact))
            return fmt::format("the recording does not show the result of `{}`",
                               excerpt(steps[fact.step - 1].result->journal.tools[fact.detail].call));
    }
    const auto lost = std::ranges::find_if(reading.statements(), &ReadStatement::wasNotRerun);
    return lost != reading.statements().end() ? std::optional(steps[lost->step - 1].reason) : std::nullopt;
}

class Explainer {
public:
    Explainer(const Run& run, const TracedRun& traced)
        : m_run(run), m_replayed(traced.program().replayed()), m_traced(traced) {}

    Explanation run() {
        std::vector<bool> reached;
        std::vector<flow::FactId> facts = m_traced.graph().slice(m_traced.subject(), false, reached);
        std::ranges::sort(facts);
        for (const flow::FactId id : facts)
            add(id);
        const std::vector<std::string> values = fetchValues(m_traced.program(), m_wanted);
        for (const auto& [statement, place] : m_places)
            m_explanation.contributions[place.contribution].value = values[place.wanted];
        describeSubject();
        noteCaveats();
        return std::move(m_explanation);
    }

    /// The statements of a reading, with their values up to the first that the missing input may have touched.
    Explanation read(const CodeReading& reading, const std::string& missingInput) {
        std::map<StatementId, const Fact*> lastFacts;
        for (flow::FactId id = 1; id <= m_traced.graph().size(); ++id) {
            const Fact& fact = m_traced.graph()[id];
            if (const Node* statement = m_traced.statementOf(fact)) {
                const Fact*& last = lastFacts[{fact.place.script->step, statement->id}];
                const bool saysLess = last && last->kind == Fact::Kind::Tool && fact.kind != Fact::Kind::Tool;
                last = saysLess || (last && isUnknownResult(m_traced, *last)) ? last : &fact;
            }
        }
        std::vector<Contribution>& all = m_explanation.contributions;
        bool isKnown = true;
        for (const ReadStatement& each : reading.statements()) {
            Contribution& contribution = all.emplace_back(contributionOf(each.step, each.tree->source(), *each.node));
            const Fact* fact = lastFacts[{each.step, each.node->id}];
            contribution.position = {each.step, fact ? fact->operation : debug::Position::kEnd};
            if (each.toolCall) {
                contribution.kind = Kind::Tool;
                contribution.note =
                    excerpt(each.tree->source().slice(each.toolCall->range)) + ", whose result is unknown";
            }
            if (fact && fact->step == each.step)
                noteKind(*fact, contribution);
            // Values are shown only for top-level statements. One in a block may have run again, after a later line
            // read the missing input.
            isKnown = isKnown && fact && !each.wasNotRerun && !isUnknownResult(m_traced, *fact) &&
                      !each.node->parent->parent && (!each.toolCall || fact->kind == Fact::Kind::Tool);
            if (isKnown)
                m_wanted.push_back({{each.step, each.node->id}, fact->step, fact->operation});
        }
        const std::vector<std::string> values = fetchValues(m_traced.program(), m_wanted);
        for (size_t i = 0; i < values.size(); ++i)
            all[i].value = strings::contains(values[i], kPlaceholderStart) ? "" : values[i];
        describeRecordedSubject(reading.isAboutAnswer());
        m_explanation.summary =
            fmt::format("It cannot be made again: {}. By the names in the code, {} may have made it.", missingInput,
                        all.size() == 1 ? "this statement" : fmt::format("these {} statements", all.size()));
        return std::move(m_explanation);
    }

    std::optional<Contribution> latest() {
        // Facts are numbered in order, so the highest is the last binding or change.
        if (!m_traced.subject().empty())
            add(std::ranges::max(m_traced.subject()));
        const std::vector<Contribution>& all = m_explanation.contributions;
        return all.empty() || all[0].step == 0 ? std::nullopt : std::optional(all[0]);
    }

private:
    struct Indices {
        size_t contribution;
        size_t wanted;
        size_t calls = 0;
    };

    void add(flow::FactId id) {
        const Fact& fact = m_traced.graph()[id];
        std::vector<Contribution>& all = m_explanation.contributions;
        if (const auto given = m_traced.given().find(id); given != m_traced.given().end())
            return all.push_back(
                {0, 0, Kind::Input, given->second.name, excerpt(given->second.literal, 120), "the host gave it"});
        const Node* statement = m_traced.statementOf(fact);
        if (!statement || statement->is<syntax::Pass>())
            return;
        const StatementId statementId{fact.place.script->step, statement->id};
        const auto [place, isNew] = m_places.try_emplace(statementId, Indices{all.size(), m_wanted.size()});
        if (isNew) {
            all.push_back(contributionOf(statementId.step, m_traced.treeOf(statementId.step)->source(), *statement));
            m_wanted.push_back({statementId});
        }
        m_wanted[place->second.wanted].step = fact.step;
        m_wanted[place->second.wanted].operation = fact.operation;
        all[place->second.contribution].position = {fact.step, fact.operation};
        noteKind(fact, all[place->second.contribution]);
        if (fact.kind == Fact::Kind::Tool && all[place->second.contribution].kind == Kind::Tool &&
            ++place->second.calls > 1)
            all[place->second.contribution].note +=
                fmt::format(", and {} before it", strings::counted(place->second.calls - 1, "call"));
    }

    Contribution contributionOf(int step, const syntax::Source& source, const Node& statement) const {
        Contribution contribution{step, source.lineOf(statement.range.begin), Kind::Code, headingOf(source, statement)};
        const Node* literal = typedLiteralOf(statement);
        if (!literal)
            return contribution;
        contribution.kind = Kind::Model;
        const std::string_view* text = syntax::stringValue(literal);
        const std::string_view typed = text ? *text : source.slice(literal->range);
        // A literal such as the 0 in `count = 0` is in almost any text, so no source is looked for.
        const bool isCommonplace = !statement.is<syntax::Expr>() && strings::isAmong(typed, "0 1 0.0 True False None");
        if (const auto found = isCommonplace ? std::nullopt : findSource(m_run, m_replayed, step, typed)) {
            contribution.from = found->name();
            contribution.sourceStep = found->step;
            contribution.note = found->excerpt;
        }
        return contribution;
    }

    void noteKind(const Fact& fact, Contribution& contribution) const {
        const ReplayedStep* step =
            fact.step < m_traced.program().expressionStep() ? &m_replayed.steps[fact.step - 1] : nullptr;
        if (fact.kind == Fact::Kind::Quirk && step) {
            const auto isHere = [&](const interpreter::LocatedQuirk& quirk) {
                return quirk.location.range.begin == fact.place.node->range.begin;
            };
            const auto quirk = std::ranges::find_if(step->result->quirks, isHere);
            contribution.kind = Kind::Quirk;
            contribution.note = quirk != step->result->quirks.end() ? quirk->message
                                : step->result->quirks.empty()      ? ""
                                                                    : step->result->quirks[0].message;
        } else if (contribution.kind == Kind::Quirk) {
            return;
        } else if (fact.kind == Fact::Kind::Tool && step && fact.detail < step->provenance.size()) {
            contribution.kind = Kind::Tool;
            contribution.note =
                fmt::format("{}, whose result is {}", excerpt(step->result->journal.tools[fact.detail].call),
                            provenanceName(step->provenance[fact.detail]));
        } else if (fact.kind == Fact::Kind::Input) {
            contribution.kind = Kind::Input;
            contribution.note = fact.is(Fact::Input::Clock)     ? "the clock"
                                : fact.is(Fact::Input::Entropy) ? "unseeded randomness"
                                                                : "a file that the code did not write";
        }
    }

    void describeRecordedSubject(bool isAnswer) {
        const std::string& expression = m_traced.program().expression();
        const ReplayedStep& last = *m_traced.program().steps().back();
        m_explanation.subject = !expression.empty() ? fmt::format("`{}`", expression)
                                : isAnswer          ? "the final answer"
                                                    : fmt::format("the result of step {}", last.number);
        m_explanation.value = isAnswer && m_run.answer ? *m_run.answer
                              : expression.empty()     ? std::string(strings::trim(last.recorded))
                                                       : "";
        if (m_explanation.value.empty())
            m_explanation.value = "not known";
    }

    void describeSubject() {
        const StepResult& result = m_traced.result();
        const std::string& expression = m_traced.program().expression();
        m_explanation.subject = !expression.empty()                                 ? fmt::format("`{}`", expression)
                                : result.status == interpreter::Status::FinalAnswer ? "the final answer"
                                : m_traced.isAboutOutput() ? fmt::format("the output of step {}", result.step)
                                : result.error             ? fmt::format("the error of step {}", result.step)
                                                           : fmt::format("the last value of step {}", result.step);
        m_explanation.value = result.error ? fmt::format("{}: {}", result.error->type, result.error->message)
                              : m_traced.isAboutOutput() ? std::string(strings::trim(result.output))
                                                         : result.valueRepr.value_or(*result.value);
        // A literal that is only handed on under other names is still typed in.
        const std::vector<Contribution>& all = m_explanation.contributions;
        static const Regex kHandingOn(R"(\w+\s*=\s*\w+|final_answer\(\s*(?:answer\s*=\s*)?\w+\s*\))",
                                      {.isWhole = true});
        const auto isHandedOn = [](const Contribution& each) {
            return each.kind == Kind::Code && kHandingOn.search(each.code) == Regex::Result::Found;
        };
        const bool isTyped = !all.empty() && all[0].kind == Kind::Model && !result.error &&
                             std::all_of(all.begin() + 1, all.end(), isHandedOn) &&
                             (expression.empty() || strings::leadingWord(expression) == expression);
        m_explanation.summary =
            isTyped ? summaryOfTyped(all[0])
                    : fmt::format("It was computed by {} statement{}.", all.size(), all.size() == 1 ? "" : "s");
    }

    void noteCaveats() {
        std::set<int> steps;
        for (const Contribution& contribution : m_explanation.contributions)
            steps.insert(contribution.step);
        m_explanation.caveats = caveatsOf(m_traced.program(), [&](int step) { return steps.contains(step); });
    }

    const Run& m_run;
    const ReplayedRun& m_replayed;
    const TracedRun& m_traced;
    Explanation m_explanation;
    std::map<StatementId, Indices> m_places;
    std::vector<WantedValue> m_wanted;
};

} // namespace

std::string_view kindName(Kind kind) {
    constexpr std::string_view kNames[] = {"code", "tool", "input", "quirk", "model"};
    return kNames[static_cast<size_t>(kind)];
}

Explanation explain(const Run& run, const ReplayedRun& replayed, const WhyQuery& query) {
    if (hasAnswerInWords(run, replayed, query)) {
        const int last = run.steps.back().number;
        Contribution typed{last, 0, Kind::Model, "", excerpt(*run.answer, 120)};
        if (const auto source = findSource(run, replayed, last + (run.steps.back().code ? 1 : 0), *run.answer)) {
            typed.from = source->name();
            typed.sourceStep = source->step;
            typed.note = source->excerpt;
        }
        return {"the final answer", *run.answer, summaryOfTyped(typed), {typed}};
    }
    const WhyProgram program(replayed, query);
    const TracedRun traced(program);
    const CodeReading reading(program);
    if (const std::optional<std::string> missing = missingInputOf(traced, reading))
        return Explainer(run, traced).read(reading, *missing);
    requireValue(traced);
    return Explainer(run, traced).run();
}

std::optional<Contribution> whereSet(const Run& run, const ReplayedRun& replayed, const WhyQuery& query) {
    const WhyProgram program(replayed, query);
    const TracedRun traced(program);
    return Explainer(run, traced).latest();
}

Reproduction reproduce(const Run& run, const ReplayedRun& replayed, const WhyQuery& query) {
    if (hasAnswerInWords(run, replayed, query))
        throw std::invalid_argument(
            "the model gave its answer in words, so no code makes it; name an expression, or a step with --step");
    const WhyProgram program(replayed, query);
    const TracedRun traced(program);
    if (const std::optional<std::string> missing = missingInputOf(traced, CodeReading(program)))
        throw std::invalid_argument("no script can make the value again: " + *missing);
    requireValue(traced);
    Reproduction reproduction = writeScript(traced);
    std::ranges::move(caveatsOf(program, [](int) { return true; }), std::back_inserter(reproduction.caveats));
    return reproduction;
}

} // namespace gatewalk::findings
