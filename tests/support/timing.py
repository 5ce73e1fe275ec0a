"""Processor time, for the benchmarks."""

import os
import subprocess
import time


def timed(work, *arguments):
    """The seconds that a call takes, and its result."""
    start = time.process_time()
    result = work(*arguments)
    return time.process_time() - start, result


def process_s(*command):
    """The seconds that a whole process takes. Python may keep its bytecode, as it does for a user."""
    settings = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}
    before = os.times()
    subprocess.run([str(word) for word in command], env=settings, capture_output=True, check=True)
    return sum(os.times()[2:4]) - sum(before[2:4])


def best_of(repeats, *measures):
    """The least that each measure returns. They take turns, so that a busy spell slows them alike."""
    return [min(column) for column in zip(*([measure() for measure in measures] for _ in range(repeats)), strict=True)]
