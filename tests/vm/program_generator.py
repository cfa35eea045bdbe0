"""Seeded programs that mix control flow, scopes and operators, and log all that they do."""

import random

NAMES = ["a", "b", "c"]
OPERATORS = ["+", "-", "*", "//", "%", "&", "|", "^", "/"]
RELATIONS = ["<", "<=", "==", "!=", ">", ">="]
LITERALS = ["0", "1", "2", "-3", "7", "2.5", "True", "2**62", "-(2**63)", "None", "'s'", "()"]
PRELUDE = [
    "def log(x):\n print('log', x)\n return x",
    "class Guard:\n def __init__(s, swallows): s.swallows = swallows\n def __enter__(s): return log(4)\n"
    " def __exit__(s, kind, error, tb): return log(kind) and s.swallows",
]


class Generator:
    def __init__(self, seed):
        self.random = random.Random(seed)

    def name(self):
        return self.random.choice(NAMES)

    def expression(self, depth=3, binds=True):
        pick = self.random.choice
        if depth == 0 or self.random.random() < 0.15:
            return pick([self.name(), self.name(), pick(LITERALS[:7]), pick(LITERALS[:5]), pick(LITERALS)])

        def inner():
            return self.expression(depth - 1, binds)

        def pure():
            return self.expression(depth - 1, False)

        forms = [
            lambda: f"{inner()} {pick(OPERATORS[:2])} {inner()}",
            lambda: f"{inner()} {pick(OPERATORS[3:])} {inner()}",
            lambda: f"{inner()} * {pick(LITERALS[:5])}",
            lambda: f"{inner()} {pick(RELATIONS)} {inner()}",
            lambda: f"{inner()} {pick(RELATIONS)} {inner()} {pick(RELATIONS)} {inner()}",
            lambda: f"{inner()} {pick(['and', 'or'])} {inner()}",
            lambda: f"{pick(['not ', '-', '+'])}{inner()}",
            lambda: f"{inner()} if {inner()} else {inner()}",
            lambda: f"log({inner()})",
            lambda: f"log(*[{inner()}])",
            lambda: f"[{inner()}, {inner()}][{pick(['0', '1', '-1', self.name()])}]",
            lambda: f"{inner()} {pick(['in', 'not in'])} ({inner()}, 1)",
            lambda: f"sum([{pure()} for {self.name()} in range(2) if {pure()}])",
            lambda: f"max({pure()} for {self.name()} in (1, {pure()}))",
            lambda: f"(lambda {self.name()}={inner()}: {pure()})()",
            lambda: f"len(f'{{({pure()})!r:>3}}')",
        ]
        if binds:
            forms.append(lambda: f"{self.name()} := {inner()}")
        return f"({pick(forms)()})"

    def block(self, depth, in_loop):
        statements = [self.statement(depth, in_loop) for _ in range(self.random.randint(1, 3))]
        return "".join(f"\n {line}" for statement in statements for line in statement.split("\n"))

    def statement(self, depth, in_loop):
        pick, value, name = self.random.choice, self.expression, self.name
        simple = [
            lambda: f"{name()} = {value()}",
            lambda: f"{name()} {pick(OPERATORS[:2])}= {value(2)}",
            lambda: f"{name()}, {name()} = {value(2)}, {value(2)}",
            lambda: f"{name()}, {name()} = [{value(1)}, {value(1)}]",
            lambda: f"log({value()})",
            lambda: f"if {value(2)}: {pick(['return ' + value(1), 'raise KeyError(1)', 'del ' + name()])}",
            lambda: f"if {value(2)}: {pick(['break', 'continue']) if in_loop else 'pass'}",
            lambda: f"log((yield {value(1)}))" if self.yields else "pass",
        ]
        if depth == 0:
            return pick(simple)()

        def block(loop=in_loop):
            return self.block(depth - 1, loop)

        compound = [
            lambda: f"if {value()}:{block()}\nelse:{block()}",
            lambda: f"for {name()} in range(3):{block(True)}\nelse:{block()}",
            lambda: f"n{depth} = 0\nwhile (n{depth} := n{depth} + 1) < 3:{block(True)}",
            lambda: f"try:{block()}\nexcept Exception as e:\n log(type(e)){block()}\nelse:{block()}",
            lambda: f"try:{block()}\nexcept (TypeError, NameError):{block()}\nfinally:{block()}",
            lambda: f"with Guard({pick(['True', 'False'])}) as {name()}:{block()}",
        ]
        return pick(simple + compound)()

    def function(self):
        """A definition, and an expression that runs it."""
        self.yields = self.random.random() < 0.3
        start = "def f(a, b=5):\n c = 3" + ("\n yield 0" if self.yields else "")
        return [f"{start}{self.block(3, False)}\n return a, b, c", "list(f(1))" if self.yields else "f(1)"]
