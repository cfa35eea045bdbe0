#include "replay/comparison.h"

#include "base/strings.h"
#include "base/utf8.h"
#include "formats/errors.h"
#include "formats/results/terminal.h"

#include <algorithm>
#include <fmt/core.h>
#include <map>
#include <utility>

namespace gatewalk::replay {

using namespace strings;
using interpreter::StepResult;

namespace {

/// A shorter message could well be the start of another error's.
constexpr size_t kLeastLibraryMessage = 20;

std::string firstDifference(std::string_view part, std::string_view recorded, std::string_view replayed) {
    const auto was = lines(recorded);
    const auto now = lines(replayed);
    const auto [old, fresh] = std::mismatch(was.begin(), was.end(), now.begin(), now.end());
    if (old == was.end() && fresh == now.end())
        return fmt::format("the {} differs in its line breaks", part);
    std::string_view left = old != was.end() ? *old : "";
    std::string_view right = fresh != now.end() ? *fresh : "";
    // In a long line, the start that both share says nothing.
    size_t shared = std::mismatch(left.begin(), left.end(), right.begin(), right.end()).first - left.begin();
    shared = shared > 50 ? left.rfind(' ', shared - 20) + 1 : 0;
    const auto shown = [&](std::string_view line, bool exists) {
        return exists ? fmt::format("`{}{}`", shared > 0 ? "…" : "", excerpt(line.substr(shared))) : "nothing";
    };
    const std::string where =
        was.size() > 1 || now.size() > 1 ? fmt::format("line {} of the", old - was.begin() + 1) : "the";
    return fmt::format("{} {} is {}, where the recording has {}", where, part, shown(right, fresh != now.end()),
                       shown(left, old != was.end()));
}

std::string summary(std::string_view error) {
    const auto [type, message] = exceptionIn(error);
    const std::string_view brief = before(message, " Authorized imports are");
    return excerpt(type.empty() || type == "InterpreterError" ? std::string(brief) : fmt::format("{}: {}", type, brief),
                   110);
}

/// Spans may overlap, and come in any order.
std::string withGaps(std::string_view text, std::vector<ByteRange> gaps) {
    std::ranges::sort(gaps, {}, &ByteRange::begin);
    std::string result;
    size_t done = 0;
    for (const ByteRange gap : gaps) {
        if (gap.begin > done)
            result += text.substr(done, gap.begin - done);
        result += kAnyText;
        done = std::max(done, std::min(gap.end, text.size()));
    }
    return result.append(text.substr(done));
}

Names bannersOf(const Run& run) {
    constexpr size_t kLongestBanner = 8;
    constexpr size_t kShortestLine = 20;
    std::map<std::string_view, const Step*> firstSeen;
    Names banners;
    for (const Step& step : run.steps) {
        std::string_view rest = step.code && step.observation.output ? trim(*step.observation.output) : "";
        for (size_t count = 0; count < kLongestBanner && contains(rest, "\n"); ++count, rest = *after(rest, "\n")) {
            const std::string_view line = before(rest, "\n");
            if (line.size() < kShortestLine || contains(step.code->text(), line.substr(0, kShortestLine / 2)))
                break;
            if (firstSeen.try_emplace(line, &step).first->second->code->text() != step.code->text())
                banners.emplace(line);
        }
    }
    return banners;
}

std::string spell(const RecordedException& exception) {
    return exception.message.empty() ? exception.type : fmt::format("{}: {}", exception.type, exception.message);
}

} // namespace

std::string excerpt(std::string_view text, size_t length) {
    const std::string_view kept = text.substr(0, utf8::offsetOf(text, length));
    return replaceAll(kept, "\n", " ") + (kept.size() < text.size() ? "…" : "");
}

std::string layOut(const Observation& observation) {
    std::string text = observation.output.value_or("");
    const auto add = [&](std::string_view label, const std::optional<std::string>& part) {
        if (part)
            text += fmt::format("{}{}: {}\n", text.empty() || text.ends_with('\n') ? "" : "\n", label, *part);
    };
    add("Last value", observation.value);
    add("Error", observation.error);
    return text;
}

void Leeway::add(const Leeway& more) {
    output.insert(output.end(), more.output.begin(), more.output.end());
    value.insert(value.end(), more.value.begin(), more.value.end());
    mayFail |= more.mayFail;
    mayGoOn |= more.mayGoOn;
}

ComparisonRules::ComparisonRules(const Run& run) : run(run) {
    // The patterns are cached, as compiling them takes longer than replaying a short run.
    static thread_local std::map<std::string, Regex> compiled;
    for (const std::string& mark : run.executor.cutMarks)
        cutMarks.push_back(compiled.try_emplace(mark, mark).first->second);
    static const Regex kAfterNone(R"(\ANone(\s*\n\s*[^\w\n]*\p{L}+(?: \p{L}+)?))");
    for (const Step& step : run.steps) {
        if (const auto& value = step.observation.value; value && value->starts_with("None") && !run.wrapped) {
            if (const auto found = kAfterNone.groups(*value); !found.empty())
                hostTextStarts.emplace(found[1]);
        }
    }
    if (!run.executor.isVerbatim)
        banners = bannersOf(run);
}

Comparison::Comparison(const ComparisonRules& rules, const Observation& recorded, bool endsInExpression)
    : m_rules(rules), m_executor(rules.run.executor), m_recorded(recorded), m_endsInExpression(endsInExpression) {
    std::optional<std::string>& last = m_recorded.value ? m_recorded.value : m_recorded.output;
    for (const std::string& start : rules.hostTextStarts) {
        if (const size_t found = last ? last->find(start) : kNowhere; found != kNowhere) {
            m_recorded.asides.emplace_back(trim(std::string_view(*last).substr(found)));
            last->resize(found);
            m_hasHostText = true;
        }
    }
}

bool Comparison::wantsRepr() const {
    return m_endsInExpression && !m_recorded.value && m_executor.echo != Executor::Echo::Never;
}

Observation Comparison::observationOf(const StepResult& result, const Leeway& leeway) const {
    Observation shown{.output = withGaps(result.output, leeway.output)};
    if (wantsRepr() && result.value && !leeway.value.empty())
        *shown.output += kAnyText;
    else if (wantsRepr() && result.valueRepr.value_or("None") != "None")
        shown.output =
            m_executor.echo == Executor::Echo::Instead ? result.value : *shown.output + *result.valueRepr + "\n";
    if (result.value && (m_recorded.value || (isExact() && m_recorded.error)))
        shown.value = withGaps(*result.value, leeway.value);
    // A process that exits shows no traceback, only a message that it was given.
    if (result.error && result.error->type == "SystemExit" && !m_executor.isVerbatim && !m_recorded.error) {
        const bool isStatus = trim(result.error->message, "-0123456789").empty();
        *shown.output += isStatus || !m_recorded.asides.empty() ? "" : result.error->message;
    } else if (result.error) {
        const std::string_view type = lastPart(result.error->type, ".");
        shown.error = m_executor.isVerbatim ? result.error->text : spell({std::string(type), result.error->message});
    }
    return shown;
}

Observation Comparison::recordedBeside(const StepResult& result) const {
    if (!m_recorded.error || !m_recorded.errorMayBePrinted || result.failed())
        return m_recorded;
    Observation printed = m_recorded;
    printed.output = printed.output.value_or("") + *std::exchange(printed.error, std::nullopt) + "\n";
    return printed;
}

std::optional<std::string> Comparison::errorBeside(const StepResult& result) const {
    const std::string type = m_recorded.error ? exceptionIn(*m_recorded.error).type : "";
    return contains(result.output, type) ? recordedBeside(result).error : m_recorded.error;
}

std::string Comparison::joined(const Observation& observation) const {
    std::string text = observation.output.value_or("");
    if (!isExact() && !text.empty() && !text.ends_with('\n'))
        text += '\n';
    return observation.value ? text.append(kValueMark).append(*observation.value) : text;
}

TextRules Comparison::rulesFor(Part part, const StepResult& result) const {
    using enum Tolerance;
    TextRules rules{{}, m_rules.cutMarks};
    const auto allow = [&](bool isShown, std::initializer_list<Tolerance> tolerances) {
        if (isShown)
            rules.allowed.insert(tolerances);
    };
    const bool isAnothers = m_executor.gates != Executor::Gates::Recorded;
    allow(true, {Address, ImportList});
    allow(!m_executor.isVerbatim, {Spacing});
    allow(m_rules.run.wrapped, {Wrapping});
    allow(m_rules.run.wrapped && part == Part::Error, {Markup});
    allow(!m_rules.cutMarks.empty(), {Cut});
    allow(part == Part::Output && wantsRepr() && result.valueRepr.value_or("None") != "None", {EchoLayout});
    allow(isAnothers || part == Part::Error, {PythonVersion});
    allow(isAnothers && !result.journal.host.empty(), {LibraryVersion, LastDigits, TableWidth});
    return rules;
}

bool Comparison::compare(Part part, std::string_view recorded, std::string_view replayed, const StepResult& result,
                         Agreement& agreement) const {
    // Only the prints before a last value reach the file with their ending intact.
    if (!isExact() || part != Part::Output || !m_recorded.value) {
        recorded = trimEnd(recorded);
        replayed = trimEnd(replayed);
    }
    if (const std::optional<Tolerances> needed = matchText(recorded, replayed, rulesFor(part, result))) {
        agreement.tolerances.insert(needed->begin(), needed->end());
        return true;
    }
    // A number or a constant never takes two lines, so any further lines of the recorded value are the host's text.
    static const Regex kScalar(R"(None|True|False|-?[\d.e+-]+)", {.isWhole = true});
    if (part == Part::Value && recorded.starts_with(std::string(replayed) + "\n") &&
        kScalar.search(replayed) == Regex::Result::Found) {
        agreement.tolerances.insert(Tolerance::HostText);
        agreement.asides.emplace_back(trim(recorded.substr(replayed.size())));
        return true;
    }
    if (part != Part::Error)
        agreement.difference = firstDifference(part == Part::Value ? "last value" : "output", recorded, replayed);
    return false;
}

bool Comparison::compareErrors(const std::string& recorded, const StepResult& result, Agreement& agreement) const {
    const std::string shown = *observationOf(result).error;
    const RecordedException was = exceptionIn(recorded);
    const auto agree = [&](std::string_view one, std::string_view other) {
        return compare(Part::Error, withoutAnsi(one), withoutAnsi(other), result, agreement);
    };
    // How the faulty line and its caret are laid out depends on the Python that parsed it.
    const auto agreeWithoutQuotedLine = [&] {
        static const Regex kQuotedLine(R"((?s)(?<=\)|Error)\s*\n.*\^)");
        return result.error->cause == interpreter::StepError::Cause::Syntax &&
               agree(kQuotedLine.replace(recorded, ""), kQuotedLine.replace(shown, ""));
    };
    // A traceback that was cut short names the class in its heading, and has frames where the message would be.
    const auto agreeBeforeCut = [&] {
        const auto isIn = [&](const Regex& mark) { return mark.search(recorded) == Regex::Result::Found; };
        if (!was.message.starts_with('\n') || was.type != exceptionIn(shown).type ||
            std::ranges::none_of(m_rules.cutMarks, isIn))
            return false;
        agreement.tolerances.insert(Tolerance::Cut);
        return true;
    };
    // A library's later version often adds the offending value to its message.
    if (!result.journal.host.empty() && was.type == exceptionIn(shown).type &&
        was.message.size() >= kLeastLibraryMessage && result.error->message.starts_with(was.message + ": ")) {
        agreement.tolerances.insert(Tolerance::LibraryVersion);
        return true;
    }
    if (m_executor.isVerbatim ? agree(recorded, shown) || agreeWithoutQuotedLine()
        : was.type.empty()    ? agree(was.message, result.error->message)
                              : agree(spell(was), shown) || agreeBeforeCut())
        return true;
    agreement.difference =
        summary(shown) == summary(recorded)
            ? firstDifference("error", m_executor.isVerbatim ? recorded : spell(was), shown)
            : fmt::format("it fails with `{}`, where the recording has `{}`", summary(shown), summary(recorded));
    return false;
}

Agreement Comparison::judgeAgainst(const Observation& recorded, const StepResult& result, const Leeway& leeway) const {
    const Observation shown = observationOf(result, leeway);
    const std::string output = recorded.output.value_or("");
    Agreement agreement;
    if (m_hasHostText)
        agreement.tolerances.insert(Tolerance::HostText);
    // Many executors drop the prints of a step that fails.
    const bool showsOutput = !recorded.error || !output.empty() || m_executor.keepsOutputOfFailure;
    const auto outputIs = [&](std::string_view replayed) {
        return !showsOutput || compare(Part::Output, output, replayed, result, agreement);
    };

    if (recorded.error && leeway.mayFail) {
        // What was printed before the failure is a start of our output, up to the first part that is unknown.
        const std::string_view known = before(*shown.output, {&kAnyText, 1});
        agreement.agrees =
            withoutSpace(known).starts_with(withoutSpace(output)) || outputIs(std::string(known) + kAnyText);
    } else if (shown.error && leeway.mayGoOn) {
        agreement.agrees = outputIs(*shown.output + kAnyText);
    } else if (shown.error && !recorded.error) {
        agreement.difference =
            fmt::format("it fails with `{}`, where the recorded step succeeded", summary(*shown.error));
    } else if (recorded.error && !shown.error) {
        agreement.difference =
            fmt::format("it succeeds, where the recorded step failed with `{}`", summary(*recorded.error));
    } else {
        const bool mayNotEcho = m_executor.echo == Executor::Echo::Perhaps && wantsRepr();
        const bool mayEchoNone = (mayNotEcho || m_executor.echo == Executor::Echo::Instead) && m_endsInExpression &&
                                 result.value == "None" && result.output.empty() && trim(output) == "None";
        agreement.agrees =
            (!shown.error || compareErrors(*recorded.error, result, agreement)) &&
            (mayEchoNone ||
             (mayNotEcho && (outputIs(withGaps(result.output, leeway.output)) ||
                             (result.value.value_or("None") != "None" && outputIs(*result.value)))) ||
             outputIs(*shown.output)) &&
            (!recorded.value || !shown.value || compare(Part::Value, *recorded.value, *shown.value, result, agreement));
    }
    return agreement;
}

Agreement Comparison::judge(const StepResult& result, const Leeway& leeway) const {
    if (m_recorded.error && m_recorded.errorMayBePrinted && !result.failed()) {
        if (Agreement printed = judgeAgainst(recordedBeside(result), result, leeway); printed.agrees)
            return printed;
    }
    Agreement plain = judgeAgainst(m_recorded, result, leeway);
    if (plain.agrees || m_executor.isVerbatim || !m_recorded.output)
        return plain;
    std::string_view rest = trimStart(*m_recorded.output, "\n");
    std::vector<std::string> asides;
    while (m_rules.banners.contains(before(rest, "\n")) && !contains(result.output, before(rest, "\n"))) {
        asides.emplace_back(before(rest, "\n"));
        rest = after(rest, "\n").value_or("");
    }
    if (asides.empty())
        return plain;
    Observation own = m_recorded;
    own.output = rest;
    Agreement without = judgeAgainst(own, result, leeway);
    without.tolerances.insert(Tolerance::HostText);
    without.asides.insert(without.asides.begin(), asides.begin(), asides.end());
    return without;
}

} // namespace gatewalk::replay
