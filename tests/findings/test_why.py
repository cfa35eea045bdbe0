"""`gatewalk why` names what made a value, and nothing else."""

import json
import subprocess
import sys

import pytest

# A line that ends in `# yes` must be named, and one that ends in `# no` must not. The last line is the expression.
PROGRAMS = """
x = 1  # no
x = 7  # yes
x += 2  # yes
x
---
a = [1]  # yes
b = a  # yes
c = list(a)  # no
b.append(2)  # yes
c.append(3)  # no
a
---
first = 1  # yes
second = 2  # no
point = {'x': first, 'y': second}  # yes
point['y'] = 5  # no
point['x']
---
xs = []
xs.append(1)  # yes
xs.append(2)  # no
xs[0]
---
p = 1  # no
q = 2  # yes
a, b = p, q  # yes
b
---
groups = {'a': []}  # yes
inner = groups['a']  # yes
inner.append(4)  # yes
total = sum(map(sum, groups.values()))  # yes
inner.append(5)  # no
total
---
def pick(wanted, other):
    unused = other * 2  # no
    return wanted  # yes
kept = 1  # yes
spare = 2  # no
r = pick(kept, spare)  # yes
r
---
def scaler(by):
    return lambda x: x * by  # yes
double = scaler(2)  # yes
triple = scaler(3)  # no
r = double(5)  # yes
r
---
limit = 3  # yes
total = 0  # yes
count = 0  # no
for n in range(9):  # yes
    if n > limit:  # yes
        break
    total += n  # yes
    count += 1  # no
total
---
class Till:
    def __init__(self):
        self.cash = 0  # yes
        self.name = 'front'  # no
    def take(self, n):
        self.cash += n  # yes
    def rename(self):  # no
        self.name = 'back'  # no
till = Till()  # yes
till.take(4)  # yes
till.rename()  # no
till.cash
---
import heapq
queue = [5]  # yes
heapq.heappush(queue, 1)  # yes
size = len(queue)  # no
queue
---
big = list(range(500))  # yes
big.reverse()  # yes
found = big.index(7)  # no
big[0]
---
try:
    int('y')  # no
except ValueError:
    pass
try:
    n = int('x')  # yes
except ValueError:
    n = -1  # yes
n
"""


@pytest.mark.parametrize("profile", ["standard", "smolagents"])
@pytest.mark.parametrize("program", PROGRAMS.strip().split("\n---\n"))
def test_the_lines_that_are_named(gatewalk, program, profile):
    *lines, expression = program.splitlines()
    flags = ["--profile", profile, "--allow-import", "heapq"]
    named = {row["line"] for row in gatewalk.json("why", *flags, gatewalk.write("a.py", "\n".join(lines)), expression)}
    marked = {mark: {n for n, line in enumerate(lines, 1) if line.endswith(mark)} for mark in ("# yes", "# no")}
    assert (marked["# yes"] - named, marked["# no"] & named) == (set(), set())


def test_generators_that_take_turns_keep_their_own_variables(gatewalk):
    code = (
        "def count(n):\n    while True:\n        yield n\na = 1\nb = 2\nx, y = count(a), count(b)\nnext(x)\nr = next(y)"
    )
    named = {row["line"] for row in gatewalk.json("why", gatewalk.write("a.py", code), "r")}
    assert {3, 5, 8} <= named and not named & {4, 7}


def test_it_sees_through_a_librarys_calls(gatewalk, bubblewrap):
    code = (
        "import pandas as pd\nrate = 2\nframe = pd.DataFrame({'n': [1, 2]})\nother = frame.copy()\n"
        "frame.loc[0, 'n'] = 5\nother['n'] = 0\ntotal = int(frame['n'].apply(lambda n: n * rate).sum())"
    )
    flags = ["--allow-import", "pandas.*", "--set", f"host.python='{sys.executable}'"]
    rows = gatewalk.json("why", *flags, gatewalk.write("a.py", code), "total")
    assert ([row["line"] for row in rows], rows[-1]["value"]) == ([1, 2, 3, 5, 7], "14")


