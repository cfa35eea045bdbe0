"""The sage back end with passagemath, whose Python is in GATEWALK_SAGE_PYTHON."""

import os

import pytest


@pytest.fixture
def run(gatewalk, require):
    python = os.environ.get("GATEWALK_SAGE_PYTHON")
    require(python, "GATEWALK_SAGE_PYTHON names no Python with Sage")
    return lambda *steps, flags=(): gatewalk.run(
        *steps, flags=["--backend", "sage", "--set", f"sage.python='{python}'", *flags]
    )


def test_code_goes_through_the_preparser(run):
    steps = run(
        "2^3", "1/2 + 1/3, (1/2).parent()", "R.<x,y> = QQ[]\n(x + y)^2", "[1..4], 5^^1, '%s^' % 2", flags=["--vars"]
    )
    assert [step["value"] for step in steps] == [
        "8",
        "(5/6, Rational Field)",
        "x^2 + 2*x*y + y^2",
        "([1, 2, 3, 4], 4, '2^')",
    ]
    assert {variable["name"] for variable in steps[2]["variables"]} == {"R", "x", "y"}


def test_errors_keep_their_line_numbers(run):
    code = '\n# 100%\nR.<t> = ZZ[]\na = 1 + \\\n    2\ns = """x\\\ny"""\n'
    raised, broken = run(code + "2^3 / 0", code + "a = = 1", flags=["--set", "sage.header='k = 2^5'"])
    assert (raised["error"]["type"], raised["error"]["line"]) == ("ZeroDivisionError", 8)
    assert "    2^3 / 0\n" in raised["error"]["text"]
    assert (broken["error"]["type"], broken["error"]["line"]) == ("SyntaxError", 8)


def test_imports_are_checked_in_code_that_only_sage_can_parse(run):
    refused, allowed = run("R.<x> = QQ[]\nimport os", "from sage.arith.misc import gcd\ngcd(12, 18)")
    assert (refused["status"], refused["error"]["line"], allowed["value"]) == ("blocked", 2, "6")
