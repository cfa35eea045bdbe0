"""The standard profile against CPython: written cases, and generated programs."""

import ast
import random
from pathlib import Path

import pytest
from program_generator import PRELUDE, Generator

FILES = sorted((Path(__file__).parent / "cases").glob("*.txt"))


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.stem)
def test_statements_behave_as_in_cpython(differences, path):
    report = differences(ast.unparse(statement) for statement in ast.parse(path.read_text()).body)
    assert not report, report


@pytest.mark.parametrize("seed", range(3))
def test_generated_programs_behave_as_in_cpython(differences, seed):
    generator = Generator(seed)
    report = differences((statement for _ in range(400) for statement in generator.function()), PRELUDE)
    assert not report, report


@pytest.mark.parametrize(
    "body",
    [
        "__private = 1; return locals(), eval('__private')",
        "n = 2; return eval('[f.__name__] * n', globals(), locals())",
        "d = {'x': 1, 'y': 2}; exec('del x', {}, d); return d",
        "d = {}\n try: exec('x = 1; 1 / 0', {}, d)\n except ZeroDivisionError: return d",
    ],
)
def test_eval_exec_and_locals_see_and_change_what_they_do_in_cpython(gatewalk, body):
    definition, scope = f"def f():\n {body}\n", {}
    exec(definition, scope)
    [step] = gatewalk.run(definition + "f()", flags=["--set", "builtins.allow=['eval', 'exec', 'globals', 'locals']"])
    assert step["value"] == repr(scope["f"]())


def test_containers_of_numbers_keep_cpythons_order(differences):
    chance = random.Random(1)

    def numbers():
        return [chance.choice([n, n, -n, n / 4, (n, 1)]) for n in chance.choices(range(200), k=chance.randint(0, 30))]

    def display():
        items = numbers()
        return chance.choice(
            [f"set({items})", f"frozenset({items})", f"{{1, *{items}}}", "{" + str([1, *items])[1:-1] + "}"]
        )

    forms = [
        lambda: f"{display()} {chance.choice('|&^-')} {display()}",
        lambda: (
            f"{display()}.{chance.choice(['union', 'intersection', 'difference', 'symmetric_difference'])}({numbers()})"
        ),
        lambda: f"[x for x in {display()}]",
        lambda: (
            f"(s := set({display()}), s.difference_update({numbers()}), s.update({numbers()}), s and s.pop(), s)[3:]"
        ),
        lambda: f"dict.fromkeys({numbers()}).keys() {chance.choice('|&^-')} {display()}",
        lambda: f"hash(frozenset({numbers()})), sorted({numbers()}, key=str, reverse={chance.random() < 0.5})",
        lambda: f"sorted({numbers()})",
    ]
    report = differences(chance.choice(forms)() for _ in range(1500))
    assert not report, report
