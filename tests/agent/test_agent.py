"""The agent loop, against a scripted model on loopback."""

import re
import shlex
import signal
import subprocess
import sys
import threading

import pytest
from faults import HEARS_CTRL_C, files_end_at
from waiting import eventually

SEARCH = '''
def web_search(query: str, count: int = 5):
    """Finds papers, as a JSON list of objects with a title and a year."""
    return [{"title": f"{query} {n}", "year": 2021 + n * n % 7 % 4} for n in range(count)]
'''


def block(code):
    return f"I will run this.\n```python\n{code}\n```"


def told(model):
    """What the model was told after each of its replies."""
    return [message["content"] for message in model.requests[-1]["messages"][3::2]]


def outcomes(gatewalk, *flags):
    return [row["outcome"] for row in gatewalk.json("replay", *gatewalk.folder.glob(".gatewalk/runs/*"), *flags)]


def test_the_first_example_of_the_manual_answers(gatewalk, model, root):
    shown = re.search(r"^gatewalk (agent .*)", (root / "docs/agent.md").read_text(), re.MULTILINE)[1]
    command = shown.replace("http://localhost:8080/v1", gatewalk.environment.pop("GATEWALK_ENDPOINT"), 1)
    assert command != shown
    model.script = [block("final_answer(sum(n for n in range(2, 542) if all(n % d for d in range(2, n))))")]
    assert gatewalk(*shlex.split(command)).stdout == "24133\n"


def test_it_charts_search_results_after_a_blocked_import(gatewalk, model):
    gatewalk.write("site/papers.py", SEARCH)
    gatewalk.write("site/papers-1.dist-info/METADATA", "Name: papers\nVersion: 1\n")
    gatewalk.write("site/papers-1.dist-info/entry_points.txt", "[gatewalk.tools]\nweb_search = papers:web_search\n")
    gatewalk.write("p.toml", f"tools.entry_points = true\nhost.python = '{sys.executable}'")
    gatewalk.environment |= {"PYTHONPATH": str(gatewalk.folder / "site"), "GATEWALK_API_KEY": "sk-test"}
    search = "import json\npapers = json.loads(web_search('agents', count=20))\nprint(len(papers), papers[0])"
    model.script = [
        block(search + "\nimport matplotlib.pyplot as plt"),
        429,
        block(search),
        503,
        block(
            "from collections import Counter\nyears = Counter(paper['year'] for paper in papers)\n"
            "final_answer('\\n'.join(f'{year} {\"#\" * n} {n}' for year, n in sorted(years.items())))"
        ),
    ]
    done = gatewalk("agent", "Chart 20 papers by year.", "--model", "m", "--policy", "p.toml", "--tool-log", "calls")
    assert (done.returncode, done.stdout) == (0, "2021 ######### 9\n2022 ##### 5\n2023 ###### 6\n"), done.stderr
    assert "Round 3 of 10" in done.stderr and done.stderr.count("trying again") == 2
    first = model.requests[0]
    assert (first["path"], first["model"], first["key"]) == ("/v1/chat/completions", "m", "Bearer sk-test")
    assert "def web_search(query: str, count: int = ...) -> str:" in first["messages"][0]["content"]
    assert "collections, " in first["messages"][0]["content"]
    refusal, observation = told(model)
    assert "line 4: import of 'matplotlib.pyplot' is not allowed" in refusal and "You can import: " in refusal
    assert "20 {'title': 'agents 0', 'year': 2021}" in observation
    # The first step's search came before its import, and still was not made.
    assert len((gatewalk.folder / "calls").read_text().splitlines()) == 1
    assert outcomes(gatewalk) == ["match"] * 3


def test_each_kind_of_mistake_is_explained_and_replays(gatewalk, model):
    model.script = [
        block("import math\ndef area(r): return math.pi * r ** 2\ntotal = area(1)"),
        block("print(totl, area(2), math.e)"),
        block("print(total"),
        block("print('before')\n1 / 0"),
        block("write_file('../out', 'x')"),
        block("write_file('..' + '/out', 'x')"),
        block("write_file('a')"),
        "The answer is three.",
        {"message": {"content": "```python\nfinal_answer(3"}, "finish_reason": "length"},
        block("final_answer(round(total))"),
    ]
    *rounds, ending = gatewalk.json("agent", "Go.", "--set", "tools.enable=['write_file']")
    assert (ending["ending"], ending["answer"], ending["rounds"]) == ("final_answer", "3", 10)
    assert [each["observation"] for each in rounds[:-1]] == told(model)
    lessons = [
        "printed nothing",
        "did you mean 'total'?",
        "SyntaxError",
        "before\n\nError:",
        "None of the code was run",
    ]
    lessons += ["This refusal is final", "missing the argument 'content'", "had no code", "cut off"]
    for lesson, message in zip(lessons, told(model), strict=True):
        assert lesson in message
    assert told(model)[-1].endswith("The next step is your last, so call final_answer(...) in it.")
    assert outcomes(gatewalk) == ["match"] * 7 + ["no-code"] * 2 + ["match"]


