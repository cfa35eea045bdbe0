"""Runs the commands that the README, the manual and `--help` show.

In a fenced block a command is a line that starts with `gatewalk `, or with `$ `; the lines below the second kind must
come out in that order, with `...` for any text. In a block marked `needs-setup` only the flags are checked.
"""

import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
# These would reach for a model, a daemon or another Python.
NEEDS_SETUP = re.compile(r"gatewalk agent |--backend (sage|docker|daytona)")
# These open with no command, or with one that other tests run: it needs a model, a display or a compiler.
OPEN_OTHERWISE = "README agent architecture benchmarks desktop embedding frameworks installing serve".split()


def shown_commands(page):
    """Each with the lines that it prints, and whether it can run here."""
    for info, block in re.findall(r"^```(.*)\n((?:.*\n)*?)```", page.read_text(), re.MULTILINE):
        runs = "needs-setup" not in info
        if block.startswith("$ "):
            for part in re.split(r"^\$ ", block.replace("\\\n", ""), flags=re.MULTILINE)[1:]:
                command, *printed = part.splitlines()
                yield command, printed, runs
        else:
            for command in re.findall(r"^gatewalk .*", block.replace("\\\n", ""), re.MULTILINE):
                yield command, [], runs


@pytest.fixture
def attempt(gatewalk, build):
    """Runs a command in a folder that has the files which the examples name."""
    shutil.copytree(ROOT / "resources/examples", gatewalk.folder / "resources/examples")
    shutil.copytree(ROOT / "resources/examples", gatewalk.folder / "logs", ignore=shutil.ignore_patterns("*.py"))
    shutil.copy(ROOT / "resources/examples/revenue.json", gatewalk.folder / "run.json")
    for name in ("step.py", "step1.py", "step2.py"):
        gatewalk.write(name, "import os\n")
    gatewalk.write("new.toml", "")
    # The tests' own Python has the libraries that the examples import.
    folders = [build / "bin", Path(sys.executable).parent, os.environ["PATH"]]
    environment = {**gatewalk.environment, "PATH": os.pathsep.join(map(str, folders))}

    def check_flags(command):
        words = shlex.split(command[command.index("gatewalk ") :], comments=True)
        help_text = gatewalk(*words[1 : 3 if words[1] == "policy" else 2], "--help").stdout
        assert {word.split("=")[0] for word in words if word.startswith("--")} <= set(help_text.split()), command

    def run(command, printed=(), runs=True):
        if not runs or NEEDS_SETUP.search(command):
            return check_flags(command)
        if "gatewalk.toml" in command:
            (gatewalk.folder / "gatewalk.toml").touch()
        options = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
        done = subprocess.run(["bash", "-c", command], cwd=gatewalk.folder, env=environment, timeout=300, **options)
        assert done.returncode in (0, 1, 3), f"{command}\n{done.stdout}"
        rest = iter(done.stdout.splitlines())
        for line in printed:
            pattern = ".*".join(map(re.escape, line.rstrip().split("...")))
            if line.strip(" ."):
                assert any(re.fullmatch(pattern, got.rstrip()) for got in rest), f"{command}\n{line}\n{done.stdout}"

    return run


@pytest.mark.parametrize("page", [page for page in PAGES if any(shown_commands(page))], ids=lambda page: page.name)
def test_the_commands_of_a_page_work_in_order(attempt, page):
    for command, printed, runs in shown_commands(page):
        attempt(command, printed, runs)


@pytest.mark.parametrize(
    "page", [page for page in PAGES if page.stem not in OPEN_OTHERWISE], ids=lambda page: page.name
)
def test_a_page_opens_with_an_example_whose_output_is_checked(page):
    before, block, _ = page.read_text().split("```", 2)
    assert len(before.split()) < 120
    assert re.match(r"console\n(\$ .*\n)+[^$]", block)


def test_the_embedding_example_is_the_project_that_is_built():
    [shown] = re.findall(r"```cpp\n(.*?)```", (ROOT / "docs/embedding.md").read_text(), re.DOTALL)
    assert shown == (ROOT / "packaging/embedding/main.cpp").read_text()


def test_the_examples_in_the_help_work(gatewalk, attempt, build):
    commands = [page.stem.split("-")[1:] for page in sorted((build / "share/man/man1").iterdir())]
    assert commands
    for words in commands:
        for example in re.findall(r"^  (\S.*)", gatewalk(*words, "--help").stdout.split("Examples:")[1], re.MULTILINE):
            (gatewalk.folder / "gatewalk.toml").unlink(missing_ok=True)
            attempt(example)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    prose = re.sub(r"```.*?```|`[^`\n]*`", "", page.read_text(), flags=re.DOTALL)
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", text).lower().replace(" ", "-") for text in headings], anchor
