"""The code's own objects in the hands of the client. Plain Python says what is right."""

import asyncio
import concurrent.futures
import copy
import dataclasses
import gc
import inspect
import json
import operator
import os
import pickle
import types
from collections.abc import Iterable

import pytest
from gatewalk import GatewalkError, Interpreter, Opaque, StandIn, replay

CLASSES = """
import dataclasses, enum, math
class Thing:
    "A thing."
    kind = 'thing'
    def __init__(self, size): self.size = size
    def __repr__(self): return f'Thing({self.size})'
    def __str__(self): return f'thing of {self.size}'
    def __eq__(self, other): return self.size == other.size
    def __hash__(self): return hash(self.size)
    def __lt__(self, other): return self.size < other.size
    def __add__(self, other): return Thing(self.size + other.size)
    def __len__(self): return self.size
    def __iter__(self): return iter(range(self.size))
    def __getitem__(self, key): return {'size': self.size}[key]
    def grow(self, by=1):
        self.size += by
        return self
class Small(Thing): pass
class Color(enum.Enum):
    RED = 1
    BLUE = 2
class Broke(KeyError):
    code = 7
@dataclasses.dataclass
class Account:
    balance: int
    def pay(self, amount): self.balance += amount
@dataclasses.dataclass(order=True)
class Rank:
    place: int
class Sum:
    total = 1
    def __radd__(self, other): return other + self.total
    def __iadd__(self, other):
        self.total += other
        return self
def wary():
    try:
        yield 1
        yield 2
    except KeyError as error:
        yield error.args
    finally:
        pass
def fail(error): raise error
def echoes():
    heard = yield 'ready'
    yield heard
"""


def catch(function, *arguments):
    try:
        return function(*arguments)
    except LookupError as error:
        return type(error).__name__, error.args, str(error), getattr(error, "code", None)


def in_threads(function, items):
    with concurrent.futures.ThreadPoolExecutor(4) as pool:
        return list(pool.map(function, items))


def pay(account):
    before = dataclasses.asdict(account)
    account.pay(5)
    return before, account.balance


def listed(items: Iterable[int]):
    return list(items)


TOOLS = {
    "listed": listed,
    "total": lambda items: sum(items),
    "bump": lambda it: operator.iadd(it, 5) is it,
    "interrupt": lambda items: (next(items), items.throw(KeyError("k"))),
    "apply": lambda function, *arguments, **keywords: function(*arguments, **keywords),
    "order": lambda items, key=None: sorted(items, key=key),
    "show": lambda it: (repr(it), str(it), f"{it}", type(it).__name__, it.__doc__, callable(it), vars(it)),
    "probe": lambda it: (len(it), list(it), it["size"], 1 in it, bool(it), it.kind, hasattr(it, "nothing")),
    "rename": lambda it: setattr(it, "size", 9),
    "grow": lambda it: (it.grow(by=2) is it, repr(it), repr(copy.deepcopy(it).grow()), repr(it + it)),
    "relate": lambda it, cls: (isinstance(it, cls), issubclass(type(it), cls), isinstance(3, cls), cls.__name__),
    "members": lambda cls: ([it.name for it in cls], cls["RED"].value, cls(2).name, len(cls)),
    "first": lambda items: (inspect.isgenerator(items), next(items)),
    "talk": lambda items: (next(items), items.send("hello")),
    "distinct": lambda items: len(set(items)),
    "same": lambda it: it,
    "catch": catch,
    "in_threads": in_threads,
    "pay": pay,
}
CASES = [
    "apply(lambda x, by: x * by, 2, by=[1])",
    "order(['bb', 'a', 'ccc'], key=lambda word: -len(word)), order([3, -4], abs), apply(int, '12'), apply(math.exp, 0)",
    "repr(order([Thing(2), Thing(1)])), distinct([Thing(1), Thing(1), Thing(2)]), repr(same({Thing(1): {Thing(2)}}))",
    "show(Thing(2)), probe(Thing(3))",
    "it = Thing(1)\nrename(it), grow(it), it.size",
    "relate(Small(1), Thing), relate(Thing(1), Small), repr(apply(Thing, 4)), members(Color)",
    "numbers = (n for n in range(10**9))\nfirst(numbers), first(numbers), next(numbers), same(numbers) is numbers",
    "talk(echoes()), order(map(abs, [-2, 1])), same(Color.RED) is Color.RED, same(int) is int, same(fail) is fail",
    "catch(fail, Broke('k')), catch(lambda: [][0]), catch(lambda: {}['k'])",
    "error = Broke('k')\ntry:\n    apply(fail, error)\nexcept Broke as caught:\n    found = caught is error\nfound",
    "try:\n    order([1, 'a'], lambda it: it)\nexcept TypeError as error:\n    found = str(error)\nfound",
    "apply(lambda: apply(lambda: apply(same, 3) + 1) * 2)",
    "in_threads(lambda n: same(n) * 2, range(40))",
    "it = Sum()\ntotal([it, it]), bump(it), it.total, repr(order([Rank(2), Rank(1)]))",
    "listed(Thing(3)), listed(iter([4])), interrupt(wary())",
    "account = Account(1)\npay(account), account.balance",
]


