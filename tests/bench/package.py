"""What the Python package costs: a new interpreter, and many steps."""

import os
import re
import statistics
import sys
import time
from pathlib import Path

from measuring import GATEWALK, ROOT, heading, row

STEP = "def add(n):\n    return n + {}\nprint(add(len(noise())))"


def milliseconds(work, times=200, pause=0):
    def once():
        if pause:
            time.sleep(pause)
        start = time.perf_counter()
        work()
        return time.perf_counter() - start

    return statistics.median(once() for _ in range(times)) * 1000


def megabytes(process):
    return int(re.search(r"RssAnon:\s*(\d+)", Path(f"/proc/{process}/status").read_text())[1]) / 1024


def package(folder):
    sys.path.append(str(ROOT / "packaging/python"))
    from gatewalk import Interpreter

    program, kept = GATEWALK, []
    heading("A new `Interpreter`", "Milliseconds")
    row("After another was closed, with its own closing", milliseconds(lambda: Interpreter(program=program).close()))
    for title, pause in [("20 ms apart", 0.02), ("without a pause", 0)]:
        opening = milliseconds(lambda: kept.append(Interpreter(program=program)), 30, pause)
        row(f"While all others are open, {title}", opening)
    kept.clear()

    heading("Steps so far", "`serve`, MB", "Client, MB", "`check`, ms")
    with Interpreter({"noise": lambda: os.urandom(500).hex()}, program=program) as interpreter:
        for number in range(1, 10_001):
            interpreter.run(STEP.format(number))
            if number in (1000, 10_000):
                sizes = megabytes(interpreter._connection._server._process.pid), megabytes(os.getpid())
                row(f"{number:,}", *sizes, milliseconds(lambda: interpreter.check("print(add(1))")))
