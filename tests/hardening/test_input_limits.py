"""Input beyond a limit of docs/limits.md is refused with its cause, in a process that has little memory."""

import gzip
import json
import os
import re
import resource
import subprocess

import pytest

MEGABYTE = 2**20


def capped():
    # A sanitizer reserves terabytes of addresses.
    if not os.environ.get("GATEWALK_SANITIZED"):
        resource.setrlimit(resource.RLIMIT_AS, (1500 * MEGABYTE, 1500 * MEGABYTE))


def refusal(gatewalk, *arguments, **options):
    done = gatewalk(*arguments, preexec_fn=capped, timeout=120, **options)
    assert done.returncode in (1, 2), done.stderr[-2000:]
    return done.stdout + done.stderr


@pytest.mark.parametrize("verb", ["run", "check"])
def test_source_size(gatewalk, verb):
    code = "1," * 5 * MEGABYTE
    assert "larger than 8 MB" in refusal(gatewalk, verb, gatewalk.write("big.py", code))
    assert "larger than 8 MB" in refusal(gatewalk, verb, "-", input=code)
    assert "larger than 256 MB" in refusal(gatewalk, verb, "/dev/zero")


NESTED = {
    "brackets": "(" * 100_000,
    "signs": "-" * 100_000 + "1",
    "a sum": "1" + "+1" * 100_000,
    "attributes": "a" + ".a" * 100_000,
    "lambdas": "lambda:" * 100_000 + "1",
    "conditions": "1 if 1 else " * 100_000 + "1",
    "elif": "if 0: pass\n" + "elif 0: pass\n" * 20_000,
    "indents": "".join(" " * depth + "if 1:\n" for depth in range(500)),
    "f-strings": "f'{" * 10_000,
}


@pytest.mark.parametrize("verb", ["run", "check"])
@pytest.mark.parametrize("shape", NESTED)
def test_source_nesting(gatewalk, verb, shape):
    assert re.search(
        "too (many|complex|deep)|nested", refusal(gatewalk, verb, gatewalk.write("deep.py", NESTED[shape]))
    )


def test_record_size_holds_after_unpacking(gatewalk):
    bomb = gzip.compress(b'{"text": "') + gzip.compress(b"a" * 16 * MEGABYTE) * 200
    assert "line 1: the record is larger than 256 MB" in refusal(gatewalk, "replay", gatewalk.write("a.gz", bomb))


def test_record_values_and_nesting(gatewalk):
    many = gatewalk.write("many.json", "[[" + "0," * 5_000_000 + "0]]")
    assert "more than 4,000,000 values" in refusal(gatewalk, "replay", many)
    assert "nested too deeply" in refusal(gatewalk, "replay", gatewalk.write("deep.json", "[" * 100_000 + "0"))


@pytest.mark.parametrize(
    "text",
    ["a = " + "[" * 100_000, "a" + ".a" * 100_000 + " = 1", "[a" + ".a" * 100_000 + "]", "#\n" * MEGABYTE],
    ids=["arrays", "keys", "tables", "size"],
)
def test_policy_size_and_nesting(gatewalk, text):
    said = refusal(gatewalk, "policy", "show", "--policy", gatewalk.write("deep.toml", text))
    assert re.search("nested|larger than 1 MB", said)


def test_nesting_of_tool_declarations(gatewalk):
    gatewalk.write("tools.json", "[" * 100_000 + "]" * 100_000)
    assert "nested more than" in refusal(gatewalk, "policy", "show", "--set", 'tools.declare=["tools.json"]')


def frame(body):
    return b"Content-Length: %d\r\n\r\n%s" % (len(body), body)


@pytest.mark.parametrize(
    ("server", "request_", "complaint"),
    [
        ("lsp", {"id": 7, "method": "initialize", "params": {"capabilities": {}}}, b"too large, nested too deeply"),
        ("dap", {"seq": 7, "type": "request", "command": "initialize", "arguments": {}}, b"ignored a message"),
    ],
)
@pytest.mark.parametrize("fault", ["size", "nesting"])
def test_a_server_refuses_a_message_and_answers_the_next(build, server, request_, complaint, fault):
    good = json.dumps(request_).encode()
    padding = b'"%s"' % (b"a" * 65 * MEGABYTE) if fault == "size" else b"[" * 500_000 + b"]" * 500_000
    stream = frame(good.replace(b"{}", b'{"x": %s}' % padding)) + frame(good)
    done = subprocess.run([build / "bin" / f"gatewalk-{server}"], input=stream, capture_output=True, preexec_fn=capped)
    assert done.returncode >= 0 and complaint in done.stdout and re.search(rb'"(id|request_seq)":7', done.stdout)
