"""Times Gatewalk beside its peers, checks that their outputs agree, and prints the ratios as Markdown.

Run it with CPython 3.12 that has smolagents installed. Each figure is the least processor time of a whole process.
"""

import argparse
import resource
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

HERE = Path(__file__).parent
GATEWALK = HERE.parent.parent / "build" / "bin" / "gatewalk"
ROOMY = ["--set", "limits.operations=10_000_000_000", "--set", "limits.while_iterations=1_000_000_000"]
# It times only the executor: importing the library takes longer than most workloads.
SMOLAGENTS = """
import sys, time
from smolagents.local_python_executor import LocalPythonExecutor
executor = LocalPythonExecutor(["json"], timeout_seconds=None)
executor.send_tools({})
start = time.process_time()
logs = executor(open(sys.argv[1]).read()).logs
print(time.process_time() - start)
print(logs, end="")
"""
# The others use what smolagents refuses.
SMOLAGENTS_WORKLOADS = ["arithmetic", "calls", "floats", "grouping", "maze", "objects", "scraping", "words"]


def processor_time():
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def measure(command, repeats):
    times = []
    for _ in range(repeats):
        start = processor_time()
        output = subprocess.run(command, capture_output=True, text=True, check=True).stdout
        times.append(processor_time() - start)
    return min(times), output


def scaled(name, scale, folder):
    path = folder / f"{name}.py"
    path.write_text((HERE / "workloads" / path.name).read_text().replace("SCALE = 1\n", f"SCALE = {scale}\n"))
    return path


def against_cpython(path):
    return measure([GATEWALK, "run", *ROOMY, path], 3), measure([sys.executable, "-I", "-S", path], 3)


def against_smolagents(path):
    _, output = measure([sys.executable, "-c", SMOLAGENTS, path], 1)
    seconds, _, logs = output.partition("\n")
    ours = measure([GATEWALK, "run", "--profile", "smolagents", "--allow-import", "json", path], 3)
    return ours, (float(seconds), logs)


def table(peer, paths, compare):
    print(f"\n| Workload | Gatewalk, ms | {peer}, ms | Ratio |\n|---|--:|--:|--:|")
    ratios = []
    for path in paths:
        (ours, our_output), (theirs, their_output) = compare(path)
        if our_output != their_output:
            sys.exit(f"{path.stem}: Gatewalk printed {our_output!r}, {peer} {their_output!r}")
        ratios.append(ours / theirs)
        print(f"| {path.stem} | {ours * 1000:.0f} | {theirs * 1000:.0f} | {ratios[-1]:.2g} |", flush=True)
    print(f"| geometric mean | | | {statistics.geometric_mean(ratios):.2g} |")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--scale", type=int, default=20, help="how many times each workload repeats its work")
    parser.add_argument("--no-smolagents", action="store_true", help="leave out the slowest peer")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        names = sorted(path.stem for path in (HERE / "workloads").glob("*.py"))
        table("CPython", (scaled(name, options.scale, folder) for name in names), against_cpython)
        if not options.no_smolagents:
            table("smolagents", (scaled(name, 1, folder) for name in SMOLAGENTS_WORKLOADS), against_smolagents)
        (folder / "line.py").write_text("x = 1\n")
        ours, _ = measure([GATEWALK, "run", folder / "line.py"], 100)
        theirs, _ = measure([sys.executable, "-I", "-S", "-c", "pass"], 100)
        print(f"\nOne line: {ours * 1000:.1f} ms; CPython {theirs * 1000:.1f} ms; ratio {ours / theirs:.2g}")


if __name__ == "__main__":
    main()
