#include "debug/step_map.h"

#include "base/utf8.h"
#include "debug/statement_value.h"
#include "policy/quirks.h"
#include "runtime/preview.h"
#include "runtime/runtime.h"
#include "syntax/ast.h"
#include "syntax/tree.h"

#include <algorithm>

namespace gatewalk::debug {
namespace {

/// Each level, and each kind of mark, keeps at most about twice this many.
constexpr uint64_t kResolution = 2000;
constexpr uint32_t kDeepestLevel = 12;
constexpr size_t kLongestLabel = 200;
constexpr size_t kLongestSample = 80;

std::string firstLine(std::string_view text) {
    text = text.substr(0, text.find_first_of("\r\n"));
    return std::string(text.substr(0, utf8::offsetOf(text, kLongestLabel)));
}

class Mapper : public EventListener {
public:
    explicit Mapper(StepMap& map) : m_map(map), m_spacing(map.operations / kResolution) { startStep(map.step); }

private:
    /// Admits the first few, and after that only those that keep their distance.
    struct Thinning {
        uint64_t count = 0;
        uint64_t last = 0;

        bool admits(uint64_t operation, uint64_t spacing) {
            if (count >= kResolution && operation <= last + spacing)
                return false;
            ++count;
            last = operation;
            return true;
        }
    };

    struct OpenCall {
        uint64_t begin;
        const syntax::Node* definition;
    };

    void happened(const Event& event, const EventDetail& detail) override {
        switch (event.kind) {
        case EventKind::Entered: return count(event);
        case EventKind::Called: return m_calls.push_back({event.position.operation, event.place.node});
        case EventKind::Returned: return endCall(event.position.operation);
        case EventKind::Left: return sample(event, detail.value);
        default: break;
        }
        if (m_markThinning[event.kind].admits(event.position.operation, m_spacing))
            m_map.marks.push_back({event.position, event.kind, labelOf(event, detail)});
    }

    static std::string labelOf(const Event& event, const EventDetail& detail) {
        if (detail.block || detail.quirk)
            return detail.block ? detail.block->message : detail.quirk->message;
        return event.kind == EventKind::Raised ? runtime::preview(detail.value) : firstLine(detail.text);
    }

    void count(const Event& event) {
        const runtime::Script& script = *event.place.script;
        const syntax::Node& node = *event.place.node;
        if (&script != m_lastScript) {
            m_lastScript = &script;
            m_lastHits = script.tree->source().name() == "<string>" ? nullptr : &m_map.hits[script.step];
            if (m_lastHits)
                m_lastHits->resize(script.tree->nodes().size());
        }
        if (!m_lastHits)
            return;
        ++(*m_lastHits)[node.id];
        if (!node.isStatement() || node.parent->parent)
            return;
        if (m_statement)
            m_map.spans[*m_statement].end = event.position.operation - 1;
        m_statement = m_map.spans.size();
        m_map.spans.push_back(
            {event.position.operation - 1, m_map.operations, 0, firstLine(script.tree->source().slice(node.range))});
    }

    void sample(const Event& event, runtime::Value value) {
        const syntax::Node& node = *event.place.node;
        const syntax::Node* statement = node.isStatement() ? &node : node.parent;
        // `items.append(x)` gets no sample, as `items` is evaluated before the call changes it. Nor does a `for`, whose
        // iterable is not a result.
        if (!m_lastHits || !statement->isStatement() || statement->is<syntax::Expr>() || statement->is<syntax::For>() ||
            (statement->is<syntax::AugAssign>() ? statement != &node
                                                : shownPartOf(*statement) != &node || node.is<syntax::Constant>()))
            return;
        std::vector<StepMap::Sample>& samples = m_map.samples[{event.place.script->step, statement->id}];
        if (samples.size() > kResolution)
            return;
        value = statement == &node ? updatedVariableOf(node) : value;
        const runtime::Aside aside(0);
        samples.push_back({event.position, samples.size() < kResolution && value.isPresent()
                                               ? runtime::preview(value, kLongestSample)
                                               : ""});
    }

    void endCall(uint64_t operation) {
        if (m_calls.empty())
            return;
        const OpenCall call = m_calls.back();
        const auto level = static_cast<uint32_t>(m_calls.size());
        m_calls.pop_back();
        if (level > kDeepestLevel || !m_callThinning[level].admits(operation, m_spacing))
            return;
        const auto* function = call.definition->tryAs<syntax::FunctionDef>();
        m_map.spans.push_back({call.begin, operation, level,
                               std::string(function ? function->name.text : kindName(call.definition->kind))});
    }

    StepMap& m_map;
    uint64_t m_spacing;
    std::vector<OpenCall> m_calls;
    std::optional<size_t> m_statement;
    std::array<Thinning, kDeepestLevel + 1> m_callThinning{};
    std::map<EventKind, Thinning> m_markThinning;
    const runtime::Script* m_lastScript = nullptr;
    std::vector<uint64_t>* m_lastHits = nullptr;
};

} // namespace

std::map<uint32_t, std::string> StepMap::valuesAt(int codeStep, Position position) const {
    std::map<uint32_t, std::string> values;
    for (const auto& [statement, all] : samples) {
        const auto later = std::ranges::upper_bound(all, position, {}, &Sample::end);
        if (statement.first == codeStep && later != all.begin() && !std::prev(later)->value.empty())
            values[statement.second] = std::prev(later)->value;
    }
    return values;
}

std::optional<StepMap> mapStep(const Program& program, int step, const std::atomic<bool>* cancelled) {
    StepMap map{step, program.step(step).result->operations};
    Mapper mapper(map);
    Repeater repeater(program);
    repeater.startBy(step);
    while (repeater.nextStep() <= step) {
        repeater.runNext({.observer = repeater.nextStep() == step ? &mapper : nullptr, .cancelled = cancelled});
        if (cancelled && *cancelled)
            return std::nullopt;
    }
    std::ranges::stable_sort(map.spans, {}, &StepMap::Span::begin);
    return map;
}

} // namespace gatewalk::debug
