"""Each format is found by its content, and damaged input is named."""

import gzip
import json
from pathlib import Path

import pytest
from records import CODE, REPLY, STEP, TASK, chat, lines, outcomes, python_run, steps_record

SAMPLES = Path(__file__).parent / "samples"


WRITTEN = {
    "wrapper": {"meta": float("nan"), "odd": "\ud800", "deep": {"log": [steps_record()]}},
    "transformers.agents": [
        {
            "llm_output": "",
            "tool_call": {"tool_name": "code interpreter", "tool_arguments": CODE},
            "observation": "\n42",
        }
    ],
    "TRAIL": {
        "trace_id": "t",
        "spans": [
            {
                "span_id": "1",
                "span_name": "Step 1",
                "span_attributes": STEP,
                "child_spans": [{"span_id": "2", "span_attributes": REPLY}],
            }
        ],
    },
    "Langfuse": {
        "observations": [
            {"id": "1", "name": "Step 1", "parentObservationId": None, "metadata": json.dumps({"attributes": STEP})},
            {"id": "2", "parentObservationId": "1", "metadata": {"attributes": REPLY}},
        ]
    },
    "Phoenix": lines(
        {"context.span_id": "1", "name": "Step 1", **{f"attributes.{key}": value for key, value in STEP.items()}},
        {"context.span_id": "2", "parent_id": "1", "attributes": REPLY},
    ),
    "Responses": {
        "output": [
            {"type": "function_call", "call_id": "c", "name": "run", "arguments": json.dumps({"code": CODE})},
            {"type": "function_call_output", "call_id": "c", "output": json.dumps({"stdout": "42\n", "stderr": ""})},
        ]
    },
    "hosted interpreter": [{"type": "code_interpreter_call", "code": "6 * 7", "outputs": [{"logs": "42"}]}],
    "hosted Anthropic tool": {
        "role": "assistant",
        "stop_reason": "end_turn",
        "content": [
            {"type": "server_tool_use", "id": "s", "name": "code_execution", "input": {"code": CODE}},
            {"type": "code_execution_tool_result", "tool_use_id": "s", "content": {"stdout": "42\n", "return_code": 0}},
        ],
    },
    "headings over bare fences": f"### Code\n```\n{CODE}\n```\n### Result: OK\n```\n42\n```\n",
    "DeepAnalyze": f"````text\n<Code>\n```python\n{CODE}\n```\n</Code>\n<Execute>\n42\n</Execute>\n````\n",
    "rStar-Math": [
        {
            "query": "?",
            "response": "<code>\nn = 6\n<end_of_step>\n\nprint(n * 7)\n<end_of_code>\n<output>42<end_of_output>",
        }
    ],
    "a streamed assistant": "\nassistant > code_interpreter\n\n6 * 7\n\noutput >\n\n42\n\nassistant > Done",
    "LangChain's debug events": (
        "[chain/start] [chain:AgentExecutor] Entering Chain run with input:\n{}\n"
        f'[tool/start] [chain:AgentExecutor > tool:Python_REPL] Entering Tool run with input:\n"{CODE}"\n'
        '[tool/end] [chain:AgentExecutor > tool:Python_REPL] [2ms] Exiting Tool run with output:\n"42"\n'
    ),
    "escaped fences": chat(
        "python", {"code": CODE}, "Successfully executed:\n\\`\\`\\`python\nx\n\\`\\`\\`\nStdout: 42"
    ),
    "a label and a request": chat("python", {"code": CODE}, "The output is as follows:\n42\nPlease continue."),
    "a label in brackets": chat("python", {"code": CODE}, "[Full output]... 42"),
    "a cut start": chat("python", {"code": "print('a' * 99)\n" + CODE}, "[TRUNCATED: the end follows].. aa\n42"),
    "a variable called final_answer": chat("python", {"code": "final_answer = 6 * 7\nprint(final_answer)"}, "42"),
    "code that is logged twice": lines({"step": 1, "code": CODE}, {"step": 1, "code": CODE, "output": "42"}),
    "Biomni at a prompt": (
        f"===== Ai Message =====\n\n<execute>{CODE}</execute>\n"
        "===== Ai Message =====\n\n<observation>42</observation>\n"
        + repr(([f"===== Ai Message =====\n<execute>{CODE}</execute>", "<observation>42</observation>"], "Done"))
    ),
    "CodeAct": {
        "history": [TASK, {"role": "assistant", "content": "<execute> 6 * 7 </execute>"}],
        "latest_output": {"content": "Observation:\nOut[1]: 42\nYou have 4 steps left and 2 chances.\n"},
    },
    "OpenHands": lines(
        {"id": 1, "source": "agent", "action": "run_ipython", "args": {"code": CODE}},
        {"id": 2, "source": "agent", "observation": "run_ipython", "cause": 1, "content": "42"},
    ),
    "nanobot": lines(
        {"_type": "metadata"}, *chat("exec", {"command": 'python3 -c "print(6 * 7)"'}, "42\n\nExit code: 0")
    ),
    "messages as a string": {"messages": json.dumps(chat("python", {"code": CODE}, "42"))},
    "growing history": [
        {"messages": chat("python", {"code": CODE}, "42") + more}
        for more in ([], [{"role": "assistant", "content": "42"}])
    ],
    "tool-integrated reasoning": {"code": [f"```python\n{CODE}\n```\n```output\n42\n```\n\\boxed{{42}}"]},
    "a bare reply": [{**steps_record()["steps"][0], "code_action": None, "model_output": CODE}],
    "a structured reply": [
        {**steps_record()["steps"][0], "code_action": None, "model_output": json.dumps({"thought": "", "code": CODE})}
    ],
    "pasted in a fence": f"My run:\n\n```json\n{json.dumps(steps_record(), indent=1)}\n```\n",
    "Markdown": f"# Notes\n\n```sh\nls\n```\n\n```python\n{CODE}\n```\n\n```output\n42\n```\n",
}


