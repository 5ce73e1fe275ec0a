"""How well the Circus bots play, and what they cost: python tests/benchmarks/circus.py [--help]

It fails if a master does not average 1.5 times a novice's applause, or if a game costs more than 60 s.
"""

import argparse
import os
import sys
import time
from collections import defaultdict
from statistics import fmean

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

from tada.sim.circus.bots import BOTS, Finished, choose, perform_act
from tada.sim.circus.box.reader import as_box
from tada.sim.circus.simulation import games as simulate
from tada.sim.circus.simulation.tally import Tally

LEAST_RATIO, MOST_GAME_S = 1.5, 60.0
timings = defaultdict(list)


def timed_choice(*arguments):
    start = time.process_time()
    action = choose(*arguments)
    timings["a choice, s"].append(time.process_time() - start)
    return action


def timed_rehearsal(*arguments):
    start, first_move = time.process_time(), None
    for item in perform_act(*arguments):
        spent = time.process_time() - start
        if isinstance(item, Finished):
            timings["an act, as a share of its game time"].append(spent / item.at_s)
        elif first_move is None and any(frame.time_s and frame.poses for frame in item.frames):
            first_move = spent
            timings["up to the first move, s"].append(spent)
        yield item


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=6)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--box")
    options = parser.parse_args()
    simulate.choose, simulate.perform_act = timed_choice, timed_rehearsal
    box = as_box(options.box)
    tally, start = Tally(box, list(BOTS)), time.process_time()
    for played in simulate.play_games(box, tally.bots, options.games, options.seed):
        tally.add(played)
        timings["a game, s"].append(time.process_time() - start)
        start = time.process_time()

    means = {bot: tally.applause([seat]).value for seat, bot in enumerate(tally.bots)}
    print(*(f"{bot} {mean:.1f}" for bot, mean in means.items()), sep=", ")
    print(f"master over novice: {means['master'] / means['novice']:.2f}")
    for what, values in timings.items():
        print(f"processor time of {what}: mean {fmean(values):.3f}, most {max(values):.3f}")
    sys.exit(means["master"] < LEAST_RATIO * means["novice"] or fmean(timings["a game, s"]) > MOST_GAME_S)


if __name__ == "__main__":
    main()
