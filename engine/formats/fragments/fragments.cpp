#include "formats/fragments/fragments.h"

#include "base/strings.h"
#include "formats/spans/spans.h"

#include <algorithm>
#include <numeric>
#include <utility>

namespace gatewalk::formats {

namespace {

/// Fewer spans are read together, whatever their order, unless they are large.
constexpr size_t kFewestSpansToGroup = 512;

} // namespace

bool isFragment(const Data& record) {
    return isTurnOfRun(record) || isSpan(record) || record.has("resourceSpans") ||
           (record.has("meta") && isSpan(record["data"].at(0)));
}

void Fragments::add(Data fragment, size_t line) {
    // A message may name the span that it was logged in.
    if (isSpan(fragment) && !fragment.has("role") && !fragment.has("step_number"))
        return addSpan(fragment, line);
    if (isTurnOfRun(fragment))
        return addTurn(std::move(fragment), line);
    // A batch from OTLP or a page from Langfuse can hold parts of several traces.
    for (size_t i = 0; i < fragment.keys.size(); ++i) {
        if (strings::isAmong(fragment.keys[i], "resourceSpans scopeSpans spans data")) {
            for (Data& part : fragment.items[i].items)
                add(std::move(part), line);
        }
    }
}

void Fragments::addSpan(const Data& span, size_t line) {
    m_marks.push_back(markOf(span));
    m_spans.push_back({m_shelf.put(span), line});
    if (m_spans.size() >= std::max(kFewestSpansToGroup, 2 * m_leftOver))
        releaseSpans(finishedGroups(m_marks));
}

void Fragments::addTurn(Data turn, size_t line) {
    const std::string& session =
        turn.firstOf({"session_id", "sessionId", "conversation_id", "thread_id", "run_id"}).text();
    if (session.empty() && m_sessions.empty())
        return m_sequence.add(std::move(turn), line);
    if (!session.empty())
        m_latestSession = m_sessionByName.emplace(session, m_sessions.size()).first->second;
    m_sessions.resize(m_sessionByName.size());
    m_sessions[m_latestSession].push_back({m_shelf.put(turn), line});
}

void Fragments::releaseSpans(const SpanGroups& groups) {
    std::vector<bool> isReleased(m_spans.size());
    for (const std::vector<size_t>& group : groups) {
        Data list{.kind = Data::Kind::List};
        for (const size_t i : group) {
            list.items.push_back(m_shelf.take(m_spans[i].ticket));
            isReleased[i] = true;
        }
        m_reader(list, m_spans[group.front()].line);
    }
    m_leftOver = 0;
    for (size_t i = 0; i < m_spans.size(); ++i) {
        if (isReleased[i])
            continue;
        m_spans[m_leftOver] = m_spans[i];
        m_marks[m_leftOver++] = m_marks[i];
    }
    m_spans.resize(m_leftOver);
    m_marks.resize(m_leftOver);
}

void Fragments::flush() {
    // Lines before the first that names a session, such as a system prompt, go with that session.
    m_sessionByName.clear();
    for (const std::vector<Shelved>& session : std::exchange(m_sessions, {})) {
        for (const Shelved& turn : session)
            m_sequence.add(m_shelf.take(turn.ticket), turn.line);
        m_sequence.flush();
    }
    m_sequence.flush();
    if (m_spans.empty())
        return;
    if (m_spans.size() >= kFewestSpansToGroup || m_shelf.hasOverflowed())
        return releaseSpans(allGroups(m_marks));
    std::vector<size_t> all(m_spans.size());
    std::iota(all.begin(), all.end(), 0);
    releaseSpans({all});
}

} // namespace gatewalk::formats