@pytest.mark.parametrize("name", WRITTEN)
def test_format_is_read_and_compared(gatewalk, name):
    text = WRITTEN[name] if isinstance(WRITTEN[name], str) else json.dumps(WRITTEN[name], indent=1)
    assert outcomes(gatewalk.json("replay", gatewalk.write("run", text))) == ["match"]
    assert outcomes(gatewalk.json("replay", gatewalk.write("run", text.replace("42", "43")))) == ["differs"]


@pytest.mark.parametrize("sample", sorted(path.name for path in SAMPLES.iterdir()))
def test_sample_from_the_real_library_is_reproduced(gatewalk, sample):
    found = outcomes(gatewalk.json("replay", SAMPLES / sample))
    assert set(found) - {"consistent"} == {"match"}


def test_a_turn_that_only_calls_a_tool_is_shown(gatewalk):
    session = lines({"_type": "metadata"}, *chat("weather", {"city": "Oslo"}, "rain"))
    shown = gatewalk("replay", gatewalk.write("run", session)).stdout
    assert "nanobot session" in shown and 'weather({"city": "Oslo"})\n      → rain\n' in shown


def test_a_trace_goes_on_across_a_list_of_langfuse_pages(gatewalk):
    pages = list(map(json.loads, (SAMPLES / "langfuse_api.json").read_text().splitlines()))
    assert len(pages) > 1
    assert outcomes(gatewalk.json("replay", gatewalk.write("run", json.dumps(pages)))) == ["match"] * 3


def test_langfuse_observations_need_no_metadata(gatewalk):
    observations = map(json.loads, (SAMPLES / "langfuse_dump.json").read_text().splitlines())
    text = lines(*({**item, "metadata": None} for item in observations if item["type"] != "TOOL"))
    assert outcomes(gatewalk.json("replay", gatewalk.write("run", text)))[1] == "match"


