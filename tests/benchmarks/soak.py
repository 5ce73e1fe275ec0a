"""Frantic drags, and many games in one process. python tests/benchmarks/soak.py [--help]

The default is a short soak. The whole one is `--drags 10000 --games 50`. The exit status is 1 if anything went wrong,
and a bout that did can be played again alone with its `--seed` and `--drags 50 --games 0`.
"""

import argparse
import gc
import os
import sys
import time
from collections import Counter
from pathlib import Path

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
sys.path.insert(0, str(Path(__file__).parents[1]))

import psutil

from support import marathon
from support.frantic_player import DRAGS_A_BOUT, Bout

CASTS = ("tiny", *("standard", "standard", "huge", "standard", "standard") * 4)[:20]  # tiny props cost five times more
FLAT_MB = 10  # the most that memory may grow over the second half of the games


def drags(count, first_seed):
    tally, mishaps, start = Counter(), 0, time.process_time()
    for seed in range(first_seed, first_seed + count // DRAGS_A_BOUT):
        cast = CASTS[seed % len(CASTS)]
        bout = Bout(cast, seed).play()
        tally += bout.tally + Counter(
            {f"{cast} drags": DRAGS_A_BOUT, "crushed by 1000 times their weight": len(bout.crushed)}
        )
        mishaps += len(bout.mishaps)
        for mishap in bout.mishaps:
            print(f"seed {seed}, {cast}: {mishap}", flush=True)
        if tally["drags"] % 1000 == 0:
            print(f"{tally['drags']} drags, {time.process_time() - start:.0f} s", flush=True)
    print(f"{mishaps} mishaps in {dict(tally)}")
    return not mishaps


def games(count, seed, music_s):
    megabytes = []
    for number in range(count):
        marathon.play(number, music_s, seed)
        gc.collect()
        megabytes.append(psutil.Process().memory_info().rss / 1e6)
    growth = megabytes[-1] - megabytes[count // 2]
    print("MB after each pair of games:", *(f"{value:.0f}" for value in megabytes[1::2]))
    print(f"over the last {count - 1 - count // 2} games it grew by {growth:.1f} MB (allowed: {FLAT_MB})")
    return growth < FLAT_MB


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--drags", type=int, default=1000)
    parser.add_argument("--games", type=int, default=10, help="half of each kind")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--music-s", type=float, default=20, help="when the Circus bots stop; a whole act is 120")
    options = parser.parse_args()
    sound = not options.drags or drags(options.drags, options.seed)
    flat = not options.games or games(options.games, options.seed, options.music_s)
    sys.exit(not (sound and flat))


if __name__ == "__main__":
    main()
