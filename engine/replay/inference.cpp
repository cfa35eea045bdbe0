#include "replay/inference.h"

#include "base/strings.h"
#include "formats/errors.h"

#include <algorithm>
#include <fmt/core.h>

namespace gatewalk::replay {

using interpreter::StepResult;
using interpreter::ToolResult;
using namespace strings;

namespace {

constexpr int kMostAttempts = 400;
/// An attempt that asks the libraries something new has to rebuild their worker, so it counts as this many.
constexpr int kAttemptsPerRebuild = 100;
constexpr uint64_t kMostOperations = 200'000'000;
constexpr size_t kMostAlignments = 3;
/// How many of a step's calls are tried as the one that raised, or as those that gave JSON.
constexpr size_t kMostSuspects = 8;
/// Stripping, slicing, changing case or replacing a character all damage a text that is wrapped in this.
constexpr std::string_view kProbe = " \n⟪aZ09 !\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~\t⟫\n ";

using Candidates = std::vector<InferredResult>;

ToolResult returning(std::string literal) {
    return {.text = std::move(literal), .isInferred = true};
}

ToolResult raising(std::string_view type, std::string_view message) {
    return {ToolResult::Kind::Raised, std::string(message), std::string(type), true};
}

std::string withoutDigits(std::string_view text) {
    std::string rest = withoutSpace(text);
    std::erase_if(rest, isDigit);
    return rest;
}

class Search {
public:
    explicit Search(const InferenceTask& task)
        : m_task(task), m_comparison(task.comparison), m_facts(task.facts), m_recorded(m_comparison.recordedText()) {}

    std::optional<InferredResults> run(const StepResult& first) {
        m_lastTalk = first.journal.host;
        m_failsWithPlaceholders = first.failed();
        if (fitError(first))
            return m_chosen;
        const auto fitAtOnce = [&] { return fitAll(first) || fitBeforeException(first); };
        // If the code catches tools' exceptions, `extend` goes first, as it tries those. A handler's own words around a
        // message are better evidence than a result that happens to contain them.
        if (m_facts.catchesTools ? extend(first) || fitAtOnce() : fitAtOnce() || extend(first))
            doubtAmbiguous();
        else if (!fitDecoded(first) && !fitEncoded(first) && !fitPrinting(first) && !fitApartFromDigits(first))
            return std::nullopt;
        return m_chosen;
    }

private:
    StepResult attempt() {
        StepResult result = m_task.attempt(m_chosen);
        const bool mayHaveRebuilt =
            !result.journal.host.empty() && std::exchange(m_lastTalk, result.journal.host) != result.journal.host;
        m_attempts += mayHaveRebuilt ? kAttemptsPerRebuild : 1;
        m_operations += result.operations;
        return result;
    }

    bool isExhausted() const { return m_attempts >= kMostAttempts || m_operations >= kMostOperations; }
    CallId idOf(size_t index) const { return {m_task.step, index}; }

    /// The calls that got a placeholder, in order.
    std::vector<size_t> openCalls(const StepResult& result) const {
        std::vector<size_t> calls;
        for (size_t i = 0; i < result.journal.tools.size(); ++i) {
            if (result.journal.tools[i].result == placeholderResult(idOf(i)))
                calls.push_back(i);
        }
        return calls;
    }

    std::vector<Alignment> alignments(const StepResult& result) const {
        const std::string shown = m_comparison.textOf(result);
        std::vector<Alignment> found = align(m_recorded, shown, Slack::None, m_task.run.wrapped, kMostAlignments);
        return !found.empty() ? found : align(m_recorded, shown, Slack::Space, m_task.run.wrapped, kMostAlignments);
    }