def test_the_example_is_traced_to_its_tool_and_its_quirk(gatewalk, root):
    rows = gatewalk.json("why", root / "resources/examples/revenue.json")
    assert [(row["step"], row["line"], row["kind"]) for row in rows if row["kind"] != "code"] == [
        (1, 1, "tool"),
        (4, 2, "quirk"),
    ]
    assert not any("amounts" in row["code"] for row in rows)
    assert (rows[-1]["code"], rows[-1]["value"]) == ("final_answer(revenue)", "0.0")


def log(*steps, task="Who won in 1998?"):
    def step(code, printed, value="None"):
        shown = f"Execution logs:\n{printed}Last output from code snippet:\n{value}"
        return {"step_number": 1, "code_action": code, "observations": shown}

    return json.dumps([{"task": task}, *(step(*parts) for parts in steps)])


@pytest.mark.parametrize(
    ("typed", "source"),
    [
        ("'France'", "step 1"),
        ("'It was France.'", "step 1"),
        ("3.14", "step 1"),
        ("1998", "the task"),
        ("'Brazil'", None),
        ("14", None),
    ],
)
def test_a_typed_answer_is_traced_to_the_text_that_holds_it(gatewalk, typed, source):
    shown = typed.strip("'")
    run = log(
        ("print(search('x'))", "Winner: FRANCE, by 3.14159\n"), (f"answer = {typed}\nfinal_answer(answer)", "", shown)
    )
    path = gatewalk.write("run.json", run)
    first, _ = gatewalk.json("why", path)
    assert (first["kind"], first.get("from")) == ("model", source)
    assert "The model typed it in" in gatewalk("why", path).stdout


@pytest.mark.parametrize(
    "steps",
    [
        [("n = price('tea')\nprint(n)", "2.5\n"), ("final_answer(answer=n * 2)", "", "5.0")],
        [("ps = [price(k) for k in 'ab']\nprint(ps)", "[2, 3]\n"), ("final_answer(float(sum(ps)))", "", "5.0")],
        [("for n in range(9):\n    if n > 4:\n        final_answer(n * 1.0)", "", "5.0")],
    ],
)
def test_the_script_holds_the_tools_results_and_runs_in_cpython(gatewalk, steps):
    done = gatewalk("why", "--script", gatewalk.write("run.json", log(*steps)))
    assert subprocess.run([sys.executable, "-c", done.stdout], capture_output=True, text=True).stdout == "5.0\n"
    assert done.stderr == ""


def test_the_script_holds_the_clock_and_the_seed(gatewalk):
    code = "import random, time\nfrom datetime import datetime\n"
    code += "xs = list(range(30))\nrandom.shuffle(xs)\nr = xs, time.time(), datetime.now()"
    path = gatewalk.write("a.py", code)
    assert gatewalk.json("why", "--script", path, "r")[0]["verified"]
    assert [row["kind"] for row in gatewalk.json("why", path, "r")][-2:] == ["input", "input"]


@pytest.mark.parametrize(
    ("code", "subject", "lines"),
    [
        ("a = 0\nb = 1\nc = 2\nb / a", "The error", [1, 2, 4]),
        ("a = 0\nb = 1\nprint(b)", "The output", [2, 3]),
        ("a = 0\nb = 1\nb + 1", "The last value", [2, 3]),
    ],
)
def test_without_an_answer_it_explains_how_the_step_ended(gatewalk, code, subject, lines):
    path = gatewalk.write("a.py", code)
    assert gatewalk("why", path).stdout.startswith(subject)
    assert [row["line"] for row in gatewalk.json("why", path)] == lines
    assert gatewalk.json("why", "--script", path)[0]["verified"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["totl"], "did you mean `total`?"),
        (["total +"], "is not a Python expression"),
        (["--step", "4"], "there is no step 4"),
        ([], "name an expression"),
    ],
)
def test_a_question_without_an_answer_says_why(gatewalk, arguments, message):
    done = gatewalk("why", gatewalk.write("a.py", "total = 1"), *arguments)
    assert done.returncode == 2 and message in done.stderr


def test_a_file_that_was_read_is_named_as_the_input(gatewalk):
    folder = gatewalk.write("data/x.txt", "7").parent
    script = gatewalk.write("s.py", f"t = open({str(folder / 'x.txt')!r}).read()")
    shown = gatewalk("why", "--set", "builtins.allow=['open']", "--set", f"workspace.read=['{folder}']", script, "t")
    assert "a file that the code did not write" in shown.stdout and "clock" not in shown.stdout


