#include "formats/spans/spans.h"

#include "base/strings.h"
#include "formats/spellings/run_facts.h"

#include <algorithm>
#include <charconv>
#include <span>

namespace gatewalk::formats {

namespace {

/// TRAIL's durations, such as "PT1M24.5S".
double secondsOfDuration(std::string_view text) {
    double total = 0;
    for (strings::consume(text, "PT"); !text.empty();) {
        double count = 0;
        const char* unit = std::from_chars(text.begin(), text.end(), count).ptr;
        if (unit == text.end())
            break;
        total += count * (*unit == 'H' ? 3600 : *unit == 'M' ? 60 : 1);
        text = {unit + 1, text.end()};
    }
    return total;
}

const Data& idOf(const Data& node) {
    if (node["context"].has("span_id"))
        return node["context"]["span_id"];
    // Langfuse calls a span an observation, and leaves out the parent of a root.
    const bool isObservation = node.has("parentObservationId") || node.has("parent_observation_id") ||
                               (node.has("traceId") && node.has("startTime"));
    const bool isRun = node.has("run_type") || node["span_data"].isObject();
    return (isObservation || isRun) && node.has("id") ? node["id"]
                                                      : node.firstOf({"span_id", "spanId", "context.span_id"});
}

class SpanCollector {
public:
    explicit SpanCollector(std::vector<std::unique_ptr<Data>>& storage) : m_storage(storage) {}

    void collect(const Data& node, const std::string& parentId) {
        if (isSpan(node))
            return add(node, idOf(node), parentId);
        for (const Data& item :
             node.firstOf({"resourceSpans", "scopeSpans", "spans", "observations", "runs", "data"}).items)
            collect(item, parentId);
    }

    std::vector<Span> spans;

private:
    void add(const Data& node, const Data& id, const std::string& parentId) {
        Span span{.id = id.text(), .name = node.firstOf({"name", "span_name"}).text()};
        const Data& parent = node.firstOf({"parent_span_id", "parentSpanId", "parent_id", "parentObservationId",
                                           "parent_observation_id", "parent_run_id"});
        span.isOfLangSmith = node.has("run_type");
        span.traceId =
            (node.has("context") ? node["context"] : node).firstOf({"trace_id", "traceId", "context.trace_id"}).text();
        const Data& parentsId = parent.isNull() ? node["parent"]["span_id"] : parent;
        span.parentId = parentsId.isNull() ? parentId : parentsId.text();
        span.start = timeOf(node.firstOf({"start_time", "startTimeUnixNano", "startTime", "started_at", "timestamp"}))
                         .value_or(0);
        span.end = std::max(span.start + secondsOfDuration(node["duration"].text()),
                            timeOf(node.firstOf({"end_time", "endTimeUnixNano", "endTime", "ended_at"})).value_or(0));
        readStatus(node, span);
        readAttributes(node, span);
        spans.push_back(std::move(span));
        for (const Data& child : node.firstOf({"child_spans", "child_runs"}).items)
            collect(child, id.text());
    }

    static void readStatus(const Data& node, Span& span) {
        const Data& status = node["status"].isObject() ? node["status"] : node;
        const std::string& code = status.firstOf({"code", "status_code", "level"}).text();
        if (strings::isAmong(code, "2 Error error") || code.ends_with("ERROR"))
            span.error = status.firstOf({"message", "description", "status_message", "statusMessage"}).text();
        else if (const Data& error = node["error"]; !error.text().empty() || error.has("message"))
            span.error = (error.isObject() ? error["message"] : error).text();
    }

    void readAttributes(const Data& node, Span& span) {
        flatten(decoded(node.firstOf({"attributes", "span_attributes"})), "", span);
        const Data& metadata = decoded(node["metadata"]);
        flatten(decoded(metadata["attributes"]), "", span);
        readColumns(metadata, span);
        readColumns(node, span);
        readEvents(node.firstOf({"events", "span_events"}), span);
        // The OpenAI Agents SDK's own spans.
        if (const Data& inner = node["span_data"]; inner.isObject()) {
            readColumns(inner, span);
            span.attributes.emplace_back("tool.name", &inner["name"]);
            span.attributes.emplace_back("llm.model_name", &inner["model"]);
        }
        span.attributes.emplace_back("type", node.has("run_type") ? &node["run_type"] : &node["span_data"]["type"]);
        // Langfuse may cut the metadata short, but its type of observation tells the kind too.
        static const Data model{.kind = Data::Kind::String, .scalar = {"LLM", 0}};
        const Data& type = node["type"];
        span.attributes.emplace_back("openinference.span.kind", type.text() == "GENERATION" ? &model : &type);
    }

