#include "transcript/readers/fragments.h"

#include "transcript/readers/message.h"
#include "transcript/readers/spans.h"

#include <algorithm>
#include <limits>
#include <map>
#include <set>
#include <utility>

namespace gatewalk::transcript {

namespace {

/// A file with fewer spans is read whole, whatever their order.
constexpr size_t kFewestSpansToRelease = 512;

bool isEvent(const Data& record) {
    return record.has("source") && (record.has("action") || record.has("observation"));
}

struct Trace {
    std::set<std::string> ids;
    std::set<std::string> parents;
    double start = std::numeric_limits<double>::infinity();
    double end = 0;
    size_t lastIndex = 0;
    bool hasOnlyTools = true;

    void add(const Span& span, size_t index) {
        ids.insert(span.id);
        if (!span.parentId.empty())
            parents.insert(span.parentId);
        start = std::min(start, span.start);
        end = std::max(end, span.end);
        lastIndex = index;
        hasOnlyTools = hasOnlyTools && span.kind() == "TOOL";
    }

    bool covers(double time) const { return start <= time && time <= end; }
    bool lacksNoParent() const { return std::ranges::includes(ids, parents); }
};

/// Whether the file moves through time, forwards or back: most of its latest spans lie beyond all of its earliest.
bool isInOrderOfTime(const std::vector<Span>& spans) {
    const size_t quarter = spans.size() / 4;
    Trace earliest;
    for (size_t i = 0; i < quarter; ++i)
        earliest.add(spans[i], i);
    const auto isBeyond = [&](const Span& span) { return !earliest.covers(span.start); };
    return static_cast<size_t>(std::ranges::count_if(std::span(spans).last(quarter), isBeyond)) > quarter / 2;
}

/// The traces that lack no parent, that the file has left behind, and whose time it has passed. A tool's span that lost
/// its parent has a trace of its own, and goes with the one of its time.
std::set<std::string> finishedTraces(const std::vector<Span>& spans) {
    if (!isInOrderOfTime(spans))
        return {};
    std::map<std::string, Trace> traces;
    for (size_t i = 0; i < spans.size(); ++i)
        traces[spans[i].traceId].add(spans[i], i);
    const double now = spans.back().start;
    std::set<std::string> finished;
    std::vector<const Trace*> hosts;
    for (const auto& [id, trace] : traces) {
        if (!trace.hasOnlyTools && trace.lacksNoParent() && trace.lastIndex < spans.size() / 2 && !trace.covers(now)) {
            finished.insert(id);
            hosts.push_back(&trace);
        }
    }
    for (const auto& entry : traces) {
        const auto adopts = [&](const Trace* host) { return host->covers(entry.second.start); };
        if (entry.second.hasOnlyTools && std::ranges::any_of(hosts, adopts))
            finished.insert(entry.first);
    }
    return finished;
}

} // namespace

bool isFragment(const Data& record) {
    const bool isStep = record.has("step_number") || (record.has("task") && record.has("task_images"));
    const bool isWholeResponse = record.has("stop_reason") && record.has("role");
    return record.has("gatewalk") || isStep || isEvent(record) || isSpan(record) || record.has("resourceSpans") ||
           record["_type"].text() == "metadata" || (isMessage(record) && !isWholeResponse);
}

void Fragments::add(Data fragment, size_t line) {
    // An OTLP line is a batch, which can hold parts of several traces.
    for (size_t i = 0; i < fragment.keys.size(); ++i) {
        if (fragment.keys[i] != "resourceSpans" && fragment.keys[i] != "scopeSpans" && fragment.keys[i] != "spans")
            continue;
        if (isSpan(fragment))
            break;
        for (Data& part : fragment.items[i].items)
            add(std::move(part), line);
        return;
    }
    if (!m_held.items.empty() && startsAnotherRun(fragment))
        flush();
    const bool holdsSpans = isSpan(fragment);
    m_held.items.push_back(std::move(fragment));
    m_lines.push_back(line);
    if (holdsSpans && m_lines.size() >= std::max(kFewestSpansToRelease, 2 * m_leftOver))
        releaseFinishedTraces();
}

bool Fragments::startsAnotherRun(const Data& fragment) const {
    const Data& first = m_held.items.front();
    if (fragment["gatewalk"].text() == "recording" || fragment["_type"].text() == "metadata")
        return true;
    if (isEvent(fragment))
        return fragment["id"].number() && fragment["id"].number() == first["id"].number();
    // Another system message can be a reminder within the same conversation.
    return fragment["role"].text() == "system" && first["role"].text() == "system" &&
           contentOf(fragment["content"]).text() == contentOf(first["content"]).text();
}

void Fragments::releaseFinishedTraces() {
    std::vector<std::unique_ptr<Data>> storage;
    std::vector<Span> spans;
    for (const Data& item : m_held.items) {
        std::vector<Span> read = readSpans(item, storage);
        spans.push_back(read.empty() ? Span() : std::move(read.front()));
    }
    const std::set<std::string> finished = finishedTraces(spans);
    Fragments released(m_reader);
    Fragments kept(m_reader);
    for (size_t i = 0; i < spans.size(); ++i) {
        Fragments& target = finished.contains(spans[i].traceId) ? released : kept;
        target.m_held.items.push_back(std::move(m_held.items[i]));
        target.m_lines.push_back(m_lines[i]);
    }
    kept.m_leftOver = kept.m_lines.size();
    *this = std::move(kept);
    released.flush();
}

void Fragments::flush() {
    if (!m_lines.empty())
        m_reader(m_held, m_lines.front());
    m_held.items.clear();
    m_lines.clear();
    m_leftOver = 0;
}

} // namespace gatewalk::transcript