    /// Takes each result in its likeliest reading, or in its least likely. False if the step has none of its own there.
    bool choose(const Alignment& alignment, const StepResult& result, bool prefersLikeliest) {
        for (const auto& [call, sighting] : alignment) {
            if (call.step != m_task.step || call.index >= result.journal.tools.size())
                return false;
            const Candidates readings = m_task.reader.readings(result.journal.tools[call.index].tool, sighting);
            m_chosen[call.index] = prefersLikeliest ? readings.front() : readings.back();
            m_shownAsText[call.index] = sighting.isLiteral ? std::nullopt : std::optional(sighting.text);
        }
        return true;
    }

    bool fitAll(const StepResult& first) {
        if (m_comparison.judge(first).agrees)
            return true;
        const InferredResults given = m_chosen;
        for (const Alignment& alignment : alignments(first)) {
            for (const bool prefersLikeliest : {true, false}) {
                if (choose(alignment, first, prefersLikeliest) && m_comparison.judge(attempt()).agrees)
                    return true;
                if (std::ranges::none_of(m_chosen, [](const auto& each) { return each.second.hasOtherReading; }))
                    break;
            }
            m_chosen = given;
        }
        return false;
    }

    /// Lets one call raise the recorded exception, and fits the results of all before it at once.
    bool fitBeforeException(const StepResult& first) {
        const std::string error = m_comparison.recorded().error.value_or("");
        const std::string_view failed = failedCodeIn(error);
        size_t tries = 0;
        for (const size_t index : openCalls(first)) {
            if (!failed.empty() && !contains(failed, first.journal.tools[index].tool))
                continue;
            for (const InferredResult& exception : ++tries <= kMostSuspects ? recordedException() : Candidates()) {
                m_chosen = {{index, exception}};
                if (!fitAll(attempt()))
                    continue;
                // With other results, the code might have made other calls.
                for (auto& [call, chosen] : m_chosen)
                    chosen.provenance =
                        m_facts.branches && m_chosen.size() > 1 ? Provenance::Guessed : chosen.provenance;
                return true;
            }
        }
        m_chosen.clear();
        return false;
    }

    /// Results that the code decodes as JSON before it shows them.
    bool fitDecoded(const StepResult& first) {
        StepResult result = first;
        while (result.error && result.error->type.ends_with("JSONDecodeError") && !openCalls(result).empty() &&
               m_chosen.size() < kMostSuspects) {
            const size_t index = openCalls(result).back();
            m_chosen[index] = {returning(stringLiteral(stringLiteral(placeholderFor(idOf(index)))))};
            result = attempt();
        }
        const InferredResults decoded = std::exchange(m_chosen, {});
        for (const Alignment& alignment : decoded.empty() ? std::vector<Alignment>() : alignments(result)) {
            m_chosen = decoded;
            if (!choose(alignment, result, true))
                continue;
            for (const auto& [call, sighting] : alignment) {
                const std::optional<Sighting> literal = asLiteral(sighting.text, m_task.run.wrapped);
                const std::string json = literal ? parseData({literal->text, 0}, 0, Notation::Python).data.toJson()
                                                 : stringLiteral(sighting.text);
                if (decoded.contains(call.index))
                    m_chosen[call.index].result = returning(stringLiteral(json));
                m_chosen[call.index].provenance = Provenance::Guessed;
            }
            if (m_comparison.judge(attempt()).agrees)
                return true;
        }
        m_chosen.clear();
        return false;
    }

    /// Results that the code shows through `json.dumps`.
    bool fitEncoded(const StepResult& first) {
        static const Regex kEncoded(R"re("(?:‹|\\u2039)unknown(?:·|\\u00b7)(\d+)(?:·|\\u00b7)(\d+)(?:›|\\u203a)")re");
        const std::string shown = m_comparison.textOf(first);
        const std::string plain = kEncoded.replace(shown, std::string(kPlaceholderStart) + "$1·$2›");
        for (const Alignment& alignment :
             plain != shown ? align(m_recorded, plain, Slack::Space, m_task.run.wrapped, kMostAlignments)
                            : std::vector<Alignment>()) {
            if (!choose(alignment, first, true))
                break;
            for (const auto& [call, sighting] : alignment) {
                if (const ParsedData json = parseData({sighting.text, 0}, 0, Notation::Json);
                    json.failure.empty() && !contains(shown, placeholderFor(call) + "\n"))
                    m_chosen[call.index] = {returning(json.data.toPython())};
                m_chosen[call.index].provenance = Provenance::Guessed;
            }
            if (m_comparison.judge(attempt()).agrees)
                return true;
        }
        m_chosen.clear();
        return false;
    }

