"""Random programs of several steps, drawn so that names collide and control flow meets handlers."""

VARIABLES = ["a", "b", "n", "item", "items", "total", "totals"]
FUNCTIONS = ["f", "g", "helper"]
ERRORS = ["Exception", "ValueError", "KeyError", "(TypeError, IndexError)", "ZeroDivisionError"]

PRELUDE = """
a, b, n = 1, 2, 3
items = [3, 1, 2]
table = {"name": 1, "size": 2}
class Box:
    size = 1
    def __init__(self, v=0):
        self.v = v
    def __repr__(self):
        return f"Box({self.v})"
    def __enter__(self):
        print("enter")
        return self.v
    def __exit__(self, kind, error, trace):
        print("exit", kind is None)
        return self.v == 1
box = Box()
def f(*args):
    return len(args)
def g(a=5, b=6):
    return a
def helper(n=2, **rest):
    return [n]
"""

EXPRESSIONS = [
    "({e} + {e})", "({e} * {i})", "({e} - {e})", "({e} // {e})", "(-{e})", "(+{e})", "(not {e})",
    "({e} and {e})", "({e} or {e})", "({e} < {e} <= {e})", "({e} == {e})", "({e} in items)",
    "({e} if {e} else {e})", "[{e}, {e}]", "[*items, {e}]", "({e}, {e})", "{{'k': {e}}}", "items[{e}]",
    "items[{i}:]", "table['name']", "table['sizes']", "box.v", "box.size", "Box({e})", "len(items)", "str({e})",
    "max({e}, {e})", "{f}()", "{f}({e})", "{f}({e}, {e})", "{f}({e}, {v}={e})", "{f}(*items)",
    "[{e} for {v} in range({i})]", "[{e} for {v} in range(2) for {v} in range(2) if {e}]",
    "{{{v}: {e} for {v} in range(2)}}", "list({e} for {v} in range({i}))",
    "list({e} for {v} in range(2) for {v} in range(2))", "(lambda {v}: {e})({e})", "(lambda {v}={e}: {e})()",
    "[h() for h in [lambda: {e} for {v} in range(2)]]", "sorted(items, key=lambda {v}: {i})",
    'f"{{ {e} !r}}-{{ {i} :>3}}"', "next(iter(items[{i}:]))", "getattr(box, 'w')", "box.missing()",
]  # fmt: skip
SIMPLE_STATEMENTS = [
    "{v} = {e}", "{v} = {e}", "{v} = {v} = {e}", "{v}: int = {e}", "{v} += {e}", "{v}, {v} = {e}, {e}",
    "{v}, *{v} = items[:2]", "[{v}, {v}] = 1, 2", "items[0] = {i}", "table['size'] += {i}", "box.v = {i}",
    "print({e})", "print({e})", "print({e}, {e}, sep='-')", "{e}", "del {v}", "assert {e}", "pass",
    "raise ValueError({e})", "kept = lambda: {e}\nprint(kept())",
]  # fmt: skip
COMPOUND_STATEMENTS = [
    "if {e}:\n{block}", "if {e}:\n{block}\nelse:\n{block}", "for {v} in range({i}):\n{loop}",
    "for {v} in (1, 2):\n{loop}\nelse:\n{block}", "turns = [0, 1]\nwhile turns and turns.pop() < 5:\n{loop}",
    "try:\n{block}\nexcept {x}:\n{block}", "try:\n{block}\nexcept {x} as error:\n    print(error)\nelse:\n{block}",
    "try:\n{block}\nexcept:\n{block}\nfinally:\n{block}", "with Box({i}) as {v}:\n{block}",
    "def {f}({v}):\n{body}", "def {f}(a, b={e}):\n{body}", "def {f}(n=1, *rest, **more):\n{body}",
    "class Thing:\n    {v} = {e}\n    def {f}(self, b=0):\n        return {e}",
]  # fmt: skip


class Generator:
    """`callees` shrinks inside each function, so that no program recurses."""

    def __init__(self, random):
        self.random = random

    def steps(self):
        return [PRELUDE, *(self.block(3, [], FUNCTIONS, 3) for _ in range(6))]

    def fill(self, template, depth, jumps, callees):
        choose = self.random.choice
        name = choose(callees) if callees else "abs"
        inner = callees[: callees.index(name)] if "def {f}" in template and callees else callees
        nesting = depth - 1
        parts = {
            "e": lambda: self.expression(min(depth - 1, 2), inner),
            "i": lambda: str(self.random.randrange(4)),
            "v": lambda: choose(VARIABLES),
            "f": lambda: name,
            "x": lambda: choose(ERRORS),
            "block": lambda: indented(self.block(nesting, jumps, callees)),
            "loop": lambda: indented(self.block(nesting, [*jumps, "break", "continue"], callees)),
            "body": lambda: indented(self.block(nesting, ["return {e}", "return"], inner)),
        }
        return template.format_map(Fresh(parts))

    def expression(self, depth, callees):
        if depth <= 0 or self.random.random() < 0.3:
            return self.random.choice([*VARIABLES, "a", "b", "n", "0", "1", "2", "1", "2", "'s'", "None", "1.5"])
        template = self.random.choice(EXPRESSIONS)
        return self.fill(template, depth, [], callees)

    def block(self, depth, jumps, callees, most=2):
        templates = SIMPLE_STATEMENTS + jumps * 3 + (COMPOUND_STATEMENTS * 2 if depth > 1 else [])
        chosen = self.random.choices(templates, k=self.random.randint(1, most))
        return "\n".join(self.fill(template, max(depth, 2), jumps, callees) for template in chosen)


class Fresh(dict):
    """Gives a new part for each field of a template."""

    def __getitem__(self, key):
        return super().__getitem__(key)()


def indented(code):
    return "\n".join("    " + line for line in code.split("\n"))
