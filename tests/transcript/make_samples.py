"""Writes the files in samples/ that need libraries which the tests themselves do without.

Run it by hand after: pip install anthropic langchain-core langfuse openai openinference-instrumentation-smolagents
opentelemetry-exporter-otlp-proto-common opentelemetry-sdk
"""

import json
from pathlib import Path

import anthropic.types
import openai.types.chat
import smolagents
from google.protobuf.json_format import MessageToDict
from langchain_core.load import dumpd
from langchain_core.messages import AIMessage, HumanMessage, ToolMessage, messages_to_dict
from langfuse import Langfuse
from mock_langfuse import mock_langfuse, moment
from openinference.instrumentation.smolagents import SmolagentsInstrumentor
from opentelemetry.exporter.otlp.proto.common.trace_encoder import encode_spans
from opentelemetry.sdk.resources import Resource
from opentelemetry.sdk.trace import TracerProvider
from opentelemetry.sdk.trace.export import SimpleSpanProcessor
from opentelemetry.sdk.trace.export.in_memory_span_exporter import InMemorySpanExporter
from scripted_agent import Lookup, ScriptedModel, scripted_agent

CODE = "total = 6 * 7\nprint(total)"


def save(name, value):
    text = value if isinstance(value, str) else json.dumps(value)
    (Path(__file__).parent / "samples" / name).write_text(text + "\n")


def traced(agent, exporter):
    exporter.clear()
    for member in [agent, *agent.managed_agents.values()]:
        member.prompt_templates["system_prompt"] = "Answer in code."
        member.prompt_templates["managed_agent"] = {"task": "{{task}}", "report": "{{name}} says: {{final_answer}}"}
    agent.run("Price the tea.")
    return exporter.get_finished_spans()


def traced_into_langfuse(agent, exporter, provider):
    """The spans of the run, and the pages in which the real client gets them back."""
    with mock_langfuse() as address:
        client = Langfuse(public_key="sample", secret_key="sample", base_url=address, tracer_provider=provider)
        spans = traced(agent, exporter)
        client.shutdown()
        pages = [client.api.observations.get_many(fields="core,basic,io,metadata")]
        while cursor := pages[-1].meta.cursor:
            pages.append(client.api.observations.get_many(fields="core,basic,io,metadata", cursor=cursor))
    return spans, pages


def trail_span(span, spans):
    """TRAIL is a data set, and has no library: real spans in its layout."""
    return {
        "timestamp": moment(span.start_time),
        "duration": f"PT{(span.end_time - span.start_time) / 1e9:f}S",
        "span_id": f"{span.context.span_id:016x}",
        "trace_id": f"{span.context.trace_id:032x}",
        "parent_span_id": span.parent and f"{span.parent.span_id:016x}",
        "span_name": span.name,
        "span_kind": "Internal",
        "status_code": span.status.status_code.name.title(),
        "status_message": span.status.description or "",
        "span_attributes": {key: str(value) for key, value in span.attributes.items()},
        "child_spans": [trail_span(child, spans) for child in spans if child.parent == span.context],
    }


def write_traces():
    exporter = InMemorySpanExporter()
    provider = TracerProvider(resource=Resource({}))
    provider.add_span_processor(SimpleSpanProcessor(exporter))
    # The instrumentation wraps the model classes that smolagents exports.
    smolagents.ScriptedModel = ScriptedModel
    SmolagentsInstrumentor().instrument(tracer_provider=provider)

    steps = ["price = lookup('tea')['price']\nprint(2 * price)", "final_answer(price)"]
    spans = traced(scripted_agent(steps, [Lookup({"tea": {"price": 2.5, "sold_out": False}}, "object")]), exporter)
    save("otlp.json", MessageToDict(encode_spans(spans)))
    save("sdk_console_spans.json", "\n".join(span.to_json(indent=None) for span in spans))

    clerk = scripted_agent(["final_answer(2.5)"], name="clerk", description="Knows prices.")
    manager = scripted_agent(["print(clerk(task='tea'))", "final_answer('done')"], managed_agents=[clerk])
    save("otlp_managed.json", MessageToDict(encode_spans(traced(manager, exporter))))

    steps.insert(1, "import csv")
    agent = scripted_agent(steps, [Lookup({"tea": {"price": 2.5}}, "object")])
    spans, pages = traced_into_langfuse(agent, exporter, provider)
    save("langfuse_api.json", "\n".join(page.json() for page in pages))
    save("langfuse_dump.json", "\n".join(item.model_dump_json() for page in pages for item in page.data))
    trace = {"trace_id": f"{spans[-1].context.trace_id:032x}", "spans": [trail_span(spans[-1], spans)]}
    save("trail.json", trace)
    save("trail_row.json", {"trace": json.dumps(trace), "labels": json.dumps({"errors": [], "scores": []})})


def write_langchain():
    call = {"name": "Python_REPL", "args": {"query": CODE}, "id": "c1"}
    messages = [
        HumanMessage("Multiply."),
        AIMessage("", tool_calls=[call]),
        ToolMessage("42\n", tool_call_id="c1"),
        AIMessage("42"),
    ]
    save("langchain_lc.json", dumpd(messages))
    save("langchain_typed.json", messages_to_dict(messages))
    save("langchain_flat.json", {"messages": [message.model_dump() for message in messages]})
    save("langchain_printed.log", f"{{'agent': {messages[:2]!r}}}\n----\n{{'tools': {messages!r}}}")


def write_chats():
    task = {"role": "user", "content": "Multiply."}
    call = {"id": "c1", "type": "function", "function": {"name": "python", "arguments": json.dumps({"code": CODE})}}
    asked = openai.types.chat.ChatCompletionMessage(role="assistant", tool_calls=[call]).model_dump()
    save("openai_chat.json", {"messages": [task, asked, {"role": "tool", "tool_call_id": "c1", "content": "42\n"}]})

    use = anthropic.types.ToolUseBlock(type="tool_use", id="c1", name="run_python", input={"code": CODE}).model_dump()
    result = {"type": "tool_result", "tool_use_id": "c1", "content": [{"type": "text", "text": "42"}]}
    save("anthropic.json", [task, {"role": "assistant", "content": [use]}, {"role": "user", "content": [result]}])


if __name__ == "__main__":
    write_traces()
    write_langchain()
    write_chats()
