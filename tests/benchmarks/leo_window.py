"""Processor time for a frame of Leo, in a real 1280 x 720 window on Xvfb, while five bots play."""

import os
import statistics
import sys
import tempfile
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

from support.xwindow import virtual_display
from tada.sim.leo import FAMILY
from tada.sim.turns import Seat
from tada.ui.leo.play import started
from tada.ui.stage.stage import Stage

FRAMES = 300


def main():
    stage = Stage()
    stage.show(started([Seat(f"Bot {number}", "forgetful") for number in range(5)], FAMILY, seed=8))
    costs = []
    for _ in range(FRAMES):
        start = time.process_time()
        stage.step(0.1)
        costs.append(1000 * (time.process_time() - start))
    stage.display.close()
    print(f"median {statistics.median(costs):.1f} ms, 95th percentile {statistics.quantiles(costs, n=20)[-1]:.1f} ms")


if __name__ == "__main__":
    with virtual_display() as display, tempfile.TemporaryDirectory() as home:
        os.environ.update(DISPLAY=display, TADA_HOME=home, TADA_QUALITY="1")
        main()
