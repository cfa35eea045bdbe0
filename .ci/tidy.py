"""Runs clang-tidy on the given sources, on all cores, and remembers by content which ones were clean.

Each is read alone and without the precompiled headers, so a missing include shows here although the build hides it.
"""

import hashlib
import json
import os
import re
import shlex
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
# -H lists the headers that were read.
COMPILER_FLAGS = ["-w", "-fdelayed-template-parsing", "-H"]
HEADER_LINE = re.compile(r"^\.+ (.*)\n", re.MULTILINE)


def portable(text: str) -> str:
    """Without the checkout's own path, so that another checkout can use the result."""
    return text.replace(f"{ROOT}/", "")


@cache
def digest(name: str) -> str:
    path = ROOT / name
    return hashlib.sha256(path.read_bytes()).hexdigest() if path.exists() else ""


def flags_by_source() -> dict[Path, list[str]]:
    flags = {}
    for entry in json.loads((BUILD / "compile_commands.json").read_text()):
        _, *words = shlex.split(re.sub(r" -Winvalid-pch -include \S+| -o .*", "", entry["command"]))
        compiled = Path(entry["file"])
        is_merged = compiled.parent.name == "Unity"
        for source in re.findall(r'#include "(.*)"', compiled.read_text()) if is_merged else [compiled]:
            flags[Path(source).resolve()] = words + COMPILER_FLAGS
    return flags


class Checker:
    def __init__(self) -> None:
        self.flags = flags_by_source()
        version = subprocess.run([TIDY, "--version"], check=True, capture_output=True, text=True).stdout
        self.settings = version.split("\n")[0] + digest(".clang-tidy")

    def record_of(self, source: Path) -> Path:
        """Holds the digest of each header as it was when this very source was clean."""
        key = [self.settings, str(source), digest(str(source)), *self.flags[source]]
        return CLEAN / f"{hashlib.sha256(portable(' '.join(key)).encode()).hexdigest()}.json"

    def is_clean(self, source: Path) -> bool:
        if source not in self.flags:
            print(f"{source}: no target builds this file")
            return False
        record = self.record_of(source)
        if record.exists() and all(digest(name) == known for name, known in json.loads(record.read_text()).items()):
            return True
        command = [TIDY, "--quiet", str(source), "--", *self.flags[source]]
        done = subprocess.run(command, cwd=BUILD, capture_output=True, text=True)
        if done.returncode != 0:
            print(done.stdout or HEADER_LINE.sub("", done.stderr), flush=True)
            return False
        headers = [portable(str(BUILD / name)) for name in HEADER_LINE.findall(done.stderr)]
        draft = record.with_suffix(f".{os.getpid()}")
        draft.write_text(json.dumps({name: digest(name) for name in headers}))
        draft.replace(record)
        return True


def main() -> int:
    CLEAN.mkdir(parents=True, exist_ok=True)
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        results = list(pool.map(Checker().is_clean, (Path(name).resolve() for name in sys.argv[1:])))
    print(f"clang-tidy: {sum(results)} of {len(results)} files are clean")
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