    /// The code's own error may quote a result, as that of `float(price())` does.
    bool fitError(const StepResult& first) {
        const std::optional<std::string>& recorded = m_comparison.recorded().error;
        if (!recorded || !first.error || !contains(first.error->message, kPlaceholderStart))
            return false;
        const std::string message = exceptionIn(*recorded).message;
        for (const Alignment& alignment : align(message, exceptionIn(*m_comparison.observationOf(first).error).message,
                                                Slack::Space, m_task.run.wrapped, 1)) {
            if (!choose(alignment, first, true))
                continue;
            for (auto& [index, chosen] : m_chosen)
                chosen.provenance = Provenance::Guessed;
            if (extend(attempt()))
                return true;
        }
        m_chosen.clear();
        return false;
    }

    /// Tools that print, and then return nothing or something that the code shows.
    bool fitPrinting(const StepResult& first) {
        const std::vector<size_t> open = openCalls(first);
        for (const bool returnsNothing : {true, false}) {
            if (!m_task.run.executor.toolsPrint)
                break;
            // What a tool prints gets a placeholder of step 0, which no result's placeholder has.
            for (const size_t index : open) {
                ToolResult result = returnsNothing ? returning("None") : placeholderResult(idOf(index));
                result.printed = placeholderFor({0, index});
                m_chosen[index] = {result, returnsNothing ? Provenance::Guessed : Provenance::Unknown};
            }
            const StepResult printing = attempt();
            for (const Alignment& alignment : alignments(printing)) {
                for (const auto& [call, sighting] : alignment) {
                    InferredResult& chosen = m_chosen[call.index];
                    if (call.step == 0)
                        chosen.result.printed = sighting.text;
                    else if (call.step == m_task.step)
                        chosen.result.text = m_task.reader.readings("", sighting).front().result.text;
                    chosen.provenance = call.step == 0 ? chosen.provenance : Provenance::Guessed;
                }
                if (m_comparison.judge(attempt()).agrees)
                    return true;
            }
            m_chosen.clear();
        }
        return false;
    }

    /// Fits the results while ignoring digits, for a step that also prints a number that it cannot reproduce, such as a
    /// time. The step still differs, and its verdict is then about that number.
    bool fitApartFromDigits(const StepResult& first) {
        for (const Alignment& alignment :
             align(m_recorded, m_comparison.textOf(first), Slack::SpaceAndDigits, m_task.run.wrapped, 1)) {
            if (!choose(alignment, first, true) ||
                withoutDigits(m_comparison.textOf(attempt())) != withoutDigits(m_recorded))
                continue;
            for (auto& [index, chosen] : m_chosen)
                chosen.provenance = Provenance::Guessed;
            return true;
        }
        return false;
    }

    /// Chooses results for the remaining calls one by one, given the step run with those chosen so far.
    bool extend(const StepResult& result) {
        if (m_comparison.judge(result).agrees)
            return true;
        const std::vector<size_t> open = openCalls(result);
        if (open.empty())
            return false;
        // Results need not be shown in the order of their calls.
        const std::string shown = m_comparison.textOf(result);
        const std::vector<Alignment> sighted = alignFirst(m_recorded, shown, m_task.run.wrapped, m_facts.branches);
        const size_t next = sighted.empty() ? open.front() : sighted.front().begin()->first.index;
        if (m_facts.catchesTools && tryEach(next, caughtExceptions(next, true)))
            return true;
        for (const Alignment& alignment : sighted) {
            const auto& [call, sighting] = *alignment.begin();
            if (call.step != m_task.step || std::ranges::count(open, call.index) == 0)
                break;
            m_shownAsText[next] = sighting.isLiteral ? std::nullopt : std::optional(sighting.text);
            if (tryEach(next, m_task.reader.readings(result.journal.tools[next].tool, sighting)))
                return true;
        }
        m_shownAsText.erase(next);
        for (const size_t index : open) {
            if (tryEach(index, recordedException()))
                return true;
        }
        return m_facts.catchesTools && tryEach(next, caughtExceptions(next, false));
    }

