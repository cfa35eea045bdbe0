"""Times how long diagnostics take to follow a keystroke in a 2,000-line file.

Usage: keystroke.py SERVER [ARGUMENT...], for instance `build/bin/gatewalk-lsp` or `ruff server`.
"""

import json
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

FUNCTION = '''def summarise_{n}(rows, limit=10):
    """Totals by region."""
    totals = {{}}
    for row in rows[:limit]:
        name = row["region"].strip().lower()
        totals[name] = totals.get(name, 0) + math.floor(row["amount"] * {n})
    return sorted(f"{{key}}: {{value:.2f}}" for key, value in totals.items())

print(summarise_{n}([]))

'''
TEXT = "import math\n" + "".join(FUNCTION.format(n=n) for n in range(200))
TYPED = "best = max(totals.values(), default=[len(name), 0])"
TYPED_ON_LINE = 1010


class Server:
    def __init__(self, command: list[str]) -> None:
        self.process = subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
        )

    def send(self, **message: object) -> None:
        assert self.process.stdin
        body = json.dumps({"jsonrpc": "2.0", **message}).encode()
        self.process.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self.process.stdin.flush()

    def receive(self) -> Any:
        assert self.process.stdout
        headers = dict(line.lower().split(b":") for line in iter(self.process.stdout.readline, b"\r\n"))
        return json.loads(self.process.stdout.read(int(headers[b"content-length"])))

    def await_diagnostics(self, version: int) -> Any:
        while True:
            message = self.receive()
            if (
                message.get("method") == "textDocument/publishDiagnostics"
                and message["params"].get("version") == version
            ):
                return message["params"]["diagnostics"]


def measure(server: Server, uri: str) -> list[float]:
    server.send(id=1, method="initialize", params={"processId": None, "rootUri": None, "capabilities": {}})
    while server.receive().get("id") != 1:
        pass
    server.send(method="initialized", params={})
    server.send(
        method="textDocument/didOpen",
        params={"textDocument": {"uri": uri, "languageId": "python", "version": 0, "text": TEXT}},
    )
    server.await_diagnostics(0)
    milliseconds = []
    for column, character in enumerate(TYPED):
        position = {"line": TYPED_ON_LINE, "character": column}
        change = {"range": {"start": position, "end": position}, "text": character}
        started = time.perf_counter()
        server.send(
            method="textDocument/didChange",
            params={"textDocument": {"uri": uri, "version": column + 1}, "contentChanges": [change]},
        )
        server.await_diagnostics(column + 1)
        milliseconds.append((time.perf_counter() - started) * 1000)
    return milliseconds


def main() -> None:
    server = Server(sys.argv[1:])
    with tempfile.TemporaryDirectory() as folder:
        times = measure(server, (Path(folder) / "steps.py").as_uri())
    server.process.kill()
    print(f"median {statistics.median(times):.1f} ms, 90th percentile {statistics.quantiles(times, n=10)[-1]:.1f} ms")


if __name__ == "__main__":
    main()