def test_a_trace_supplies_results_that_are_never_printed(gatewalk):
    [call] = gatewalk.json("replay", SAMPLES / "otlp.json")[0]["tools"]
    assert (call["provenance"], call["result"]) == ("recorded", '{"price": 2.5, "sold_out": False}')


ENCODINGS = {
    "gzip": lambda text: gzip.compress(text.encode()),
    "BOM": lambda text: text.encode("utf-8-sig"),
    "UTF-16": lambda text: text.encode("utf-16"),
    "UTF-16 from a big-endian machine": lambda text: ("\ufeff" + text).encode("utf-16-be"),
    "CRLF and blank lines": lambda text: ("\n" + text.replace("\n", "\r\n\r\n")).encode(),
    "back to back": lambda text: text.replace("\n", "").encode(),
}


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_encoding_changes_nothing(gatewalk, encoding):
    text = 2 * (json.dumps({"question": "Grüße 😀", **steps_record()}, ensure_ascii=False) + "\n")
    expected = gatewalk.json("replay", gatewalk.write("runs", text))
    assert [row["task"] for row in expected] == ["Grüße 😀"] * 2
    assert gatewalk.json("replay", gatewalk.write("runs", ENCODINGS[encoding](text))) == expected


def test_text_in_another_encoding_is_pointed_out(gatewalk):
    text = json.dumps({"question": "Grüße", **steps_record()}, ensure_ascii=False)
    done = gatewalk("replay", "--json", gatewalk.write("runs", text.encode("cp1252")))
    assert json.loads(done.stdout)["outcome"] == "match" and "byte 17 is not UTF-8" in done.stderr


@pytest.mark.parametrize("damaged", ['{"steps": [{"code_action": "pri', '{"steps": [', '{"steps": oops}', "Traceback"])
def test_damaged_record_is_reported_and_the_rest_loads(gatewalk, damaged):
    gatewalk.write("runs.jsonl", lines(steps_record()) + damaged + "\n" + lines(steps_record(), steps_record()))
    done = gatewalk("replay", "--json", "runs.jsonl")
    assert (done.returncode, done.stdout.count("\n")) == (0, 3)
    assert "runs.jsonl:2: the record is" in done.stderr


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (None, "no such file"),
        (b" \n", "the file is empty"),
        (b"PK\3\4\0\0\0", "the archive cannot be read"),
        (json.dumps(steps_record()).encode("utf-16-le"), "UTF-16 without a byte order mark"),
        (b'[\n{"step_number": 1, "code_a', "line 2: the file is cut off"),
        (gzip.compress(json.dumps(steps_record()).encode())[:40], "cut off"),
        (b'{"name": "package"}', "no agent run was found"),
        (b'{"gatewalk": "recording", "version": 99}', "version 99"),
    ],
)
def test_unreadable_file_names_the_cause(gatewalk, content, cause):
    if content is not None:
        gatewalk.write("bad.json", content)
    done = gatewalk("replay", "bad.json")
    assert done.returncode == 2
    assert "bad.json" in done.stderr and cause in done.stderr


def test_cut_off_document_keeps_its_whole_steps(gatewalk, root):
    text = (root / "resources/examples/revenue.json").read_text()
    done = gatewalk("replay", "--json", gatewalk.write("cut.json", text[: text.index('"step_number": 3')]))
    assert (done.returncode, done.stdout.count("\n")) == (2, 2)
    assert "cut off" in done.stderr


def streamed_events():
    arguments = json.dumps({"code": CODE})
    result = {"type": "code_execution_result", "stdout": "42\n", "stderr": "", "return_code": 0}
    blocks = [
        {"type": "server_tool_use", "id": "c1", "name": "code_execution", "input": {}},
        {"type": "code_execution_tool_result", "tool_use_id": "c1", "content": result},
    ]
    yield {"type": "message_start", "message": {"type": "message", "role": "assistant", "content": []}}
    yield {"type": "content_block_start", "index": 0, "content_block": blocks[0]}
    for at in range(0, len(arguments), 3):
        delta = {"type": "input_json_delta", "partial_json": arguments[at : at + 3]}
        yield from ({"type": "content_block_delta", "index": 0, "delta": delta}, {"type": "ping"})
    yield {"type": "content_block_stop", "index": 0}
    yield {"type": "content_block_start", "index": 1, "content_block": blocks[1]}
    yield {"type": "message_stop"}


