"""The lab's speed: reports, pairs, the kit, and two jobs against one. python tests/benchmarks/lab.py [--help]

Every figure is of a fresh process with an empty cache. It needs Linux or macOS.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

from tada.scenes import FOLDER

ROOT = Path(__file__).parents[2]
DRAWINGS = [*sorted((ROOT / "docs/examples").glob("*.svg")), *sorted((ROOT / "tests/sim/lab/drawings").glob("*.svg"))]
TADA = "from tada.ui.cli.main import main; main()"


def run(code, *arguments):
    """Its output, and its seconds on the clock and on the processor."""
    with tempfile.TemporaryDirectory() as home:
        before, start = os.times(), time.perf_counter()
        command = [sys.executable, "-c", code, *map(str, arguments)]
        out = subprocess.run(command, env=os.environ | {"TADA_HOME": home}, capture_output=True, check=True).stdout
        after = os.times()
    return out, time.perf_counter() - start, sum(after[2:4]) - sum(before[2:4])


def reports(_folder, options):
    for drawing in options.drawings or DRAWINGS:
        quick, full = (run(TADA, "lab", drawing, "--jobs", 1, *flags)[2] for flags in (["--quick"], []))
        print(f"{drawing.name}, one job: {quick:.1f} s of processor if quick, and {full:.1f} s in full (target: 20 s)")


def pairs(folder, options):
    drawings = (options.drawings or DRAWINGS)[:4]
    _, clock, _ = run(TADA, "lab", *drawings, "--html", folder / "pairs.html")
    processor = run(TADA, "lab", *drawings, "--html", folder / "pairs.html", "--jobs", 1)[2]
    names = ", ".join(drawing.stem for drawing in drawings)
    print(
        f"the table of {names}: {clock:.1f} s on every core (target: 30 s); {processor:.1f} s of processor in one job"
    )


def kit(folder, _options):
    print(f"kit of the standard box: {run(TADA, 'kit', '--out', folder / 'kit')[2]:.1f} s of processor")


def jobs(_folder, options):
    command = (TADA, "trial", FOLDER / "pyramid.toml", "--json", "--error-mm", 2, "--runs", options.runs, "--jobs")
    load = os.getloadavg()[0]
    (one, alone, processor), (two, shared, both) = run(*command, 1), run(*command, 2)
    print(f"trial of {options.runs} runs, one job: {alone:.1f} s, {processor:.1f} s of processor")
    print(f"trial of {options.runs} runs, two jobs: {shared:.1f} s, {both:.1f} s of processor")
    print(f"  {alone / shared:.2f} times as fast (target: 1.7); same answer: {one == two}; load before: {load:.1f}")


def main():
    parts = {part.__name__: part for part in (reports, pairs, kit, jobs)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=parts)
    parser.add_argument("--runs", type=int, default=6000, help="of the trial that is timed with one job and two")
    parser.add_argument("drawings", nargs="*", type=Path, help="to report on, in place of the examples")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        for name in [options.only] if options.only else parts:
            parts[name](Path(folder), options)


if __name__ == "__main__":
    main()
