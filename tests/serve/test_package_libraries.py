"""Scalars, records and exceptions of installed libraries."""

import csv
import http
import io
import sqlite3
import statistics
import urllib.error
import urllib.parse
import uuid

import httpx
import numpy
import pandas
import pytest
import requests
import sympy
from gatewalk import Interpreter, Opaque, replay
from gatewalk._formulas import formula_of
from langchain_core.documents import Document
from langchain_core.messages import AIMessage
from PIL import Image
from smolagents import AgentImage, ChatMessage, MessageRole, TokenUsage


@pytest.mark.parametrize(
    "code",
    [
        "numpy.int64(3)",
        "{numpy.uint8(1): numpy.float32(0.1), 2: {numpy.float64(2)}}",
        "[numpy.bool_(True), numpy.complex64(1j), numpy.str_('a'), numpy.uint64(2**64 - 1), numpy.float16('nan')]",
        "[numpy.datetime64('2026-03-01T12:00:00.000000001'), numpy.timedelta64(3, 'D'), numpy.datetime64('NaT', 's')]",
    ],
)
def test_numpys_scalars_come_out_as_themselves(code):
    seen = []
    with Interpreter({"take": seen.append}, imports=["numpy"], record="run.jsonl") as interpreter:
        seen.append(interpreter.run(f"import numpy\ntake({code})\n{code}").value)
    assert list(map(repr, seen)) == [repr(eval(code, {"numpy": numpy}))] * 2
    assert [step.outcome for step in replay("run.jsonl")] == ["match"]


class Throttled(requests.HTTPError):
    def __init__(self, seconds):
        super().__init__(f"wait {seconds} s")
        self.seconds = seconds


@pytest.mark.parametrize(
    "error, module, caught_as",
    [
        (requests.HTTPError("404"), "requests", "requests.HTTPError"),
        (requests.ConnectTimeout("slow"), "requests", "requests.RequestException"),
        (requests.exceptions.InvalidURL("bad"), "requests.exceptions", "requests.exceptions.InvalidURL"),
        (Throttled(3), "requests", "requests.HTTPError"),
        (httpx.HTTPStatusError("500", request=None, response=None), "httpx", "httpx.HTTPError"),
        (pandas.errors.EmptyDataError("none"), "pandas.errors", "pandas.errors.EmptyDataError"),
        (urllib.error.HTTPError("u", 404, "Not Found", None, None), "urllib.error", "urllib.error.URLError"),
        (sqlite3.IntegrityError("twice"), "sqlite3", "sqlite3.DatabaseError"),
        (csv.Error("odd"), "csv", "csv.Error"),
        (statistics.StatisticsError("empty"), "statistics", "statistics.StatisticsError"),
    ],
    ids=lambda it: it if isinstance(it, str) else type(it).__name__,
)
@pytest.mark.filterwarnings("ignore:gatewalk")
def test_a_tools_exception_is_caught_by_its_librarys_class(error, module, caught_as):
    def fail():
        raise error

    code = f"""import {module}
try:
    fail()
except {caught_as} as error:
    seen = type(error).__name__, str(error), getattr(error, 'seconds', None), isinstance(error, OSError)
"""
    expected = {"fail": fail}
    exec(code, expected)
    with Interpreter([fail], imports=[module.partition(".")[0], module], record="run.jsonl") as interpreter:
        assert interpreter.run("try:\n    fail()\nexcept Exception as e:\n    print(e)").stdout == f"{error}\n"
        step = interpreter.run(f"{code}seen")
    assert (step.error, step.value) == (None, expected["seen"])
    assert [step.outcome for step in replay("run.jsonl")] == ["match"] * 2


@pytest.mark.parametrize(
    "value",
    [
        [Document("text", metadata={"page": 1, "id": uuid.UUID(int=1)})],
        AIMessage("", tool_calls=[{"name": "f", "args": {}, "id": "1"}]),
        ChatMessage(MessageRole.USER, "hello"),
        http.HTTPStatus.NOT_FOUND,
        urllib.parse.urlparse("a://b/c"),
        [pandas.Timestamp("2026-03-01", tz="Asia/Tokyo"), {pandas.Timedelta("1h"): pandas.Index(["a"], name="n")}],
        [{"a": 1}.keys(), {"a": 1}.values(), {"a": [1]}.items()],
    ],
    ids=lambda value: repr(value)[:20],
)
def test_what_a_tool_gave_reaches_another_as_itself(value):
    seen = []
    with Interpreter({"give": lambda: value, "take": seen.append}) as interpreter:
        step = interpreter.run("it = give()\ntake(it)\nprint(repr(it))")
    assert (step.error, step.stdout, type(seen[0]), repr(seen[0])) == (None, f"{value!r}\n", type(value), repr(value))


def test_no_class_is_made_that_was_not_handed_in():
    with Interpreter(imports=["smolagents"]) as interpreter:
        assert isinstance(interpreter.run("import smolagents\nsmolagents.TokenUsage(1, 2)").value, Opaque)
        interpreter.define(variables={"usage": TokenUsage(3, 4)})
        assert interpreter.run("usage").value == TokenUsage(3, 4)