def test_a_file_of_several_runs_needs_a_choice(gatewalk):
    path = gatewalk.write("runs.jsonl", "".join(f'{{"steps": {log((f"final_answer({n})", "", n))}}}\n' for n in (7, 8)))
    assert "holds 2 runs; choose one with --run N" in gatewalk("why", path).stderr
    assert gatewalk.json("why", "--run", "2", path)[0]["code"] == "final_answer(8)"


def test_a_misspelt_name_leads_to_the_variable_that_answered_it(gatewalk):
    script = gatewalk.write("s.py", "totals = 8\nother = 1\nfinal_answer(total * 2)")
    assert [row["line"] for row in gatewalk.json("why", "--profile", "smolagents", script)] == [1, 3]


def test_a_result_that_the_log_does_not_show_is_followed_by_names(gatewalk):
    code = """
rate = 1
rate = 2 + 1
label = 'tea'
total = 0
for word in price(label).split():
    if word == 'end':
        break
    seen = word
    total += float(word) * rate
squares = [total * total for total in range(3)]
"""
    path = gatewalk.write("run.json", log((code.lstrip(), "", "[0, 1, 4]"), ("final_answer(total)", "", "7.5")))
    rows = gatewalk.json("why", path)
    assert [(row["step"], row["line"]) for row in rows] == [*((1, n) for n in (2, 3, 4, 5, 6, 7, 9)), (2, 1)]
    assert (rows[0]["value"], rows[3]["kind"], rows[-1]["value"]) == ("3", "tool", "")
    shown = gatewalk("why", path).stdout
    assert shown.startswith("The final answer is 7.5\n") and "does not show the result of `price('tea')`" in shown


def test_a_value_that_a_placeholder_made_is_never_given_as_the_runs(gatewalk):
    path = gatewalk.write("run.json", log(("words = len(price('tea').split())\nfinal_answer(words + 3)", "", "6")))
    assert gatewalk("why", path).stdout.startswith("The final answer is 6\n")
    assert gatewalk("why", path, "words").stdout.startswith("`words` is not known\n")
    done = gatewalk("why", "--script", path)
    assert (done.returncode, done.stdout) == (2, "") and "`price('tea')`" in done.stderr


def test_a_call_that_was_shown_before_may_have_returned_the_same(gatewalk):
    def outcomes(answer):
        steps = [("print(price('tea'))", "2.5\n"), ("final_answer(float(price('tea')) * 2)", "", answer)]
        return [row["outcome"] for row in gatewalk.json("replay", gatewalk.write("run.json", log(*steps)))]

    assert outcomes("5.0") == ["consistent", "consistent"]
    assert outcomes("6.0") == ["consistent", "unavailable"]


@pytest.mark.parametrize("profile", ["standard", "smolagents"])
def test_an_answer_that_is_a_part_owes_nothing_to_the_other_parts(gatewalk, profile):
    code = "row = {}\nrow['a'] = 1\nrow['b'] = 2\nfinal_answer(row['a'] + 1)"
    assert [row["line"] for row in gatewalk.json("why", "--profile", profile, gatewalk.write("a.py", code))] == [
        1,
        2,
        4,
    ]


def test_a_result_that_was_printed_as_json_is_known(gatewalk):
    shown = json.dumps({"price": 2.5, "sold": True, "name": "é"}, indent=2) + "\n"
    steps = [
        ("import json\nr = look()\nprint(json.dumps(r, indent=2))", shown),
        ("final_answer(r['price'] * 2)", "", "5.0"),
    ]
    done = gatewalk("why", "--script", gatewalk.write("run.json", log(*steps)))
    assert subprocess.run([sys.executable, "-c", done.stdout], capture_output=True, text=True).stdout == "5.0\n"


def test_a_script_that_needs_a_quirk_says_so(gatewalk):
    code = "def rate():\n    try:\n        return 5\n    except Exception:\n        return 0\nfinal_answer(rate())"
    assert "a quirk" in gatewalk("why", "--script", gatewalk.write("run.json", log((code, "", "0")))).stderr
