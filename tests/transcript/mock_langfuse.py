"""A stand-in for a Langfuse server on loopback, which the real client sends spans to and fetches observations from."""

import gzip
import json
import threading
from contextlib import contextmanager
from datetime import UTC, datetime
from http.server import BaseHTTPRequestHandler, HTTPServer

from opentelemetry.proto.collector.trace.v1.trace_service_pb2 import ExportTraceServiceRequest

PAGE_SIZE = 5


def moment(nanoseconds):
    return datetime.fromtimestamp(nanoseconds / 1e9, UTC).isoformat()


def plain(value):
    kind = value.WhichOneof("value")
    return [plain(item) for item in value.array_value.values] if kind == "array_value" else getattr(value, kind)


def observation(span):
    """Filled as the server's OtelIngestionProcessor fills it."""
    attributes = {pair.key: plain(pair.value) for pair in span.attributes}
    moved = ("input.value", "output.value", "llm.input_messages", "llm.output_messages")
    kept = {key: value for key, value in attributes.items() if not key.startswith(moved)}
    kind = attributes["openinference.span.kind"]
    return {
        "id": span.span_id.hex(),
        "traceId": span.trace_id.hex(),
        "parentObservationId": span.parent_span_id.hex() or None,
        "projectId": "sample",
        "type": "GENERATION" if kind == "LLM" else kind,
        "name": span.name,
        "startTime": moment(span.start_time_unix_nano),
        "endTime": moment(span.end_time_unix_nano),
        "level": "ERROR" if span.status.code == span.status.STATUS_CODE_ERROR else "DEFAULT",
        "statusMessage": span.status.message or None,
        "input": attributes.get("input.value"),
        "output": attributes.get("output.value"),
        "metadata": {"attributes": {key: v if isinstance(v, str) else json.dumps(v) for key, v in kept.items()}},
    }


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        request = ExportTraceServiceRequest.FromString(gzip.decompress(body) if body[:2] == b"\x1f\x8b" else body)
        scopes = [scope for resource in request.resource_spans for scope in resource.scope_spans]
        self.server.observations += [observation(span) for scope in scopes for span in scope.spans]
        self.answer(b"")

    def do_GET(self):
        newest_first = sorted(self.server.observations, key=lambda item: item["startTime"], reverse=True)
        start = int(self.path.partition("cursor=")[2].partition("&")[0] or 0)
        end = start + PAGE_SIZE
        meta = {"cursor": str(end)} if end < len(newest_first) else {}
        self.answer(json.dumps({"data": newest_first[start:end], "meta": meta}).encode())

    def answer(self, body):
        self.send_response(200)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)


@contextmanager
def mock_langfuse():
    """Gives its address."""
    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.observations = []
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()
