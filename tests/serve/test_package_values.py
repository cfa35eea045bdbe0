"""Tools' values and exceptions: the code sees what it would see in plain Python."""

import collections
import contextlib
import dataclasses
import datetime
import decimal
import enum
import fractions
import io
import json
import pathlib
import runpy
import typing
import uuid
import zoneinfo

import numpy
import pydantic
import pytest
from gatewalk import Interpreter, replay


class Tier(str, enum.Enum):  # noqa: UP042
    GOLD = "gold"
    BEST = "gold"
    TIN = "tin"

    def discount(self, price):
        return price / 2 if self is Tier.GOLD else price


class Right(enum.Flag):
    READ = 1
    WRITE = 2


class Point(typing.NamedTuple):
    x: int
    y: int

    @property
    def taxi(self):
        return self.x + self.y


@dataclasses.dataclass(frozen=True, order=True)
class Item:
    name: str
    price: decimal.Decimal = dataclasses.field(default=decimal.Decimal("1.50"), repr=False)


@dataclasses.dataclass
class Cart:
    items: list
    tier: Tier = Tier.TIN
    _token: str = dataclasses.field(default="secret", repr=False)

    @property
    def total(self):
        return sum(item.price for item in self.items)

    def add(self, name):
        self.items.append(Item(name))

    def is_signed(self):
        return self._token == "secret"

    def __len__(self):
        return len(self.items)

    def __iter__(self):
        return iter(self.items)


class Page(pydantic.BaseModel):
    number: int
    tags: list[str] = []
    tier: Tier = Tier.TIN

    def following(self):
        return Page(number=self.number + 1)


class Missing(KeyError):
    pass


class Refused(ConnectionError, ValueError):
    def __init__(self, status):
        super().__init__(f"status {status}")
        self.status_code = status


def fail(kind):
    errors = {"missing": Missing("k"), "refused": Refused(404), "pair": ValueError(1, (2,)), "empty": LookupError()}
    if kind in errors:
        raise errors[kind]
    return {"json": lambda: json.loads("{"), "file": lambda: open("/no/such"), "text": b"\xff".decode}[kind]()


DATA = [
    datetime.datetime(2026, 10, 25, 2, 30, fold=1, tzinfo=zoneinfo.ZoneInfo("Europe/Paris")),
    datetime.time(1, tzinfo=datetime.timezone(datetime.timedelta(hours=2), "EET")),
    {"due": datetime.date(2026, 1, 1), (1, b"\xff"): decimal.Decimal("1.50"), "big": -(10**30), "s": {frozenset({1})}},
    [uuid.UUID(int=1), pathlib.Path("a/b.txt"), pathlib.PurePosixPath("/c"), fractions.Fraction(1, 3), range(2)],
    [collections.Counter("aab"), collections.deque([1], 3), collections.OrderedDict(a=bytearray(b"x"))],
]
TOOLS = {
    "cart": lambda: Cart([Item("tea")]),
    "page": lambda: Page(number=1),
    "point": lambda: Point(1, 2),
    "tier": lambda: Tier.GOLD,
    "rights": lambda: Right.READ | Right.WRITE,
    "describe": lambda it: f"{type(it) in (Cart, Page, Point, Tier, Right, Item)} {it!r}",
    "dump": lambda page: page.model_dump(exclude_unset=True),
    "data": lambda: DATA,
    "fail": fail,
}
CATCH = "try:\n    fail({!r})\nexcept {} as e:\n    print(e.args, e, {})"