def test_generators_come_in():
    def count(stop):
        yield from range(stop)

    with Interpreter([count]) as interpreter:
        assert interpreter.run("numbers = count(3)\nnext(numbers), list(numbers)").value == (0, [1, 2])
        assert "more than 1,000,000 items" in interpreter.run("count(10**12)").error.message


def test_an_image_of_smolagents_comes_in():
    with Interpreter({"draw": lambda: AgentImage(Image.new("RGB", (2, 1), "red"))}) as interpreter:
        assert interpreter.run("draw()").value.getpixel((1, 0)) == (255, 0, 0)


FORMULAS = """
x, n = symbols('x'), Symbol('n', positive=True, integer=True)
formulas = [
    Integer(3), Rational(-1, 2), sqrt(2), pi * I, -oo, 2**Integer(200), Float(0.1), pi.evalf(60), Float(-2.5e-7),
    expand((x - n) ** 3) / 7, sin(x) ** 2 - exp(-x) * log(n), factorial(n), Abs(x), Max(x, 2), Eq(x**2, 4), x > 1,
    solve(x**2 - x - 1), solve([x + n - 3, x - n - 1]), solve(x**2 < 4), solveset(x**2 > 1, x, S.Reals),
    Matrix([[1, x], [0, 2]]).inv(), ImmutableMatrix([n]), Tuple(1, x), true, S.Reals, FiniteSet(1, x), {(x, n): {n}},
]
"""


def test_sympys_objects_come_out_as_themselves():
    expected = {}
    exec(f"from sympy import *{FORMULAS}", expected)
    with Interpreter(imports=["sympy"]) as interpreter:
        step = interpreter.run(f"from sympy import *{FORMULAS}formulas")
        assert [(type(it), it, str(it)) for it in step.value] == [
            (type(it), it, str(it)) for it in expected["formulas"]
        ]
        for code in ("Function('f')(x)", "Integral(x, x)"):
            assert isinstance(interpreter.run(code).value, Opaque)


@pytest.mark.parametrize(
    "tree", [["sympify", "1"], ["sin", "1"], ["Rational", "1", 1], ["S", "register"], ["Function", ["S", "One"]]]
)
def test_a_formula_is_never_parsed_or_called(tree):
    with pytest.raises((TypeError, ValueError)):
        formula_of(tree)


def test_a_formula_is_not_worked_out():
    ten = ["Rational", 10, 1]
    assert isinstance(formula_of(["Pow", ten, ["Rational", 10**10, 1]]), sympy.Pow)


def test_a_solution_reaches_a_tool_and_replays():
    seen = []
    with Interpreter({"take": seen.append}, imports=["sympy"], record="run.jsonl") as interpreter:
        assert interpreter.run("import sympy\ntake(sympy.solve([2 * sympy.Symbol('x') - 1]))").error is None
    assert seen == [{sympy.Symbol("x"): sympy.Rational(1, 2)}]
    assert [step.outcome for step in replay("run.jsonl")] == ["match"]


@pytest.mark.parametrize(
    "code",
    [
        "pandas.Timestamp('2026-03-01 12:00:00.123456789')",
        "pandas.Timestamp('1960-03-01 12:00:00.000000001', tz='Europe/Paris')",
        "[pandas.Timedelta(-1), pandas.Timedelta(1999), pandas.Timedelta(days=1)]",
        "{pandas.Timestamp(5): pandas.Timestamp('2026-03-01')}",
        "pandas.Series([pandas.Timestamp(5), pandas.Timestamp('2026-03-01'), pandas.Timedelta(7), 'x'])",
    ],
)
def test_times_of_pandas_keep_their_nanoseconds(code):
    seen = []
    with Interpreter([seen.append], imports=["pandas"]) as interpreter:
        seen.append(interpreter.run(f"import pandas\nappend(value := {code})\nvalue").value)
    expected = eval(code, {"pandas": pandas})
    assert [repr(it) for it in seen] == [repr(expected)] * 2
    if isinstance(expected, pandas.Series):
        assert list(map(type, seen[0])) == list(map(type, expected))


@pytest.mark.filterwarnings("ignore:gatewalk")
@pytest.mark.parametrize("kind, mode", [("PNG", "RGBA"), ("PNG", "P"), ("JPEG", "RGB"), ("GIF", "P"), ("BMP", "L")])
def test_an_opened_image_keeps_its_class_format_and_pixels(kind, mode):
    def facts(image):
        image.save(io.BytesIO(), image.format)
        return type(image), image.format, image.mode, image.info, image.convert("RGBA").tobytes()

    Image.effect_mandelbrot((9, 7), (-2, -1, 1, 1), 20).convert("RGB").convert(mode).save(file := io.BytesIO(), kind)
    variables = {"data": file.getvalue(), "given": Image.open(file)}
    with Interpreter(variables=variables, imports=["PIL.*", "io"]) as interpreter:
        images = interpreter.run("import io\nfrom PIL import Image\nImage.open(io.BytesIO(data)), given").value
    assert list(map(facts, images)) == [facts(Image.open(file))] * 2