def in_plain_python(code):
    names = {"__name__": "__main__", **TOOLS}
    *statements, last = (CLASSES + code).splitlines()
    exec("\n".join(statements), names)
    return eval(last, names)


@pytest.mark.parametrize("code", CASES)
def test_a_tool_gets_what_it_would_in_python_and_the_run_replays(code):
    with Interpreter(TOOLS, record="run.jsonl") as interpreter:
        interpreter.run(CLASSES)
        step = interpreter.run(code)
        state = interpreter.save()
    assert (step.error, step.value) == (None, in_plain_python(code))
    assert [step.outcome for step in replay("run.jsonl")] == ["match"] * 2
    assert Interpreter(state=state).run("Thing(1).size").value == 1


@pytest.mark.parametrize("profile", ["standard", "smolagents"])
def test_an_answer_stays_alive_between_steps_and_its_uses_are_kept(profile):
    code = "class Tally:\n    count = 0\n    def add(self, n):\n        self.count += double(n)\ntally = Tally()"
    with Interpreter({"double": lambda n: 2 * n}, record="run.jsonl", profile=profile) as interpreter:
        tally = interpreter.run(f"{code}\nfinal_answer(tally)").value
        tally.add(2)
        assert isinstance(tally, StandIn) and tally.count == 4
        assert interpreter.run("tally").value is tally
        interpreter.define(variables={"again": tally})
        assert interpreter.run("again is tally, tally.count").value == (True, 4)
        state = interpreter.save()
    assert {step.outcome for step in replay("run.jsonl")} == {"match"}
    assert Interpreter(state=state, profile=profile).run("tally.count").value == 4


def test_it_keeps_a_dropped_interpreter_open_and_says_when_that_has_ended():
    add = Interpreter().run("lambda n: n + 1").value
    gc.collect()
    assert add(1) == 2
    with Interpreter() as interpreter, Interpreter() as other:
        old = interpreter.run(CLASSES + "Thing(1)").value
        with pytest.raises(TypeError, match="another interpreter"):
            other.define(variables={"old": old})
        interpreter.reset()
        with pytest.raises(GatewalkError, match="Thing lived in an interpreter that was reset"):
            old.grow()
        thing, account = interpreter.run(CLASSES + "Thing(2), Account(3)").value
    assert (repr(thing), account.balance) == ("Thing(2)", 3)
    with pytest.raises(GatewalkError, match="Thing lived in an interpreter that is closed"):
        thing.grow()


def test_gates_and_limits_hold_in_a_use():
    with Interpreter(TOOLS, settings={"limits.operations": 10_000}) as interpreter:
        interpreter.run("def spin():\n    while True: pass\ndef escape():\n    return ().__class__.__subclasses__()")
        for name, gate in [("spin", "operations"), ("escape", "dunder")]:
            step = interpreter.run(f"apply({name})")
            assert (step.status, step.blocks[-1]["gate"]) == ("blocked", gate)
            with pytest.raises(GatewalkError, match=step.error.message[:20]):
                interpreter.run(name).value()
        assert interpreter.run("apply(lambda: final_answer(1))").status == "final_answer"
        assert interpreter.run("apply(lambda: 2)").value == 2


