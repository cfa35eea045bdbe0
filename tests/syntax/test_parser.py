"""The parser and the symbol table, compared with CPython's."""

import ast
import os
import random
import re
import subprocess
import symtable
import sysconfig
import textwrap
import warnings
from pathlib import Path

import pytest

HERE = Path(__file__).parent
VALID = (HERE / "valid_programs.txt").read_text("utf-8").split("---\n")
BROKEN = (HERE / "broken_programs.txt").read_text("utf-8").split("---\n")
LIBRARY_FILES = int(os.environ.get("GATEWALK_LIBRARY_FILES", 25))
MUTANTS = int(os.environ.get("GATEWALK_MUTANTS", 10_000))
UNPLACED = re.compile(r"^(\d+\|(?:Module|arguments|comprehension|withitem|match_case)\|)[^|]*", re.MULTILINE)
TOKEN = re.compile(r"\w+|\n *| +|\*\*|[-+*/:=<>!]=|.")


@pytest.fixture
def probe(build):
    def describe(mode, programs):
        data = "".join(program + "\0" for program in programs).encode()
        done = subprocess.run(
            [build / "tests" / "syntax_probe", mode], input=data, capture_output=True, check=True, timeout=60
        )
        answers = done.stdout.decode().split("\0")[:-1]
        assert len(answers) == len(programs)
        return answers

    return describe


def cpython_error(program):
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        try:
            compile(program, "probe", "exec")
        except SyntaxError as error:
            return f"{type(error).__name__}|{error.lineno}|{error.msg}"
    return ""


def without_column(answer):
    return re.sub(r"^(\w+\|\d+)\|\d+", r"\1", answer.rstrip("\n"))


@pytest.fixture(scope="module")
def programs(cpython):
    paths = sorted(
        path for path in Path(sysconfig.get_path("stdlib")).rglob("*.py") if "site-packages" not in path.parts
    )
    texts = (path.read_text("utf-8", "replace") for path in random.Random(1).sample(paths, LIBRARY_FILES))
    return VALID + [text.replace("\n", "\r\n") for text in VALID] + [text for text in texts if not cpython_error(text)]


def details(node):
    match node:
        case ast.Name() | ast.Constant():
            return ast.unparse(node)
        case ast.Attribute():
            return node.attr
        case ast.BinOp() | ast.AugAssign():
            return type(node.op).__name__
        case ast.alias():
            return f"{node.name} {node.asname or ''}"
        case ast.ImportFrom():
            return f"{node.level} {node.module or ''}"
    return ""


def tree_lines(node, depth=0):
    placed = hasattr(node, "lineno")
    place = f"{node.lineno}:{node.col_offset}-{node.end_lineno}:{node.end_col_offset}" if placed else ""
    context = type(node.ctx).__name__ if hasattr(node, "ctx") else ""
    yield f"{depth}|{type(node).__name__}|{place}|{context}|{details(node)}"
    for child in ast.iter_child_nodes(node):
        # CPython leaves an empty constant after a field in a format spec.
        is_padding = isinstance(node, ast.JoinedStr) and getattr(child, "value", None) == ""
        if not is_padding and not isinstance(
            child, ast.expr_context | ast.operator | ast.boolop | ast.unaryop | ast.cmpop
        ):
            yield from tree_lines(child, depth + 1)


def differences(expected, actual):
    return [(want, got) for want, got in zip(expected, actual, strict=True) if want != got]


def test_trees_and_ranges_match_cpython(probe, programs):
    for program, answer in zip(programs, probe("tree", programs), strict=True):
        assert not differences(tree_lines(ast.parse(program)), UNPLACED.sub(r"\1", answer).split("\n")[:-1])[:5]


def test_unparse_matches_cpython(probe, programs):
    def expressions(node):
        for child in ast.iter_child_nodes(node):
            if isinstance(node, ast.stmt) and isinstance(child, ast.expr):
                yield ast.unparse(child)
            yield from expressions(child)

    for program, answer in zip(programs, probe("unparse", programs), strict=True):
        assert not differences(expressions(ast.parse(program)), answer.split("\n")[:-1])[:5]