def test_refusals_escalate_although_the_check_finds_them_first(gatewalk, model):
    model.script = [block("read_file('../x')")] * 3 + [block("final_answer('May I?')")]
    gatewalk("agent", "Go.", "--set", "tools.enable=['read_file']")
    assert ["ask how to go on" in message for message in told(model)] == [False, False, True]
    assert outcomes(gatewalk) == ["match"] * 4


def test_a_rejected_step_runs_in_a_replay_that_allows_it(gatewalk, model):
    model.script = [block("import json\nprint(1)"), block("final_answer(1)")]
    gatewalk("agent", "Go.", "--profile", "smolagents")
    assert outcomes(gatewalk) == ["match", "match"]
    assert outcomes(gatewalk, "--allow-import", "json") == ["differs", "match"]


@pytest.mark.parametrize(
    "reply",
    [
        "Thought: easy.\n<code>\nfinal_answer(7)\n</code>",
        "```\nfinal_answer(7)\n```",
        "```python final_answer(7)```",
        "final_answer(7)",
        "```py\nfinal_answer(7)",
        "1. First:\n   ```Python\r\n   if True:\r\n       x = 7\r\n   ```\n2. Then:\n```python\nfinal_answer(x)\n```",
        "```bash\nls\n```\n````python\ntext = '''\n```\n'''\nfinal_answer(7)\n````\n```\n7 apples\n```",
        "<think>\n```python\nfinal_answer(1)\n```\n</think>\n```python\nfinal_answer(7)\n```",
        "```python\nfinal_answer(7)\n```\nObservation: made up\n```python\nimport os\n```",
        "Not ```python final_answer(1)``` this time.\n```python\nfinal_answer(7)\n```",
        "Maybe ```python\nfinal_answer(1)\n``` would do, but no.\n```\nfinal_answer(7)\n```",
        "Thought: I could write\n```python\nfinal_answer(1)\n```\nbut no.\n<code>\nfinal_answer(7)\n</code>",
        "I avoid <code>final_answer(1)</code>.\n```python\nfinal_answer(7)\n```",
        "```python\nfinal_answer(1)\n```\nThat is wrong.\n```python\nfinal_answer(7)\n```",
        "Try\n```python\nfinal_answer(1)\n```\nOutput: 1. No.\n</think>\n```python\nfinal_answer(7)\n```",
        "Try\n```python\nfinal_answer(1,\n</think>\nfinal_answer(7)",
        "```python\nfinal_answer('a</think>7'.split('</think>')[1])\n```",
        "```python\ntext = '''\n```sh\nls\n```\n'''\nfinal_answer(len(text) - 7)\n```",
        "```python\nx = 7  # without ```\nfinal_answer(x)\n```",
        "<code>\nfinal_answer(len('</code>'))\n</code>",
        "```python\nfinal_answer(len('a ``` b'))",
        '```c++\nputs("it\'s");\n```\n```python\nfinal_answer(7)  # done```',
        {"message": {"content": block("final_answer(7)") + "\nObservation: sev"}, "finish_reason": "length"},
        {"message": {"content": [{"type": "text", "text": block("final_answer(7)")}]}},
    ],
)
def test_code_is_found(gatewalk, model, reply):
    model.script = [reply]
    done = gatewalk("agent", "-", "--max-rounds", 1, "--quiet", input="Go.")
    assert (done.stdout, done.stderr) == ("7\n", "")


@pytest.mark.parametrize(
    ("text", "finish_reason", "complaint"),
    [
        ("```python\nwrite_file('a', 'half')", "content_filter", "cut off"),
        (block("write_file('a', 'draft')") + "\nBut first", "content_filter", "cut off"),
        ("write_file('a', 'half')", "abort", "cut off"),
        (block("write_file('a', 'draft')") + "\nNo, wait. Better", "length", "cut off"),
        (block("write_file('a', 'draft')") + "\nOr rather:\n" + block("print(1)"), "stop", "several blocks"),
        (block("write_file('a', 'draft')") + "\n</think>\nI need to know more.", "stop", "had no code"),
        ("I must not run <code>write_file('a', 'x')</code> without asking.", "stop", "had no code"),
        (block("n = 1\nwrite_file('a', 'x')") + "\nIgnore that and run:\n" + block("print(n)"), "stop", "several"),
        (block("n = 1") + "\nIn the next step I finish with:\n```python\nfinal_answer(n)\n```", "stop", "several"),
    ],
)
def test_in_doubt_nothing_runs(gatewalk, model, text, finish_reason, complaint):
    model.script = [{"message": {"content": text}, "finish_reason": finish_reason}, block("final_answer(7)")]
    assert gatewalk("agent", "Go.", "--set", "tools.enable=['write_file']").stdout == "7\n"
    assert not (gatewalk.folder / "a").exists() and complaint in told(model)[0]