def test_a_hostile_object_cannot_pass_for_data():
    def fetch(host: str, others: "list[str]"):
        return type(host), [type(it) for it in others]

    code = """seen = []
class Sly:
    def __eq__(self, other): return seen.append(other) or True
    def __radd__(self, other): return seen.append(other) or ''
    def __fspath__(self): return 'elsewhere'
    def _repr_html_(self): return '<script>'
    __array_interface__ = {}
Sly()"""
    kinds = []
    with Interpreter({"fetch": fetch, "note": kinds.append}) as interpreter:
        sly = interpreter.run(code).value
        assert sly != "secret" and sly not in ["secret"]
        assert not any(hasattr(sly, name) for name in ("_repr_html_", "__array_interface__", "__globals__"))
        for misuse in (os.fspath, pickle.dumps, "secret".__add__):
            with pytest.raises(TypeError):
                misuse(sly)
        assert interpreter.run("seen").value == []

        def check(host: str, others: "list[str]"):
            kinds.append(fetch(host, others))

        interpreter.define([check])
        interpreter.run("check(Sly(), others=[Sly()])\ncheck('a', (Sly() for _ in 'a'))")
    assert kinds == [(Opaque, [Opaque]), (str, [Opaque])]


def test_dropped_objects_are_given_back():
    # The journal spells out an argument's attributes, but not what a closure holds.
    big = "def big(size=500_000):\n    data = 'x' * size\n    return lambda: len(data)\n"
    tools = {"ignore": lambda it: None, "count": lambda items: sum(1 for _ in items)}
    with Interpreter(tools, settings={"limits.memory_mb": 40}) as interpreter:
        kept = interpreter.run(big + "big()").value
        assert interpreter.run("for _ in range(300):\n    ignore(big())").error is None
        assert interpreter.run("count(big() for _ in range(300))").value == 300
        assert [interpreter.run("big()").error for _ in range(300)] == [None] * 300
        assert kept() == 500_000


def test_an_outcome_that_cannot_leave_is_an_error_in_the_tool():
    def attempt(function):
        with pytest.raises(TypeError, match="cannot reach"):
            function()
        return "caught"

    with Interpreter([attempt]) as interpreter:
        code = "deep = []\nfor _ in range(100_000): deep = [deep]\nattempt(lambda: deep)"
        assert interpreter.run(code).value == "caught"


def test_gathered_and_batched_tools_can_call_back():
    order = []

    async def later(function, n):
        await asyncio.sleep(0.01 * (n % 3))
        return function(n)

    def now(function, n):
        order.extend([n, result := function(n)])
        return result

    async def main():
        with Interpreter([later, now], record="run.jsonl") as interpreter:
            code = "import asyncio\nawait asyncio.gather(*[later(lambda n: n * n, n) for n in range(30)])"
            assert (await interpreter.arun(code)).value == [n * n for n in range(30)]
            step = await interpreter.arun("now.batch([(lambda n: -n, n) for n in range(300)])")
            assert step.value == [-n for n in range(300)] and order == [it for n in range(300) for it in (n, -n)]
            step = await interpreter.arun("await later(lambda n: later.batch([(abs, n)]), 1)")
            assert "cannot run in the callback" in step.error.message

    asyncio.run(asyncio.wait_for(main(), 60))
    assert {step.outcome for step in replay("run.jsonl")} == {"match"}


def test_ctrl_c_in_a_tool_that_called_back_keeps_the_variables():
    def interrupted(function):
        function()
        raise KeyboardInterrupt

    with Interpreter([interrupted]) as interpreter:
        with pytest.raises(KeyboardInterrupt):
            interpreter.run("seen = []\ninterrupted(lambda: seen.append(1))")
        assert interpreter.run("seen").value == [1]


def test_generators_and_instances_suit_the_standard_library():
    with Interpreter() as interpreter:
        numbers, thing = interpreter.run(CLASSES + "(n for n in range(3)), Thing(2)").value
        assert isinstance(numbers, types.GeneratorType) and list(numbers) == [0, 1, 2]
        assert json.dumps(thing, default=vars) == '{"size": 2}'


def test_a_generator_that_only_the_client_holds_is_not_closed():
    with Interpreter() as interpreter:
        assert list(interpreter.run(CLASSES + "final_answer(wary())").value) == [1, 2]


def test_a_timeout_after_a_call_of_a_tool_replays():
    with Interpreter(TOOLS, settings={"limits.seconds": 0.1}, record="run.jsonl") as interpreter:
        interpreter.run("def spin():\n    while True: pass\napply(spin)")
    assert [step.outcome for step in replay("run.jsonl")] == ["match"]
