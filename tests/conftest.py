"""Fixtures for the tests that drive the built programs from outside."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from differences import differences  # noqa: F401 (a fixture)
from workshop import shop  # noqa: F401 (a fixture)

ROOT = Path(__file__).resolve().parent.parent
BUILD = Path(os.environ.get("GATEWALK_BUILD", ROOT / "build"))


class Gatewalk:
    """The command line, started in a folder of its own and away from the user's settings."""

    def __init__(self, folder):
        self.folder = folder
        self.environment = {**os.environ, "XDG_CONFIG_HOME": str(folder / "config")}

    def __call__(self, *arguments, **options):
        command = [BUILD / "bin" / "gatewalk", *map(str, arguments)]
        return subprocess.run(
            command, capture_output=True, encoding="utf-8", cwd=self.folder, env=self.environment, **options
        )

    def start(self, *arguments, **options):
        command = [BUILD / "bin" / "gatewalk", *map(str, arguments)]
        return subprocess.Popen(command, cwd=self.folder, env=self.environment, **options)

    def write(self, name, text):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return path

    def json(self, verb, *arguments):
        done = self(verb, "--json", *arguments)
        assert done.returncode in (0, 1, 3), done.stderr
        return [json.loads(line) for line in done.stdout.split("\n") if line]

    def run(self, *steps, flags=()):
        """The results of running each text as the next step."""
        return self.json("run", *flags, *(self.write(f"step{n}.py", code) for n, code in enumerate(steps, 1)))


@pytest.fixture
def gatewalk(tmp_path):
    return Gatewalk(tmp_path)


@pytest.fixture(scope="session")
def root():
    return ROOT


@pytest.fixture(scope="session")
def build():
    return BUILD


@pytest.fixture(scope="session")
def require():
    """Skips a test whose outside program is missing. CI installs them all, so there it fails."""

    def check(present, reason):
        if not present:
            (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)

    return check


@pytest.fixture
def bubblewrap(require):
    require(shutil.which("bwrap"), "the jail needs bubblewrap")


@pytest.fixture(params=["namespaces", "landlock"])
def jail(request, gatewalk):
    """The test runs under each jail. Gatewalk takes the second because bubblewrap fails, as it does in containers."""
    if request.param == "namespaces":
        request.getfixturevalue("bubblewrap")
    else:
        failing = gatewalk.write("failing/bwrap", "#!/bin/sh\necho 'bwrap: no namespaces here' >&2; exit 1")
        failing.chmod(0o755)
        gatewalk.environment["PATH"] = f"{failing.parent}:{os.environ['PATH']}"
    return request.param


@pytest.fixture(scope="session")
def cpython(require):
    """The path of CPython 3.12, which is then also the Python that runs the tests."""
    # Patch releases change results and messages too: Ubuntu 24.04's 3.12.3 fails twenty comparisons.
    require((3, 12, 15) <= sys.version_info < (3, 13), "the comparison needs CPython 3.12, from 3.12.15 on")
    return sys.executable
