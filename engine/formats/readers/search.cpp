#include "formats/readers/search.h"

#include "base/strings.h"
#include "formats/catalogue.h"
#include "formats/code_facts.h"
#include "formats/results/observations.h"
#include "formats/results/terminal.h"
#include "formats/spellings/run_facts.h"
#include "formats/spellings/streams.h"

#include <algorithm>
#include <tuple>

namespace gatewalk::formats {

namespace {

/// No run fits in less.
constexpr size_t kShortestRunText = 24;
/// How many runs back one may be told again. An object may hold thousands, each under its task.
constexpr ptrdiff_t kFarthestRepeat = 32;

std::vector<std::string_view> codeOf(const Run& run) {
    std::vector<std::string_view> code;
    for (const Step& step : run.steps) {
        if (step.code)
            code.push_back(strings::trim(step.code->text()));
    }
    return code;
}

/// Whether `part` tells the same run as `whole`, or a stretch of it.
bool isPartOf(const Run& part, const Run& whole) {
    const auto some = codeOf(part);
    const auto all = codeOf(whole);
    return some.empty() || !std::ranges::search(all, some).empty();
}

/// How much a telling of a run holds: its code first, then its results, then its timing.
auto richness(const Run& run) {
    const auto count = [&](auto has) { return std::count_if(run.steps.begin(), run.steps.end(), has); };
    return std::tuple(codeOf(run).size(), count([](const Step& step) { return step.observation.recorded(); }),
                      count([](const Step& step) { return step.seconds.has_value(); }), run.steps.size());
}

/// MINT keeps the last observation outside the history, but does not renew it after a step that solved the task.
void addLatestOutput(Run& run, const Data& wrapper) {
    const Data& latest = wrapper["latest_output"]["content"];
    const bool isStale = run.steps.size() > 1 && run.steps.end()[-2].observation.text == latest.text();
    Step& last = run.steps.back();
    if (!latest.text().starts_with("Observation:") || isStale || !last.code || last.observation.text ||
        strings::contains(last.reply, "<solution>"))
        return;
    readResultOfCode(latest.text(), false, last);
    run.conversation.push_back({.role = Utterance::Role::Tool, .text = latest.text(), .step = last.number});
}

Runs findRunsInString(const Data& node, const Hints& hints) {
    if (node.text().size() < kShortestRunText)
        return {};
    // Data sets that came from a table keep their messages or their trace as a string of JSON.
    if (const std::string_view inside = strings::trimStart(node.text(), "[{ \r\n");
        (inside.starts_with('"') || inside.starts_with('\'')) &&
        strings::contains(node.text().substr(0, node.text().size() - inside.size()), "{")) {
        if (const Data inner = unpacked(node); !inner.isString())
            return findRuns(inner, hints);
    }
    // A text that merely holds a fence may be anything, such as an issue's description.
    Runs runs = node.text().find_first_of("\n<") != std::string::npos ? readBestOfText(node.scalar, hints) : Runs();
    const auto showsResult = [](const Step& step) { return step.observation.text || step.observation.recorded(); };
    if (!node.text().starts_with("```python"))
        std::erase_if(runs, [&](const Run& run) { return std::ranges::none_of(run.steps, showsResult); });
    return runs;
}

/// What a run was set up or judged with holds examples, not runs.
bool holdsSetUp(std::string_view key, const Data& value) {
    return strings::isAmong(key, "config replay_config model_args tools") ||
           (value.isString() &&
            (strings::contains(key, "prompt") || strings::contains(key, "template") ||
             strings::isAmong(key, "system instruction instructions reference ground_truth example")));
}

} // namespace

void addWithoutRepeats(Runs& runs, Runs more, bool inList) {
    const size_t earlier = runs.size();
    for (FoundRun& run : more) {
        const auto repeats = [&](const Run& other) {
            if (inList)
                return other.task == run.task && other.steps.size() < run.steps.size() && isPartOf(other, run);
            return isPartOf(other, run) || isPartOf(run, other);
        };
        const auto end = runs.begin() + static_cast<ptrdiff_t>(earlier);
        const auto repeated =
            std::find_if(end - std::min(inList ? 1 : kFarthestRepeat, end - runs.begin()), end, repeats);
        if (repeated == end) {
            runs.push_back(std::move(run));
            continue;
        }
        if (richness(run) > richness(*repeated))
            std::swap(*repeated, run);
        completeFromTwin(*repeated, std::move(run));
    }
}

void joinContinuations(Runs& runs) {
    Runs joined;
    Names bound;
    for (FoundRun& run : runs) {
        RunVariables variables;
        for (const Step& step : runs.size() > 1 && run.executor.keepsState ? std::span(run.steps) : std::span<Step>())
            variables.add(step);
        const auto isLeftOver = [&](const std::string& name) {
            return bound.contains(name) &&
                   std::ranges::count(run.variables, name, [](const auto& given) { return given.first; }) == 0;
        };
        if (joined.empty() || joined.back().format != run.format ||
            std::ranges::none_of(variables.needed, isLeftOver)) {
            joined.push_back(std::move(run));
            bound = std::move(variables.bound);
            continue;
        }
        FoundRun& first = joined.back();
        const int offset = static_cast<int>(first.steps.size());
        for (Step& step : run.steps)
            first.steps.emplace_back(std::move(step)).number += offset;
        for (Utterance& said : run.conversation) {
            said.step += said.step != 0 ? offset : 0;
            first.conversation.push_back(std::move(said));
        }
        for (FoundRun& delegate : run.delegates)
            first.delegates.emplace_back(std::move(delegate)).caller->step += offset;
        std::ranges::move(run.variables, std::back_inserter(first.variables));
        first.task += "\n\n" + run.task;
        first.answer = std::move(run.answer);
        first.releases.narrow(run.releases);
        bound.merge(variables.bound);
    }
    runs = std::move(joined);
}

Runs findRuns(const Data& record, const Hints& hints) {
    if (record.isString())
        return findRunsInString(record, hints);
    if (record.items.empty())
        return {};
    Runs runs = readBestOfNode(record, hints);
    // Inspect's header quotes a mock model's replies, and the content of a message holds examples and quotations.
    if (record["eval"].has("task_id")) {
        runs = findRuns(record["samples"], hints);
    } else if (runs.empty() && !record.has("role") && !record["cells"].isList()) {
        for (size_t i = 0; i < record.items.size(); ++i) {
            if (record.isList() || !holdsSetUp(record.keys[i], record.items[i]))
                addWithoutRepeats(runs, findRuns(record.items[i], hints), record.isList());
        }
    }
    if (record.isObject() && runs.size() == 1) {
        completeFromWrapper(runs.front(), record);
        addLatestOutput(runs.front(), record);
    }
    for (FoundRun& run : runs)
        completeFromCollection(run, record);
    return runs;
}

Runs findRunsInText(const MappedText& text, const Hints& hints) {
    if (!strings::contains(text.text(), "\n") && strings::contains(text.text(), "\r"))
        return findRunsInText(MappedText::fromParts(strings::replaceAll(text.text(), "\r", "\n"), text.anchors()),
                              hints);
    if (const std::optional<MappedText> plain = withPlainSpaces(text))
        return findRunsInText(*plain, hints);
    if (const std::optional<MappedText> plain = withoutPadding(text))
        return findRunsInText(*plain, hints);
    if (const Data printed = parseEmbedded(text); !printed.items.empty()) {
        Runs runs = findRuns(printed, hints);
        for (FoundRun& run : runs)
            run.isHistory = true;
        if (!runs.empty())
            return runs;
    }
    if (const Data events = serverSentEvents(text); events.isList())
        return findRuns(events, hints);
    Runs runs = readBestOfText(text, hints);
    joinContinuations(runs);
    return runs;
}

} // namespace gatewalk::formats