@pytest.mark.parametrize(
    "text",
    [
        lines(*streamed_events()),
        json.dumps(list(streamed_events())),
        "".join(f"event: {event['type']}\ndata: {json.dumps(event)}\n\n" for event in streamed_events()),
    ],
    ids=["lines", "list", "server-sent"],
)
def test_a_streamed_reply_is_put_together(gatewalk, text):
    [row] = gatewalk.json("replay", gatewalk.write("run", text))
    assert (row["code"], row["outcome"]) == (CODE, "match")


def test_a_trace_may_hold_only_its_first_prompt(gatewalk):
    def call(code, shown):
        arguments = json.dumps({"code": code})
        reply = json.dumps([{"tool.name": "run_python", "tool.args": arguments}])
        return [
            {"gen_ai.operation.name": "call_llm", "gen_ai.output": reply},
            {"gen_ai.tool.name": "run_python", "gen_ai.tool.args": arguments, "gen_ai.output": shown},
        ]

    attributes = [*call(CODE, "42"), *call("print(total + 1)", "43")]
    attributes[0]["gen_ai.input.messages"] = json.dumps([TASK])
    spans = [
        {"context": {"trace_id": 1, "span_id": n}, "start_time": n, "attributes": each}
        for n, each in enumerate(attributes, 1)
    ]
    rows = gatewalk.json("replay", gatewalk.write("run", json.dumps({"spans": spans})))
    assert [(row["run"], row["outcome"]) for row in rows] == [(1, "match"), (1, "match")]
    assert rows[0]["task"] == TASK["content"]


def test_code_whose_output_was_not_logged_is_still_a_step(gatewalk):
    log = lines({"step": 1, "code": CODE, "output": "42"}, {"step": 2, "code": "print(total + 1)"})
    assert outcomes(gatewalk.json("replay", gatewalk.write("run", log))) == ["match", "unrecorded"]


def test_a_numbered_step_may_be_a_bare_name(gatewalk):
    log = lines({"step": 1, "code": "n = 42", "output": ""}, {"step": 2, "code": "n", "output": "42"})
    assert outcomes(gatewalk.json("replay", gatewalk.write("run", log))) == ["match", "match"]


@pytest.mark.parametrize("found", [[{"type": "web_search_result", "title": "Tea", "encrypted_content": "AAAA"}], []])
def test_an_encrypted_result_is_not_taken_for_an_empty_one(gatewalk, found):
    code = "import json\nprint(json.loads(await web_search({'query': 'tea'}))[0]['title'])"
    parts = [
        {"type": "server_tool_use", "id": "s", "name": "code_execution", "input": {"code": code}},
        {
            "type": "server_tool_use",
            "id": "w",
            "name": "web_search",
            "input": {"query": "tea"},
            "caller": {"tool_id": "s"},
        },
        {"type": "web_search_tool_result", "tool_use_id": "w", "content": found},
        {"type": "code_execution_tool_result", "tool_use_id": "s", "content": {"stdout": "Tea\n", "return_code": 0}},
    ]
    log = json.dumps({"role": "assistant", "stop_reason": "end_turn", "content": parts})
    [row] = gatewalk.json("replay", gatewalk.write("run", log))
    assert row["outcome"] == "unavailable" and "web_search" in row["reason"]


def test_a_given_variable_stays_missing_where_a_later_step_also_binds_it(gatewalk):
    steps = [("print(len(context))", "9"), ("print(context[0])\nfor context in 'ab':\n    pass", "x")]
    rows = gatewalk.json("replay", gatewalk.write("run", python_run(*steps)))
    assert outcomes(rows) == ["unavailable"] * 2 and "`context`" in rows[1]["reason"]