@pytest.mark.parametrize("profile", ["standard", "smolagents"])
@pytest.mark.parametrize(
    "code",
    [
        "t = tier()\nprint(t, [t], t == 'gold', t is tier(), t.name, t.value, t.discount(8), list(type(t)))",
        "r = rights()\nprint(r, type(r).READ in r, describe(r), describe(tier()))",
        "p = point()\nx, y = p\nprint(p, x, p.y, p.taxi, p._asdict(), describe(p._replace(x=5)))",
        "c = cart()\nc.add('milk')\nprint(c, c.total, len(c), [i.name for i in c], c.is_signed(), describe(c))",
        "c = cart()\nc.items.append(c.items[0])\nc.tier = tier()\nprint(c.total, describe(c), c == cart())",
        "i = cart().items[0]\nprint(i < i, {i: 1}, i == cart().items[0], describe(i))",
        "p = page()\nprint(p, [p], p.model_dump(), p.model_dump_json(), p.following().number, dict(p))",
        "p = page()\nprint(dump(p))\np.tags = ['a']\nprint(dump(p), describe(p), describe(p.model_copy()))",
        "print(data(), data()[0].isoformat(), data()[3][1].suffix)",
        CATCH.format("missing", "KeyError", "[e]"),
        CATCH.format("refused", "OSError", "e.status_code, isinstance(e, ValueError)"),
        CATCH.format("pair", "ValueError", 0),
        CATCH.format("empty", "LookupError", 0),
        CATCH.format("file", "FileNotFoundError", "e.errno, e.filename"),
        CATCH.format("text", "UnicodeDecodeError", 0),
        "import json\n" + CATCH.format("json", "json.JSONDecodeError", "e.pos, e.msg"),
    ],
)
def test_the_code_prints_what_python_prints_and_replays(code, profile):
    with contextlib.redirect_stdout(io.StringIO()) as expected:
        exec(code, dict(TOOLS))
    with Interpreter(TOOLS, record="run.jsonl", profile=profile, imports=["json"]) as interpreter:
        step = interpreter.run(code)
    assert (step.error, step.stdout) == (None, expected.getvalue())
    assert [step.outcome for step in replay("run.jsonl")] == ["match"]


@pytest.mark.parametrize("value", [*DATA, Tier.GOLD, Point(1, 2), Cart([Item("a")]), Page(number=2)], ids=repr)
def test_it_comes_back_as_itself_without_a_jail(value):
    seen = []
    settings = {"host.python": "/no/python"}
    with Interpreter({"echo": lambda it: seen.append(it) or it}, {"given": value}, settings=settings) as interpreter:
        step = interpreter.run("echo(given)")
    assert (step.error, seen, repr(step.value)) == (None, [value], repr(value))


def test_a_back_end_reads_the_values_in_a_recording(root):
    with Interpreter(variables={"given": [DATA, DATA, Item("tea")]}, record="run.jsonl") as interpreter:
        interpreter.run("1")
    [definition, _] = json.loads(pathlib.Path("run.jsonl").read_text().splitlines()[-1])["journal"]["definitions"]
    data, again, item = runpy.run_path(root / "resources/backends/driver.py")["literal"](definition["value"])
    assert (repr(data), again is data, item.name) == (repr(DATA), True, "tea")


def test_a_large_result_needs_no_jail():
    rows = [{"id": number, "text": "x" * 100} for number in range(20_000)]
    with Interpreter({"rows": lambda: rows}, settings={"host.python": "/no/python"}) as interpreter:
        assert interpreter.run("rows()[-1]").value == rows[-1]


def test_the_users_object_can_hold_a_librarys():
    with Interpreter({"cart": lambda: Cart([numpy.arange(4)])}, imports=["numpy.*"]) as interpreter:
        assert interpreter.run("int(cart().items[0].sum())").value == 6


def test_the_codes_own_dataclass_reaches_a_tool_with_its_fields():
    with Interpreter({"take": dataclasses.asdict}) as interpreter:
        code = (
            "import dataclasses\n@dataclasses.dataclass\nclass R:\n    n: int\n    more: list\ntake(R(1, [R(2, [])]))"
        )
        assert interpreter.run(code).value == {"n": 1, "more": [{"n": 2, "more": []}]}


@pytest.mark.parametrize(
    "code, error",
    [
        ("cart()._token", "AttributeError"),
        ("page().parse_file('a.json')", "AttributeError"),
        ("c = cart()\nc._token = 'mine'\nc._client_fields += ('_token',)\nc.is_signed()", "TypeError"),
        ("c = cart()\nc._client_key = 'subprocess.Popen|'\ndescribe(c)", "TypeError"),
        ("cart().items[0].name = 'other'", "FrozenInstanceError"),
    ],
)
def test_only_the_public_surface_is_reachable(code, error):
    with Interpreter(TOOLS) as interpreter:
        assert interpreter.run(code).error.type == error


def test_a_model_that_a_function_defines_prints_by_its_short_name():
    class Ticket(pydantic.BaseModel):
        number: int

    with Interpreter(variables={"ticket": Ticket(number=1)}) as interpreter:
        assert interpreter.run("print([ticket])").stdout == f"{[Ticket(number=1)]}\n"