    bool tryEach(size_t index, Candidates candidates) {
        for (InferredResult& candidate : candidates) {
            if (isExhausted())
                break;
            m_chosen[index] = std::move(candidate);
            if (extend(attempt()))
                return true;
        }
        m_chosen.erase(index);
        return false;
    }

    Candidates recordedException() const {
        const auto& error = m_comparison.recorded().error;
        const auto [type, message] = exceptionIn(error ? std::string_view(*error) : "");
        // The executor's own errors are not a tool's, and those of ordinary mistakes could as well be the code's.
        const bool isMistake =
            type.empty() || isAmong(type, "TypeError NameError IndexError KeyError AttributeError ZeroDivisionError");
        // Only smolagents' errors say which statement failed.
        const bool mayBeCodes =
            !m_facts.callsToolsAlone || (m_failsWithPlaceholders && !m_task.run.executor.isVerbatim);
        if (!error || type == "InterpreterError" || (isMistake && mayBeCodes))
            return {};
        return {{raising(type.empty() ? "Exception" : type, message),
                 m_facts.callsToolsAlone ? Provenance::Inferred : Provenance::Guessed}};
    }

    /// Exceptions that a handler printed, with or without words of its own before the message.
    Candidates caughtExceptions(size_t index, bool amidOwnWords) {
        if (isExhausted())
            return {};
        const std::string placeholder = placeholderFor(idOf(index));
        m_chosen[index] = {raising("Exception", placeholder)};
        const std::string shown = m_comparison.textOf(attempt());
        const std::string_view head = before(shown, placeholder);
        const bool isShown = head.size() < shown.size();
        if (amidOwnWords != (isShown && !head.empty() && !head.ends_with('\n')))
            return {};
        if (!isShown)
            return {{raising("Exception", kUnshownMessage), Provenance::Guessed}};
        Candidates found;
        for (const Alignment& alignment : alignFirst(m_recorded, shown, m_task.run.wrapped, true)) {
            if (const auto message = alignment.find(idOf(index));
                message != alignment.end() && !message->second.isLiteral)
                found.push_back({raising("Exception", message->second.text), Provenance::Guessed});
        }
        return found;
    }

