"""The man pages and the completions, which the build writes from the table of commands."""

import re
import shutil
import subprocess

import pytest


@pytest.fixture
def pages(build):
    """The path of each command's page, by the command."""
    paths = sorted((build / "share/man/man1").glob("gatewalk-*.1"))
    assert len(paths) >= 9
    return {" ".join(path.stem.split("-")[1:]): path for path in paths}


def output_of(require, *command, **options):
    require(shutil.which(command[0]), f"needs {command[0]}")
    done = subprocess.run(command, capture_output=True, text=True, timeout=60, **options)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


def test_each_command_has_examples_and_a_page_with_all_its_flags(gatewalk, pages, require):
    for command, page in pages.items():
        help_text = gatewalk(*command.split(), "--help").stdout
        assert re.search(rf"Examples:\n  .*gatewalk {command}\b", help_text), command
        shown = output_of(require, "groff", "-man", "-ww", "-Tascii", "-P-cbou", page)
        assert set(re.findall(r"^  (--[a-z-]+)", help_text, re.MULTILINE)) <= set(re.findall(r"--[a-z-]+", shown))


def test_the_other_pages_are_well_formed(root, build, require):
    for page in [build / "share/man/man1/gatewalk.1", *(root / "packaging/manuals").glob("*.1")]:
        assert "SYNOPSIS" in output_of(require, "groff", "-man", "-ww", "-Tascii", "-P-cbou", page)


def complete_in_bash(require, share, line, folder):
    script = 'source "$0"; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1)); _gatewalk; echo "${COMPREPLY[@]}"'
    path = share / "bash-completion/completions/gatewalk"
    return output_of(require, "bash", "-c", script, path, *line.split(" "), cwd=folder).split()


def complete_in_fish(require, share, line, folder):
    script = "source $argv[1]; complete -C $argv[2]"
    path = share / "fish/vendor_completions.d/gatewalk.fish"
    found = output_of(require, "fish", "--no-config", "-c", script, path, line, cwd=folder)
    return [row.split("\t")[0] for row in found.splitlines()]


def complete_in_zsh(require, share, line, folder):
    """Only an interactive zsh completes, so one is typed into: Tab, and then a key that prints the line."""
    script = """
        zmodload zsh/zpty; zpty shell zsh -f -i
        zpty -w shell "fpath=($0 \\$fpath); autoload compinit; compinit -u -D"
        zpty -w shell 'show() { print "<""<$BUFFER>"">" }; zle -N show; bindkey "^T" show; print REA""DY'
        zpty -r shell seen '*READY*'
        zpty -w -n shell "$1"$'\\t\\x14'; zpty -r shell seen '*<<*>>*'; print -r -- $seen
    """
    seen = output_of(require, "zsh", "-f", "-c", script, share / "zsh/vendor-completions", line, cwd=folder)
    return re.search("<<(.*)>>", seen)[1].split()[-1:]


@pytest.mark.parametrize("complete", [complete_in_bash, complete_in_fish, complete_in_zsh])
@pytest.mark.parametrize(
    ("line", "word"),
    [
        ("gatewalk rep", "replay"),
        ("gatewalk policy exp", "explain"),
        ("gatewalk run step.py --tra", "--trace"),
        ("gatewalk policy show --format sc", "schema"),
        ("gatewalk check --profile sm", "smolagents"),
    ],
)
def test_completion(require, build, tmp_path, complete, line, word):
    assert complete(require, build / "share", line, tmp_path) == [word]


def test_the_desktop_files_are_valid(root, require):
    folder = root / "packaging/desktop"
    assert output_of(require, "desktop-file-validate", *folder.glob("*.desktop")) == ""
