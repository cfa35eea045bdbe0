"""Runs clang-tidy on the given sources, on all cores, and remembers by content which ones were clean."""

import hashlib
import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
BUILD = ROOT / "build"
CLEAN = Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache")) / "gatewalk" / "tidy"
TIDY = "clang-tidy-19"
# GCC judges warnings; Clang's own differ. Skipping the templates that a file never uses saves a quarter of the time.
COMPILER_FLAGS = ["--extra-arg=-w", "--extra-arg=-fdelayed-template-parsing"]


def output_of(*command: str | Path) -> str:
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout


@cache
def digest(path: Path) -> bytes:
    """Without the checkout's own path, so that another checkout can use the result."""
    return hashlib.sha256(path.read_bytes().replace(bytes(ROOT), b"")).digest()


def inputs_by_source() -> dict[Path, list[Path]]:
    """Every file that the compiler read for each source, as Ninja recorded it."""
    resolve = cache(lambda name: (BUILD / name).resolve())
    inputs = {}
    for record in output_of("ninja", "-C", BUILD, "-t", "deps").split("\n\n"):
        heading, *names = record.strip().split("\n")
        if names and heading.endswith("(VALID)"):
            paths = [resolve(name.strip()) for name in names]
            inputs[paths[0]] = paths
    return inputs


class Checker:
    def __init__(self) -> None:
        entries = json.loads((BUILD / "compile_commands.json").read_text())
        self.commands = {Path(entry["file"]).resolve(): entry["command"] for entry in entries}
        self.inputs = inputs_by_source()
        self.settings = output_of(TIDY, "--version").split("\n")[0].encode() + digest(ROOT / ".clang-tidy")

    def mark(self, source: Path) -> Path | None:
        """The file whose presence says that this very content was clean. None if the build is not up to date."""
        inputs = self.inputs.get(source)
        if inputs is None or not all(path.exists() for path in inputs):
            return None
        key = hashlib.sha256(self.settings + self.commands[source].replace(str(ROOT), "").encode())
        for path in inputs:
            key.update(digest(path))
        return CLEAN / key.hexdigest()

    def is_clean(self, source: Path) -> bool:
        if source not in self.commands:
            print(f"{source}: no target builds this file")
            return False
        mark = self.mark(source)
        if mark and mark.exists():
            return True
        done = subprocess.run([TIDY, "--quiet", "-p", BUILD, *COMPILER_FLAGS, source], capture_output=True, text=True)
        if done.returncode != 0:
            print(done.stdout or done.stderr, flush=True)
        elif mark:
            mark.touch()
        return done.returncode == 0


def main() -> int:
    CLEAN.mkdir(parents=True, exist_ok=True)
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        results = list(pool.map(Checker().is_clean, (Path(name).resolve() for name in sys.argv[1:])))
    print(f"clang-tidy: {sum(results)} of {len(results)} files are clean")
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
