"""What it costs to send a job to a cluster, and from which size one pays. python tests/benchmarks/cluster.py [--help]

A scheduler and two workers run on loopback. Times are of the processor, summed over every process that takes part, so a
busy machine changes them little; they leave out a real network's delay. It needs the `test` extra.
"""

import argparse
import os
import pickle
import subprocess
import sys
import tempfile
import time
from contextlib import nullcontext
from pathlib import Path

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
sys.path.insert(0, str(Path(__file__).parents[1]))

import psutil

from support.cluster import Cluster
from support.timing import process_s
from tada.scenes import FOLDER
from tada.sim import load_scene
from tada.sim.jobs.batches import run_all
from tada.sim.jobs.cluster import on_cluster
from tada.sim.jobs.job import Job
from tada.sim.lab.trial import Trial

TADA = [sys.executable, "-c", "from tada.ui.cli.main import main; main()"]
SCENES = ("tower-of-three", "pyramid")


def spent(cluster):
    """Processor seconds so far: of the sender and the scheduler, which no number of workers shares, and of the rest."""

    def used(process):
        return sum(process.cpu_times()[:2])

    serial = time.process_time() + used(psutil.Process(cluster.scheduler.pid))
    workers = [psutil.Process(worker.pid) for worker in cluster.workers]
    return serial, sum(used(process) for worker in workers for process in (worker, *worker.children()))


def each(cluster, tasks, *, there, slow=False):
    with on_cluster(cluster.address) if there else nullcontext():
        before = spent(cluster)
        list(run_all(tasks, len(tasks), None if there else 1, slow=slow))
        return [(now - then) / len(tasks) for now, then in zip(spent(cluster), before, strict=True)]


def costs(cluster, options):
    began, before = time.process_time(), spent(cluster)[1]
    with on_cluster(cluster.address):
        connecting = time.process_time() - began
    connecting += process_s(sys.executable, "-c", "import distributed")
    trial = Trial.of(load_scene(FOLDER / "pyramid.toml"), 2.0)
    each(cluster, [Job(Trial.run, trial, 0, number) for number in range(8)], there=True, slow=True)
    waking = (spent(cluster)[1] - before) / len(cluster.workers)
    start = connecting + waking
    print(f"once a command: {connecting:.1f} s to connect, and {waking:.1f} s for an idle worker to wake")
    serial, shared = each(cluster, [Job(os.path.basename, "")] * 200, there=True, slow=True)
    print(f"an empty job, alone: {serial * 1e3:.1f} ms here and in the scheduler, {shared * 1e3:.1f} ms on its worker")
    for name in SCENES:
        trial = Trial.of(load_scene(FOLDER / f"{name}.toml"), 2.0)
        tasks = [Job(Trial.run, trial, 0, number) for number in range(options.runs)]
        here = each(cluster, tasks, there=False)[0]
        serial, shared = each(cluster, tasks, there=True)
        print(f"{name}, {len(pickle.dumps(trial)) / 1e3:.0f} kB a batch: a run takes {here * 1e3:.1f} ms in one job,")
        print(f"  or {shared * 1e3:.1f} ms on a worker and {serial * 1e3:.2f} ms to send")
        for own, theirs in ((2, 8), (8, 32)):
            gain = here / own - max(serial, shared / theirs)
            size = f"from {start / gain:.0f} runs, or {start / gain * here / own:.1f} s here" if gain > 0 else "never"
            print(f"  {theirs} cores there would beat {own} here: {size}")


def bits(cluster, _options):
    lines = (
        ["check", *sorted(FOLDER.glob("on-a-*.toml"))],
        ["trial", FOLDER / "pyramid.toml", "--runs", 40, "--error-mm", 2],
        ["lab", "barrel"],
        ["simulate", "circus", "--players", 1, "--bot", "novice", "--games", 2],
    )
    for line in lines:
        here, there = (
            subprocess.check_output([*TADA, *map(str, line), "--json", *where])
            for where in (["--jobs", "1"], ["--cluster", cluster.address])
        )
        print(f"{line[0]}: the same {len(here):,} bytes as one job: {here == there}")


def main():
    parts = {part.__name__: part for part in (costs, bits)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=parts)
    parser.add_argument("--runs", type=int, default=1024, help="of each trial")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, Cluster(Path(folder), workers=2) as cluster:
        for name in [options.only] if options.only else parts:
            parts[name](cluster, options)


if __name__ == "__main__":
    main()