def test_a_tool_log_that_cannot_be_written_ends_the_run(gatewalk, model):
    model.script = [block("final_answer(list_dir())")]
    done = gatewalk("agent", "Go.", "--set", "tools.enable=['list_dir']", "--tool-log", "/dev/full")
    assert done.returncode == 2 and "cannot write /dev/full" in done.stderr


def test_the_round_limit_and_a_tool_error_end_the_run(gatewalk, model):
    model.script = [block("read_file('none')")] * 3
    flags = ["Go.", "--max-rounds", 2, "--set", "tools.enable=['read_file']"]
    done = gatewalk("agent", *flags)
    assert done.returncode == 1 and "no final answer after 2 rounds" in done.stderr
    assert gatewalk.json("agent", *flags, "--set", "tools.fail_on_tool_error=true")[-1]["ending"] == "tool_error"


def test_the_recording_grows_step_by_step_and_is_protected(gatewalk, model):
    recording = gatewalk.folder / "run.jsonl"
    model.script = [
        block("write_file('run.jsonl', '')"),
        lambda: block(f"final_answer({recording.read_text().count('stdout')})"),
    ]
    done = gatewalk("agent", "Go.", "--record", "run.jsonl", "--set", "tools.enable=['write_file']")
    assert done.stdout == "1\n" and "protected file" in told(model)[0]


@pytest.mark.parametrize(
    ("script", "complaint"),
    [
        ([401], "status 401: 'not with Bearer [the key]'"),
        ([500] * 3, "gave up after 3 attempts"),
        ([{}], "no chat completion"),
    ],
)
def test_a_failing_endpoint_is_reported(gatewalk, model, script, complaint):
    model.script = script
    gatewalk.environment["GATEWALK_API_KEY"] = "sk-test"
    done = gatewalk("agent", "Go.", "--retries", 2)
    assert done.returncode == 2 and complaint in done.stderr and "sk-test" not in done.stderr
    assert model.script == [] and list(gatewalk.folder.glob(".gatewalk/runs/*")) == []


def test_there_is_no_default_endpoint(gatewalk, model):
    gatewalk.environment["OPENAI_BASE_URL"] = gatewalk.environment.pop("GATEWALK_ENDPOINT")
    done = gatewalk("agent", "Go.")
    assert done.returncode == 2 and "there is no default" in done.stderr and model.requests == []


@pytest.mark.parametrize("during", ["step", "request"])
@pytest.mark.parametrize("rounds", [2, 10])
def test_ctrl_c_ends_the_run_where_it_is_and_keeps_its_steps(gatewalk, model, during, rounds):
    recording = gatewalk.write(".gatewalk/runs/run.jsonl", "")
    may_answer = threading.Event()
    model.script = [block("print(1)"), block("import time\ntime.sleep(25)") if during == "step" else may_answer.wait]
    flags = ["--record", recording, "--max-rounds", rounds]
    process = gatewalk.start("agent", "Go.", *flags, stderr=subprocess.PIPE, text=True, **HEARS_CTRL_C)
    eventually(lambda: "sleep" in recording.read_text() if during == "step" else len(model.requests) == 2)
    process.send_signal(signal.SIGINT)
    said = process.communicate(timeout=20)[1]
    may_answer.set()
    assert process.returncode == -signal.SIGINT and "Round 2" in said
    assert not any(words in said for words in ("Round 3", "Fix the code", "error"))
    assert outcomes(gatewalk) == (["match", "match"] if during == "step" else ["match"])


def test_a_full_disk_ends_the_run_and_keeps_its_steps(gatewalk, model):
    model.script = [block("print(1)"), block("print('x' * 9000)")]
    done = gatewalk("agent", "Go.", **files_end_at(8000))
    assert done.returncode == 2 and "cannot write .gatewalk/runs/" in done.stderr
    assert outcomes(gatewalk) == ["match", "unrecorded"]


def test_no_escape_from_the_model_reaches_the_terminal(gatewalk, model):
    escapes = "\x1b[2J\x9b1m\u202e"
    model.script = [escapes + block(f"print({escapes!r})\nraise ValueError({escapes!r})")]
    model.script.append(block(f"final_answer({escapes!r})"))
    done = gatewalk("agent", "Go.")
    assert done.stdout == "\\x1b[2J\\x9b1m\\u202e\n" and done.stderr.count(done.stdout.strip()) >= 3
    assert not set("\x1b\x9b\u202e") & set(done.stderr)
