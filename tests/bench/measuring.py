"""What the benchmarks share: where the programs are, how a process is timed, and Markdown tables."""

import os
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent
BUILD = Path(os.environ.get("GATEWALK_BUILD", ROOT / "build"))
GATEWALK = BUILD / "bin" / "gatewalk"
ROOMY = ["--set", "limits.operations=10_000_000_000", "--set", "limits.while_iterations=1_000_000_000"]
CPYTHON = [sys.executable, "-I", "-S"]


@dataclass
class Measured:
    processor_seconds: float
    seconds: float
    output: str


def measure(command, repeats=1, statuses=(0,)):
    """The least times of `repeats` whole processes."""
    runs = []
    for _ in range(repeats):
        with tempfile.TemporaryFile("w+") as output:
            start = time.perf_counter()
            process = subprocess.Popen(command, stdout=output, stderr=subprocess.DEVNULL)
            _, status, usage = os.wait4(process.pid, 0)
            seconds = time.perf_counter() - start
            process.returncode = os.waitstatus_to_exitcode(status)
            if process.returncode not in statuses:
                raise subprocess.CalledProcessError(process.returncode, command)
            output.seek(0)
            runs.append(Measured(usage.ru_utime + usage.ru_stime, seconds, output.read()))
    return Measured(min(run.processor_seconds for run in runs), min(run.seconds for run in runs), runs[0].output)


def peak_megabytes(command):
    """Through GNU time, because a child of this Python would start with this Python's peak."""
    done = subprocess.run(["time", "-f", "%M", *command], stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True)
    return int(done.stderr.split()[-1]) / 1024


def require_same(name, ours, theirs):
    if ours != theirs:
        sys.exit(f"{name}: Gatewalk gave {str(ours)[:200]!r}, its peer {str(theirs)[:200]!r}")


def heading(*cells):
    print(f"\n| {' | '.join(cells)} |\n|---|{'--:|' * (len(cells) - 1)}")


def row(*cells):
    def spell(cell):
        return (
            (f"{cell:,.0f}" if cell >= 100 else f"{cell:.3g}" if cell >= 1 else f"{cell:.2g}")
            if isinstance(cell, float)
            else str(cell)
        )

    print(f"| {' | '.join(map(spell, cells))} |", flush=True)
