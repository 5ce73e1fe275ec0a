"""How often Leo's bots win, and how fast they play: python tests/benchmarks/leo.py [--help]"""

import argparse
import os
import time

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

from tada.sim.leo import BOTS, Setup
from tada.sim.leo.simulate import WinTally, play_games
from tada.sim.leo.view import VARIANTS

GAMES = {"random": 10_000, "biggest": 10_000, "forgetful": 2_000, "expert": 1_000}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--bots", nargs="+", choices=BOTS, default=list(BOTS))
    parser.add_argument("--players", nargs="+", type=int, default=[2, 3, 4, 5])
    parser.add_argument("--variants", nargs="+", choices=VARIANTS, default=[])
    parser.add_argument("--games", type=int, help=f"for each cell; by default {GAMES}")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    setup = Setup(**dict.fromkeys(options.variants, True))

    print("| bot | games a cell |", *(f"{players} players |" for players in options.players), "games a second |")
    for bot in options.bots:
        games, shares, start = options.games or GAMES[bot], [], time.process_time()
        for players in options.players:
            tally = WinTally()
            for match in play_games([bot] * players, setup, games, options.seed):
                tally.add(match)
            shares.append(f"{tally.wins / games:.1%} |")
        speed = games * len(options.players) / (time.process_time() - start)
        print(f"| `{bot}` | {games:,} |", *shares, f"{speed:,.0f} |", flush=True)


if __name__ == "__main__":
    main()
