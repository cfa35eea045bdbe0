#include "formats/fragments/span_groups.h"

#include "formats/smolagents/traces.h"
#include "formats/spans/span_messages.h"

#include <algorithm>
#include <limits>
#include <span>
#include <unordered_map>
#include <unordered_set>

namespace gatewalk::formats {

namespace {

/// A damaged trace can lead in a circle.
constexpr int kMostAncestors = 100;

size_t hashOf(const std::string& text) {
    return std::hash<std::string>()(text);
}

struct Stretch {
    double start = std::numeric_limits<double>::infinity();
    double end = 0;

    void add(const SpanMark& span) {
        start = std::min(start, span.start);
        end = std::max(end, span.end);
    }

    bool covers(double time) const { return start <= time && time <= end; }
};

/// Whether the file moves through time, forwards or back: most of its latest spans lie beyond all of its earliest.
bool isInOrderOfTime(std::span<const SpanMark> spans) {
    const size_t quarter = spans.size() / 4;
    Stretch earliest;
    for (const SpanMark& span : spans.first(quarter))
        earliest.add(span);
    const auto isBeyond = [&](const SpanMark& span) { return !earliest.covers(span.start); };
    return static_cast<size_t>(std::ranges::count_if(spans.last(quarter), isBeyond)) > quarter / 2;
}

class Grouping {
public:
    explicit Grouping(const std::vector<SpanMark>& marks) : m_marks(marks) {
        for (const SpanMark& span : marks)
            m_byId.emplace(span.id, &span);
        for (const SpanMark& span : marks) {
            Trace& trace = m_traces[span.trace];
            trace.lacksParent = trace.lacksParent || (span.parent != 0 && !parentOf(span) && !span.isTool);
            trace.conversation = trace.conversation != 0 ? trace.conversation : span.conversation;
            if (!span.isStep)
                continue;
            trace.hasSteps = true;
            m_agents.insert(span.parent);
            m_steps.push_back(&span);
            m_longestStep = std::max(m_longestStep, span.end - span.start);
        }
        std::ranges::stable_sort(m_steps, {}, &SpanMark::start);
    }

    /// Those that `isWanted`, given their members and their period.
    template <class Filter>
    SpanGroups groups(Filter isWanted) const {
        std::unordered_map<size_t, size_t> indexByKey;
        std::vector<std::pair<Stretch, std::vector<size_t>>> all;
        for (size_t i = 0; i < m_marks.size(); ++i) {
            const auto [entry, isNew] = indexByKey.emplace(keyOf(m_marks[i]), all.size());
            auto& [period, members] = isNew ? all.emplace_back() : all[entry->second];
            period.add(m_marks[i]);
            members.push_back(i);
        }
        std::ranges::stable_sort(all, {}, [](const auto& group) { return group.first.start; });
        SpanGroups wanted;
        for (auto& [period, members] : all) {
            if (isWanted(members, period))
                wanted.push_back(std::move(members));
        }
        return wanted;
    }

    bool lacksParent(const SpanMark& span) const { return m_traces.at(span.trace).lacksParent; }

private:
    struct Trace {
        size_t conversation = 0;
        bool hasSteps = false;
        bool lacksParent = false;
    };

    const SpanMark* parentOf(const SpanMark& span) const {
        const auto found = m_byId.find(span.parent);
        return found != m_byId.end() ? found->second : nullptr;
    }

    /// The step that started last among those under way at `time`.
    const SpanMark* stepAt(double time) const {
        auto step = std::ranges::upper_bound(m_steps, time, {}, &SpanMark::start);
        while (step != m_steps.begin() && time - (*--step)->start <= m_longestStep) {
            if (time <= (*step)->end)
                return *step;
        }
        return nullptr;
    }

    /// The outermost agent above the span, since one trace can hold many runs. A tool's span that lost its parent goes
    /// with the step of its time, and traces without steps go together if they tell the same conversation.
    size_t keyOf(const SpanMark& span) const {
        const Trace& trace = m_traces.at(span.trace);
        size_t key = trace.hasSteps || trace.conversation == 0 ? span.trace : trace.conversation;
        const SpanMark* above = &span;
        for (int height = 0; above && height < kMostAncestors; ++height) {
            if (above->isStep)
                key = above->parent != 0 ? above->parent : above->trace;
            else if (m_agents.contains(above->id))
                key = above->id;
            const SpanMark* parent = parentOf(*above);
            above = !parent && above->isTool ? stepAt(above->start) : parent;
        }
        return key;
    }

    const std::vector<SpanMark>& m_marks;
    std::unordered_map<size_t, const SpanMark*> m_byId;
    std::unordered_map<size_t, Trace> m_traces;
    std::unordered_set<size_t> m_agents;
    /// In the order of their start.
    std::vector<const SpanMark*> m_steps;
    double m_longestStep = 0;
};

} // namespace

SpanMark markOf(const Data& node) {
    std::vector<std::unique_ptr<Data>> storage;
    const std::vector<Span> spans = readSpans(node, storage);
    if (spans.empty())
        return {};
    const Span& span = spans.front();
    const std::string opening = span.isModelCall() ? openingOfPrompt(span) : "";
    return {.trace = hashOf(span.traceId),
            .id = hashOf(span.traceId + '/' + span.id),
            .parent = span.parentId.empty() ? 0 : hashOf(span.traceId + '/' + span.parentId),
            .conversation = opening.empty() ? 0 : hashOf(opening),
            .start = span.start,
            .end = span.end,
            .isStep = isStep(span),
            .isTool = span.isTool()};
}

SpanGroups allGroups(const std::vector<SpanMark>& marks) {
    return Grouping(marks).groups([](const auto&, const Stretch&) { return true; });
}

SpanGroups finishedGroups(const std::vector<SpanMark>& marks) {
    if (!isInOrderOfTime(marks))
        return {};
    const Grouping grouping(marks);
    return grouping.groups([&](const std::vector<size_t>& members, const Stretch& period) {
        const bool isLeftBehind = members.back() < marks.size() / 2 && !period.covers(marks.back().start);
        // A tool's span that is still alone waits for its step.
        return isLeftBehind && !std::ranges::all_of(members, [&](size_t i) { return marks[i].isTool; }) &&
               std::ranges::none_of(members, [&](size_t i) { return grouping.lacksParent(marks[i]); });
    });
}

} // namespace gatewalk::formats
