// OpenInference traces of smolagents: a run's span holds its steps, and each step a model's span and its tools'.

#include "formats/smolagents/traces.h"

#include "base/strings.h"
#include "formats/smolagents/agent_log.h"
#include "formats/spans/span_messages.h"

#include <algorithm>
#include <unordered_set>

namespace gatewalk::formats {

namespace {

class TraceReader {
public:
    explicit TraceReader(std::vector<Span> spans) : m_spans(std::move(spans)) { adoptOrphans(); }

    Runs read() {
        Runs runs;
        for (const Span& span : m_spans) {
            if (!isStep(span) || m_read.contains(&span))
                continue;
            const Span* agent = find(span.parentId);
            const Span* caller = agent != nullptr ? find(agent->parentId) : nullptr;
            if (caller == nullptr || !isStep(*caller))
                runs.push_back(readRun(agent != nullptr ? *agent : Span{.id = span.parentId}));
        }
        return runs;
    }

private:
    const Span* find(const std::string& id) const {
        const auto found =
            std::find_if(m_spans.begin(), m_spans.end(), [&](const Span& span) { return span.id == id; });
        return found == m_spans.end() ? nullptr : &*found;
    }

    /// Code runs on a worker thread, where a span can lose its parent. It belongs to the innermost step of its time.
    void adoptOrphans() {
        for (Span& span : m_spans) {
            if (span.kind() != "TOOL" || find(span.parentId) != nullptr)
                continue;
            for (const Span& step : m_spans) {
                if (isStep(step) && step.start <= span.start && span.start <= step.end)
                    span.parentId = step.id;
            }
        }
    }

    FoundRun readRun(const Span& agent) {
        AgentLog log("OpenInference trace");
        log.run.agent = strings::before(agent.name, ".run");
        if (!agent["output.value"].text().starts_with("<generator"))
            log.run.answer = agent["output.value"].toText();
        std::vector<ToolDefinition> called;
        // Each step is read once, even if a damaged trace leads in a circle.
        for (const Span& span : m_spans) {
            if (span.parentId == agent.id && isStep(span) && m_read.insert(&span).second)
                readStep(span, log, called);
        }
        FoundRun run = log.finish();
        if (run.task.empty())
            run.task = unpacked(agent["input.value"])["task"].text();
        for (ToolDefinition& tool : called) {
            if (std::ranges::count(run.tools, tool.name, &ToolDefinition::name) == 0)
                run.tools.push_back(std::move(tool));
        }
        return run;
    }

    void readStep(const Span& span, AgentLog& log, std::vector<ToolDefinition>& called) {
        const auto isModelCall = [&](const Span& child) { return child.parentId == span.id && child.kind() == "LLM"; };
        if (const auto first = std::ranges::find_if(m_spans, isModelCall); first != m_spans.end() && !log.hasPrompt())
            readOpening(*first, log);
        AgentAction& action = log.addAction();
        action.step.startedAt = span.start;
        action.step.seconds = span.end - span.start;
        if (span["output.value"].isString())
            action.shown = span["output.value"].text();
        if (span.error)
            action.error = MappedText(*span.error, 0);
        for (const Span& child : m_spans) {
            if (child.parentId != span.id)
                continue;
            if (child.kind() == "LLM")
                readModelCall(child, action);
            else if (child.kind() == "TOOL")
                called.push_back(readToolCall(child, action.step));
            else if (child.kind() == "AGENT")
                action.delegates.push_back(readRun(child));
        }
    }

    static void readOpening(const Span& span, AgentLog& log) {
        const std::vector<Message> sent = promptOf(span);
        if (!sent.empty())
            log.addPrompt(sent[0].text());
        if (sent.size() > 1 && sent[1].text().starts_with(kNewTask))
            log.addTask(sent[1].text().substr(kNewTask.size()));
    }

    static void readModelCall(const Span& span, AgentAction& action) {
        action.step.usage = span.usage();
        for (Message& reply : replyOf(span)) {
            action.reply = std::move(reply.content);
            // The spans of tools hold the other calls.
            if (!reply.calls.empty() && reply.calls[0].name == kInterpreterTool)
                action.calls = {std::move(reply.calls[0])};
        }
    }

    static ToolDefinition readToolCall(const Span& span, Step& step) {
        const std::string& name = span["tool.name"].isNull() ? span.name : span["tool.name"].text();
        const Data& output = span["output.value"];
        step.calls.push_back({.name = name,
                              .arguments = span["input.value"].toText().value_or(""),
                              .result = span.error ? span.error : output.toText(),
                              .resultIsJson = !output.isString() || span["output.mime_type"].text().ends_with("json"),
                              .failed = span.error.has_value()});
        return {name, span["tool.description"].text(), unpacked(span["tool.parameters"]).keys};
    }

    std::vector<Span> m_spans;
    std::unordered_set<const Span*> m_read;
};

} // namespace

bool isStep(const Span& span) {
    return span.kind() == "CHAIN" && span.name.starts_with("Step");
}

Runs readSmolagentsTrace(std::vector<Span> spans) {
    return TraceReader(std::move(spans)).read();
}

} // namespace gatewalk::formats