    /// The earlier GenAI conventions have an event for each message, and the later ones may have one for all.
    void readEvents(const Data& events, Span& span) {
        Data sent{.kind = Data::Kind::List};
        Data received = sent;
        for (const Data& event : events.items) {
            Span own;
            flatten(event["attributes"], "", own);
            std::string_view name = event.firstOf({"name", "event_name"}).text();
            if (!strings::consume(name, "gen_ai."))
                continue;
            std::ranges::copy_if(own.attributes, std::back_inserter(span.attributes),
                                 [](const auto& entry) { return entry.first.starts_with("gen_ai."); });
            const bool isReply = name == "choice";
            Data message{.kind = Data::Kind::Object};
            message.add("role",
                        {Data::Kind::String, {std::string(isReply ? "assistant" : strings::before(name, ".")), 0}});
            const Data content = unpacked(own[isReply ? "message" : "content"]);
            message.add("content", content.isList() ? content : own[isReply ? "message" : "content"]);
            message.add("tool_calls", own["tool_calls"]);
            message.add("tool_call_id", own["id"]);
            if (content.has("role"))
                message = content;
            if (isReply || name.ends_with(".message"))
                (isReply ? received : sent).items.push_back(std::move(message));
        }
        for (const auto& [name, list] :
             {std::pair("gen_ai.input.messages", &sent), {"gen_ai.output.messages", &received}}) {
            if (!list->items.empty())
                span.attributes.emplace_back(name,
                                             m_storage.emplace_back(std::make_unique<Data>(std::move(*list))).get());
        }
    }

    static void readColumns(const Data& node, Span& span) {
        for (size_t i = 0; i < node.keys.size(); ++i) {
            std::string_view key = node.keys[i];
            if (strings::consume(key, "attributes."))
                flatten(node.items[i], std::string(key), span);
            else if (strings::isAmong(key, "input output inputs outputs"))
                span.attributes.emplace_back(std::string(strings::trimEnd(key, "s")) + ".value", &node.items[i]);
            else if (key == "span_kind" && span.kind().empty())
                span.attributes.emplace_back("openinference.span.kind", &node.items[i]);
        }
    }

    const Data& decoded(const Data& field) {
        return field.isString() ? *m_storage.emplace_back(std::make_unique<Data>(unpacked(field))) : field;
    }

    static void flatten(const Data& node, const std::string& name, Span& span) {
        if (!node.isNull())
            span.attributes.emplace_back(name, &node);
        for (size_t i = 0; i < node.items.size(); ++i) {
            const Data& item = node.items[i];
            const bool isTypedPair = name.empty() && node.isList() && item.has("key");
            if (isTypedPair)
                span.attributes.emplace_back(item["key"].text(), &item["value"].at(0));
            else
                flatten(item, (name.empty() ? "" : name + ".") + (node.isList() ? std::to_string(i) : node.keys[i]),
                        span);
        }
    }

    std::vector<std::unique_ptr<Data>>& m_storage;
};

} // namespace

bool isSpan(const Data& node) {
    return !idOf(node).isNull();
}

const Data& Span::operator[](std::string_view attribute) const {
    static const Data missing;
    const auto found =
        std::find_if(attributes.begin(), attributes.end(), [&](const auto& entry) { return entry.first == attribute; });
    return found == attributes.end() ? missing : *found->second;
}

bool Span::isModelCall() const {
    return kind() == "LLM" || strings::isAmong((*this)["type"].text(), "llm generation response") ||
           strings::isAmong((*this)["gen_ai.operation.name"].text(),
                            "chat generate_content text_completion call_llm") ||
           !(*this)["gen_ai.prompt.0.role"].isNull() ||
           (!(*this)["gcp.vertex.agent.llm_request"].isNull() && !isTool());
}

bool Span::isTool() const {
    return kind() == "TOOL" || strings::isAmong((*this)["type"].text(), "tool function") ||
           (*this)["gen_ai.operation.name"].text() == "execute_tool" || !(*this)["gen_ai.tool.name"].isNull();
}

ModelUsage Span::usage() const {
    constexpr std::pair<std::string_view, std::string_view> kNames[] = {
        {"model", "llm.model_name"},
        {"model_name", "gen_ai.request.model"},
        {"input_tokens", "llm.token_count.prompt"},
        {"prompt_tokens", "gen_ai.usage.input_tokens"},
        {"output_tokens", "llm.token_count.completion"},
        {"completion_tokens", "gen_ai.usage.output_tokens"},
        {"cost", "llm.cost.total"},
        {"total_cost", "operation.cost"},
    };
    Data counts{.kind = Data::Kind::Object};
    for (const auto& [key, attribute] : kNames)
        counts.add(std::string(key), (*this)[attribute]);
    ModelUsage usage;
    addUsage(counts, usage);
    return usage;
}

std::vector<Span> readSpans(const Data& node, std::vector<std::unique_ptr<Data>>& storage) {
    SpanCollector collector(storage);
    for (const Data& item : node.isList() ? std::span(node.items) : std::span(&node, 1))
        collector.collect(item, "");
    std::stable_sort(collector.spans.begin(), collector.spans.end(),
                     [](const Span& a, const Span& b) { return a.start < b.start; });
    return std::move(collector.spans);
}

} // namespace gatewalk::formats
