"""The smolagents profile against the real executor, and the naming of its quirks."""

import os
import random
import re
import warnings
from pathlib import Path

import pytest
from smolagents_programs import Generator

HERE = Path(__file__).parent
PROFILE = ["--profile", "smolagents"]
SEEDS = int(os.environ.get("GATEWALK_SEEDS", 60))
# Our recursion goes deeper, and the caps take the real executor many seconds to reach.
NOT_COMPARED = {"shallow-recursion-limit", "base-exceptions-escape", "while-iteration-cap", "operation-cap"}


def programs(name):
    """Pairs of a heading and the code below it."""
    sections = re.split(r"^## ", (HERE / name).read_text(), flags=re.MULTILINE)[1:]
    return [section.split("\n", 1) for section in sections]


QUIRK_CASES = [(heading.split()[0], heading.split()[1:], code) for heading, code in programs("quirk_programs.txt")]


def cases_except(quirks):
    return [pytest.param(*case, id=case[0]) for case in QUIRK_CASES if case[0] not in quirks]


def stable(text):
    return re.sub(r"0x[0-9a-f]+", "0x", re.sub(r"(Authorized imports are: )\[.*\]", r"\1", text))


def run_profile(gatewalk, steps, imports=()):
    return gatewalk.run(*steps, flags=[*PROFILE, *(f"--allow-import={module}" for module in imports)])


@pytest.fixture
def agrees(gatewalk, cpython):
    """Asserts that each step gives the real executor's log, value or error, and count of operations."""
    from smolagents import FinalAnswerTool
    from smolagents.local_python_executor import InterpreterError, LocalPythonExecutor

    def check(steps, imports=()):
        executor = LocalPythonExecutor(list(imports), timeout_seconds=None)
        executor.send_tools({"final_answer": FinalAnswerTool()})
        for code, ours in zip(steps, run_profile(gatewalk, steps, imports), strict=True):
            try:
                with warnings.catch_warnings(action="ignore"):
                    value = executor(code).output
                assert ours["operations"] == executor.state["_operations_count"]["counter"], code
                ending = str(value)
            except InterpreterError as error:
                ending = str(error)
            assert stable(ours["error"]["text"] if ours["error"] else ours["value"]) == stable(ending), code
            assert stable(ours["stdout"]) == stable(str(executor.state.get("_print_outputs", ""))), code

    return check


@pytest.mark.parametrize("seed", range(SEEDS))
def test_generated_programs_agree_with_smolagents(agrees, seed):
    agrees(Generator(random.Random(seed)).steps())


@pytest.mark.parametrize(("quirk", "imports", "code"), cases_except(NOT_COMPARED))
def test_quirk_is_reproduced(agrees, quirk, imports, code):
    agrees([code], imports)


@pytest.mark.parametrize(("quirk", "imports", "code"), cases_except({"shallow-recursion-limit"}))
def test_quirk_is_named(gatewalk, quirk, imports, code):
    [step] = run_profile(gatewalk, [code], imports)
    assert quirk in [found["id"] for found in step["quirks"]]


@pytest.mark.parametrize("code", [pytest.param(code, id=heading) for heading, code in programs("quiet_programs.txt")])
def test_departure_that_changes_nothing_stays_quiet(gatewalk, code):
    [step] = run_profile(gatewalk, [code])
    [python] = gatewalk.run(code)
    assert (step["status"], step["stdout"]) == ("ok", python["stdout"])
    assert step["quirks"] == []


def test_the_manual_and_the_cases_cover_the_same_quirks(root):
    documented = re.findall(r"^\| `([a-z-]+)` \|", (root / "docs" / "quirks.md").read_text(), flags=re.MULTILINE)
    assert set(documented) == {quirk for quirk, _, _ in QUIRK_CASES}


def test_quirk_says_where_and_what(gatewalk):
    code = "def f(text):\n    try:\n        return float(text)\n    except Exception:\n        return 0.0\nf('2')"
    [step] = run_profile(gatewalk, [code])
    [quirk] = step["quirks"]
    assert (step["value"], quirk["line"], quirk["column"]) == ("0.0", 3, 9)
    assert quirk["message"] == "`return` on line 3 was caught by `except Exception`"


@pytest.mark.parametrize("arguments", ["", "1, 2", "result=1", "1, answer=2", "{'answer': 1}", "{}", "{'a': 1}"])
def test_final_answer_takes_arguments_as_a_tool_does(agrees, arguments):
    agrees([f"final_answer({arguments})"])


def test_a_syntax_error_repeats_the_previous_log(agrees):
    agrees(["print('first')", "print(", "1 +"])


def test_final_answer_passes_every_handler(agrees):
    agrees(
        ["try:\n    final_answer(answer=[1])\nexcept BaseException:\n    print('caught')\nfinally:\n    print('end')"]
    )
