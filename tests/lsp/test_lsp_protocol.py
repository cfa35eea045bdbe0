"""What no well-behaved client would send."""

import json
import os
import re
import subprocess

import pytest

URI = "untitled:a"


def frame(message):
    body = message if isinstance(message, bytes) else json.dumps({"jsonrpc": "2.0", **message}).encode()
    return b"Content-Length: %d\r\n\r\n%s" % (len(body), body)


def initialize(**capabilities):
    return frame({"id": "start", "method": "initialize", "params": {"capabilities": capabilities}})


def opened(text):
    item = {"uri": URI, "languageId": "python", "version": 1, "text": text}
    return frame({"method": "textDocument/didOpen", "params": {"textDocument": item}})


def pull(number):
    return frame({"id": number, "method": "textDocument/diagnostic", "params": {"textDocument": {"uri": URI}}})


@pytest.fixture
def exchange(build, tmp_path):
    def run(*frames):
        """Everything has arrived before the server reads, because the input is a file."""
        (tmp_path / "input").write_bytes(b"".join(frames))
        with (tmp_path / "input").open("rb") as stream:
            done = subprocess.run(
                [build / "bin" / "gatewalk-lsp", "--stdio"], stdin=stream, capture_output=True, timeout=60
            )
        replies = [json.loads(body) for body in re.split(rb"Content-Length: \d+\r\n\r\n", done.stdout)[1:]]
        return done.returncode, [reply for reply in replies if "method" not in reply]

    return run


@pytest.mark.parametrize(
    "bad,code",
    [
        (frame(b"{not json"), -32700),
        (frame(b'"\xff"'), -32700),
        (b"Content-Type: nothing\r\n\r\n", -32700),
        (frame(b"[" * 100_000 + b"]" * 100_000), -32700),
        (frame({"id": 1}), -32600),
        (frame({"id": 1, "method": "no/such"}), -32601),
        (frame({"id": 1, "method": "textDocument/hover", "params": 5}), -32602),
        (pull(1), -32602),
        (initialize(), -32600),
        (pull(1) + frame({"method": "$/cancelRequest", "params": {"id": 1}}), -32800),
    ],
    ids=range(10),
)
def test_it_answers_with_the_specified_error_and_keeps_serving(exchange, bad, code):
    unanswerable = frame({"method": "textDocument/didChange", "params": {}}) + frame({"method": "$/unknown"})
    _, (_, error, answer) = exchange(initialize(), bad, unanswerable, opened("import os"), pull(2))
    assert error["error"]["code"] == code
    assert answer["result"]["items"][0]["code"] == "gate/import"


def test_life_cycle(exchange):
    shutdown, leave = frame({"id": 9, "method": "shutdown"}), frame({"method": "exit"})
    status, replies = exchange(pull(1), initialize(), shutdown, pull(2), leave)
    assert status == 0
    assert [reply.get("error", {}).get("code") for reply in replies] == [-32002, None, None, -32600]
    assert exchange(initialize(), leave)[0] == 1


@pytest.mark.parametrize("encodings,column", [(["utf-16"], 7), (["utf-8", "utf-16"], 11)])
def test_positions_use_the_agreed_encoding_even_after_half_a_surrogate_pair(exchange, encodings, column):
    _, (_, answer) = exchange(
        initialize(general={"positionEncodings": encodings}), opened("'😀\ud83d', nothing"), pull(1)
    )
    assert answer["result"]["items"][0]["range"]["start"]["character"] == column


def test_it_goes_on_without_icu(build, tmp_path, require):
    for version in range(60, 100):
        (tmp_path / f"libicuuc.so.{version}").touch()
    environment = {**os.environ, "LD_LIBRARY_PATH": str(tmp_path)}
    tried = subprocess.run(
        [build / "bin" / "gatewalk", "run", "-"],
        input="'é'.upper()",
        env=environment,
        capture_output=True,
        encoding="utf-8",
    )
    require(tried.returncode != 0, "this build finds ICU by a path of its own, so ICU cannot be hidden from it")
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([build / "bin" / "gatewalk-lsp"], env=environment, **pipes) as server:

        def await_message(*frames, holding):
            server.stdin.write(b"".join(frames))
            server.stdin.flush()
            while header := server.stdout.readline():
                message = json.loads(server.stdout.read(int(header.split()[1]) + 2))
                if holding in str(message):
                    return message
            pytest.fail(f"the server ended with status {server.wait()}")

        lenses = frame({"id": "lenses", "method": "textDocument/codeLens", "params": {"textDocument": {"uri": URI}}})
        command = await_message(initialize(), opened("'é'.upper()"), lenses, holding="'lenses'")["result"][0]["command"]
        await_message(frame({"id": 1, "method": "workspace/executeCommand", "params": command}), holding="needs ICU")
        await_message(opened("é = 1"), pull("names"), holding="needs ICU")
