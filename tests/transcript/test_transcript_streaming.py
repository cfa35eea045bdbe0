"""JSON Lines whose lines are parts of runs: the runs are told apart, and the file is not held in memory."""

import gzip
import json
import os
import random
import re
import resource
import subprocess
from pathlib import Path

import pytest
from records import CODE, REPLY, STEP, chat, lines, outcomes, steps_record


def span_lines(count):
    """Traces of two steps each that overlap in pairs, with the spans in the order in which they ended."""
    spans = []
    for trace in range(count):

        def add(name, start, end, parent, attributes, trace=trace):
            ids = {"trace_id": str(trace), "span_id": f"{trace} {name}", "parent_id": parent and f"{trace} {parent}"}
            times = {"start_time": 10 * trace + start, "end_time": 10 * trace + end}
            spans.append({**ids, **times, "name": name, "attributes": attributes})

        add("run", 1, 16, None, {"openinference.span.kind": "AGENT"})
        for number, code in enumerate([CODE, "print(total)"]):
            add(f"Step {number}", 2 + 7 * number, 8 + 7 * number, "run", {**STEP, "padding": "x" * 10_000})
            reply = {**REPLY, "llm.output_messages.0.message.content": f"<code>\n{code}"}
            add(f"model {number}", 3 + 7 * number, 4 + 7 * number, f"Step {number}", reply)
    return sorted(spans, key=lambda span: span["end_time"])


def message_lines(count):
    return [{"role": "system", "content": "x" * 20_000}, *chat("python", {"code": CODE}, "42")] * count


def step(number, code=CODE, **more):
    return {**steps_record()["steps"][0], "step_number": number, "code_action": code, **more}


def step_lines(count):
    return [step(1, padding="x" * 10_000), step(2, "print(total)", padding="x" * 10_000)] * count


def unordered_span_lines(count):
    spans = span_lines(count)
    random.Random(1).shuffle(spans)
    return spans


def session_lines(count):
    messages = [{"role": "user", "content": "x" * 20_000}, *chat("python", {"code": CODE}, "42")]
    return [{**message, "session_id": number} for message in messages for number in range(count)]


@pytest.mark.parametrize(("make", "steps"), [(span_lines, 2), (message_lines, 1), (step_lines, 2)])
def test_lines_that_are_parts_of_runs_are_streamed(gatewalk, build, make, steps):
    """The first run is replayed while the rest of the input has yet to come."""
    text = lines(*make(400))
    command = [build / "bin" / "gatewalk", "replay", "--json", "--jobs", "1", "-"]
    with (gatewalk.folder / "rows").open("w+") as rows:
        with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=rows, text=True) as process:
            process.stdin.write(text)
            assert rows.tell() > 0
        rows.seek(0)
        found = [json.loads(row) for row in rows]
    assert outcomes(found) == ["match"] * 400 * steps and found[-1]["run"] == 400


@pytest.mark.parametrize("order", ["start", "newest", "none"])
def test_the_order_of_spans_splits_no_run(gatewalk, order):
    chance = random.Random(1)
    keys = {"start": lambda s: s["start_time"], "newest": lambda s: -s["start_time"], "none": lambda _: chance.random()}
    rows = gatewalk.json("replay", gatewalk.write("run", lines(*sorted(span_lines(300), key=keys[order]))))
    assert outcomes(rows) == ["match"] * 600 and rows[-1]["run"] == 300


@pytest.mark.parametrize(
    ("make", "steps"), [(span_lines, 2), (unordered_span_lines, 2), (step_lines, 2), (session_lines, 1)]
)
def test_memory_does_not_follow_the_file(gatewalk, make, steps):
    def peak_megabytes(count):
        path = gatewalk.write("runs.gz", gzip.compress(lines(*make(count)).encode(), 1))
        rows, peaks = [], []
        # The pipe holds few rows, so the process is still there when most have been read.
        with gatewalk.start("replay", "--json", "--jobs=1", path, stdout=subprocess.PIPE) as process:
            for row in process.stdout:
                rows.append(json.loads(row))
                peaks += re.findall(r"VmHWM:\s*(\d+)", Path(f"/proc/{process.pid}/status").read_text())
        assert outcomes(rows) == ["match"] * count * steps and rows[-1]["run"] == count
        return int(peaks[-1]) / 1024

    # The second file is 40 MB larger. A sanitizer holds on to what is freed.
    assert peak_megabytes(2600) < peak_megabytes(600) + 15 or os.environ.get("GATEWALK_SANITIZED")


def test_without_room_for_a_temporary_file_nothing_is_lost(gatewalk):
    path = gatewalk.write("runs", lines(*unordered_span_lines(600)))
    done = gatewalk("replay", path, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (10**7, 10**7)))
    assert "1200 of the 1200" in done.stdout


def test_spans_are_grouped_by_agent_and_a_lost_tool_by_time(gatewalk):
    spans = [{**span, "trace_id": "shared"} for span in unordered_span_lines(150)]
    for span in spans:
        if span["name"] == "model 0":
            span["attributes"] = {**REPLY, "llm.output_messages.0.message.content": "<code>total = f(); print(total)"}
    tool = {"openinference.span.kind": "TOOL", "tool.name": "f", "output.value": "42"}
    spans += [{"trace_id": n, "span_id": "t", "start_time": 10 * n + 5, "attributes": tool} for n in range(150)]
    rows = gatewalk.json("replay", gatewalk.write("run", lines(*spans)))
    assert outcomes(rows) == ["match"] * 300 and rows[-1]["run"] == 150


NEW_TASK = {"task": "Again.", "task_images": None}
PLAN = {"plan": "Go on.", "model_output_message": None, "model_input_messages": chat("python", {"code": "1"}, "1")}
TWO_TASKS = [{"role": "user", "content": f"New task:\n{task}"} for task in "AB"]
CHAT = chat("python", {"code": CODE}, "42")


@pytest.mark.parametrize(
    ("records", "runs"),
    [
        ([NEW_TASK, step(1), NEW_TASK, step(1), step(1)], [1, 2, 3]),
        ([step(0), step(1), PLAN, step(2)], [1, 1, 1]),
        (
            [step(1), NEW_TASK, step(1, "total = total + 0\nprint(total)"), step(1, "print(total)"), step(1)],
            [1, 1, 1, 2],
        ),
        ([step(1), step(1, "for total in [42]:\n    print(total)")], [1, 2]),
        ([step(1), step(1, model_input_messages=TWO_TASKS)], [1, 1]),
        (CHAT + CHAT, [1, 2]),
        (CHAT + chat("python", {"code": "print(total)"}, "42"), [1, 1]),
        ([line for day in "12" for line in [{"role": "system", "content": "x" * 50 + day}, *CHAT]], [1, 2]),
    ],
)
def test_a_task_is_a_run_of_its_own_unless_it_goes_on_from_the_last(gatewalk, records, runs):
    rows = gatewalk.json("replay", gatewalk.write("run", lines(*records)))
    assert [(row["run"], row["outcome"]) for row in rows] == [(run, "match") for run in runs]


def test_damage_keeps_its_line_when_other_threads_parse(gatewalk):
    record = json.dumps({"padding": "x" * 50_000, **steps_record()})
    damaged = range(3, 100, 4)
    gatewalk.write("runs", "".join((record[:-2] if n in damaged else record) + "\n" for n in range(1, 101)))
    done = gatewalk("replay", "--json", "--jobs=3", "runs")
    assert [json.loads(row)["run"] for row in done.stdout.splitlines()] == list(range(1, 76))
    assert re.findall(r"runs:(\d+): the record is cut off", done.stderr) == list(map(str, damaged))