def test_function_variables_match_cpython(probe, programs):
    def free_and_global(table):
        for symbol in table.get_symbols() if table.get_type() == "function" else ():
            if symbol.is_free() or symbol.is_declared_global():
                yield str(table.get_lineno()), symbol.get_name(), "free" if symbol.is_free() else "global"
        for child in table.get_children():
            yield from free_and_global(child)

    for program, answer in zip(programs, probe("scopes", programs), strict=True):
        rows = [line.split() for line in answer.splitlines()]
        kinds = ("FunctionDef", "AsyncFunctionDef", "Lambda", "GeneratorExp")
        actual = {tuple(row[1:4]) for row in rows if row[0] in kinds and row[3] in ("free", "global")}
        assert actual == set(free_and_global(symtable.symtable(program, "probe", "exec")))


def test_only_a_real_closure_captures(probe):
    (answer,) = probe("scopes", ["def f(a, b, c):\n    return [a + (lambda: b + i)() for i in c]\n"])
    assert {"FunctionDef 1 a cell", "FunctionDef 1 b cell captured", "FunctionDef 1 c local"} < set(answer.split("\n"))
    assert "ListComp 2 i cell captured\n" in answer


def wrong_errors(probe, texts):
    pairs = zip(texts, map(cpython_error, texts), map(without_column, probe("errors", texts)), strict=True)
    return [(text, want, got) for text, want, got in pairs if want != got]


def test_known_mistakes_get_cpythons_message(probe, cpython):
    assert all(map(cpython_error, BROKEN))
    assert not wrong_errors(probe, BROKEN)


@pytest.mark.parametrize("handler", ["except A", "except* A", "finally"])
def test_too_many_nested_blocks_get_cpythons_message(probe, cpython, handler):
    program = "pass\n"
    for _ in range(25):
        program = f"try:\n{textwrap.indent(program, ' ')}{handler}: pass\n"
    assert cpython_error(program)
    assert not wrong_errors(probe, [program])


def mutants(count):
    rng = random.Random(2)
    tokenized = [TOKEN.findall(program) for program in VALID]
    for _ in range(count):
        tokens = list(rng.choice(tokenized))
        at = rng.randrange(len(tokens))
        other = rng.choice(rng.choice(tokenized))
        tokens[at : at + 1] = rng.choice([[], [other], [other, tokens[at]], [" ", other, " ", tokens[at]]])
        yield "".join(tokens)


def test_an_attempt_that_resumes_gives_what_a_fresh_one_does(probe):
    rng = random.Random(3)
    broken = list(mutants(300))
    attempts = []
    for _ in range(300):
        parts = [program.rstrip("\n") + "\n" for program in rng.sample(VALID, 5)]
        texts = []
        for mistake in (rng.choice(broken), rng.choice([" x\n", "else:\n", "(\n"]), rng.choice(["", "", *broken[:2]])):
            at = rng.randrange(len(parts) + 1)
            texts.append("".join([*parts[:at], mistake, *parts[at:]]))
        attempts.append(texts)
    assert probe("resumed", ["\1".join(texts) for texts in attempts]) == probe(
        "tree", [texts[-1] for texts in attempts]
    )


def test_mutated_programs_get_cpythons_message_and_line(probe, cpython):
    wrong = wrong_errors(probe, list(mutants(MUTANTS)))
    assert all(want and got for _, want, got in wrong), "only one of the two finds an error"
    # Where one slip makes two errors in an f-string, CPython may name the other.
    assert len(wrong) <= MUTANTS // 500, wrong[:3]


@pytest.mark.parametrize(
    "program",
    [
        "1" + "+1" * 100_000,
        "a" + ".b" * 100_000,
        "-" * 100_000 + "1",
        "lambda: " * 100_000 + "1",
        "a " * 100_000,
        "2**" * 100_000 + "2",
        "if a: pass\n" + "elif a: pass\n" * 100_000,
    ],
    ids=lambda program: program[:12],
)
def test_deep_nesting_is_an_error(probe, program):
    assert "nested too deeply" in probe("errors", [program])[0]


@pytest.mark.parametrize(
    "opening,closing", [("(", ")"), ("f(a + ", ")"), ("[a, ", "]"), ("{a: ", "}"), ("a[", "]"), ("f(k=", ")")]
)
def test_a_mistake_inside_many_brackets_is_found_without_blowing_up(probe, opening, closing):
    assert probe("errors", [opening * 150 + "1 +" + closing * 150])[0].startswith("SyntaxError|1|")