    /// Marks as guesses the results that the code altered before showing them, or whose extent is open.
    void doubtAmbiguous() {
        std::map<size_t, std::string> texts;
        for (auto& [index, chosen] : m_chosen) {
            const std::optional<std::string>& text = m_shownAsText[index];
            if (!text || chosen.result.kind != ToolResult::Kind::Returned)
                continue;
            // Where results steer the code, others might have taken another course to the same text.
            if (m_facts.catchesTools || (m_facts.branches && (m_chosen.size() > 1 || contains(*text, "\n"))))
                chosen.provenance = Provenance::Guessed;
            texts[index] = *text;
        }
        const auto isSure = [&](const auto& text) { return m_chosen[text.first].provenance == Provenance::Inferred; };
        if (std::ranges::none_of(texts, isSure))
            return;
        InferredResults probing = m_chosen;
        const auto probeOf = [&](size_t index) {
            return fmt::format("{0}{1}{2}{1}{0}", kProbe, placeholderFor(idOf(index)), texts[index]);
        };
        for (const auto& [index, text] : texts)
            probing[index].result = returning(stringLiteral(probeOf(index)));
        const std::string shown = m_comparison.textOf(m_task.attempt(probing));

        // `pieces` are the texts between the results. Each result is cut out at its first intact probe.
        std::vector<std::string> pieces(1);
        std::vector<size_t> gaps;
        std::set<size_t> intact;
        const std::string opening = fmt::format("{}{}{}·", kProbe, kPlaceholderStart, m_task.step);
        std::string_view rest = shown;
        for (size_t at; (at = rest.find(opening)) != kNowhere;) {
            const size_t index =
                std::strtoul(std::string(leadingWord(rest.substr(at + opening.size(), 12))).c_str(), nullptr, 10);
            const bool isIntact = texts.contains(index) && rest.substr(at).starts_with(probeOf(index));
            pieces.back() += rest.substr(0, at + (isIntact ? 0 : opening.size()));
            rest.remove_prefix(at + (isIntact ? probeOf(index).size() : opening.size()));
            if (isIntact && intact.insert(index).second) {
                gaps.push_back(index);
                pieces.emplace_back();
            } else if (isIntact) {
                pieces.back() += texts[index];
            }
        }
        pieces.back() += rest;
        const std::vector<bool> fixed = fixedGaps(m_recorded, pieces);
        for (size_t gap = 0; gap < gaps.size(); ++gap) {
            if (fixed[gap])
                texts.erase(gaps[gap]);
        }
        for (const auto& [index, text] : texts)
            m_chosen[index].provenance = Provenance::Guessed;
    }

    const InferenceTask& m_task;
    const Comparison& m_comparison;
    const CodeFacts& m_facts;
    const std::string m_recorded;
    InferredResults m_chosen;
    /// The text of each chosen result that is shown by `str`, so that its extent and completeness have to be checked.
    std::map<size_t, std::optional<std::string>> m_shownAsText;
    host::Tape m_lastTalk;
    bool m_failsWithPlaceholders = false;
    int m_attempts = 0;
    uint64_t m_operations = 0;
};

} // namespace

std::vector<InferredResult> ResultReader::readings(const std::string& tool, const Sighting& sighting) const {
    const std::string& text = sighting.text;
    if (sighting.isLiteral)
        return {{returning(text), m_run.wrapped ? Provenance::Guessed : Provenance::Inferred}};
    const auto definition = std::ranges::find(m_run.tools, tool, &ToolDefinition::name);
    const std::string type = definition != m_run.tools.end() ? definition->resultType : "";
    const bool isString = type == "string" || type == "str";
    const bool isTyped = !type.empty() && type != "any" && type != "Any";
    const std::optional<Sighting> literal = asLiteral(text, m_run.wrapped);
    const Data value = literal ? parseData({literal->text, 0}, 0, Notation::Python).data : Data();
    if (literal && !value.isString() && !value.has(Data::kClassKey) && !text.starts_with('<')) {
        // Both readings are offered, as nothing makes a tool keep to the type that it declares.
        const Provenance asValue = isTyped && !isString && !m_run.wrapped ? Provenance::Inferred : Provenance::Guessed;
        std::vector<InferredResult> both{{returning(literal->text), asValue, true},
                                         {returning(stringLiteral(text)), Provenance::Guessed, true}};
        if (isString != m_misdeclared.contains(tool))
            std::ranges::reverse(both);
        return both;
    }
    const auto isIn = [&](const Regex& mark) { return mark.search(text) == Regex::Result::Found; };
    const bool isSure =
        (isString || (!isTyped && !text.starts_with('<'))) && !m_run.wrapped && std::ranges::none_of(m_cutMarks, isIn);
    return {{returning(stringLiteral(text)), isSure ? Provenance::Inferred : Provenance::Guessed}};
}

ToolResult placeholderResult(CallId call) {
    return returning(stringLiteral(placeholderFor(call)));
}

std::optional<InferredResults> inferResults(const InferenceTask& task, const StepResult& first) {
    return Search(task).run(first);
}

} // namespace gatewalk::replay
