"""What the dare is worth: python tests/benchmarks/dare.py [--help]

Three masters draft whole games. In each of their positions, the same pieces are then built and dared in the real
physics by a tall builder, who plans with no thought of the dare, and a wide one, who plans to bear a steep tilt. Each
dares what it thinks its act will bear. It fails unless each of the two wins at least a quarter of the acts.

With --games, the three real bots also play whole games, and it prints what each of them dares.
"""

import argparse
import os
import sys
from collections import Counter, defaultdict
from dataclasses import replace
from statistics import fmean

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

from tada.sim.circus.bots import BOTS, choose, perform_act, seed_of
from tada.sim.circus.game.performance import perform, read_performance
from tada.sim.circus.game.rules import Circus, box_of, make_setup
from tada.sim.circus.scoring.dare import DARE_LEVELS
from tada.sim.circus.simulation.games import play_out
from tada.sim.turns import Match, Seat

LEAST_SHARE = 0.25
PLAYERS = ("novice", "skilled", "master")


def positions(seed):
    """Each seat's view of each act. Nobody builds, so only the drafts and the demands move the game on."""
    match = Match(Circus, [Seat(name, "master") for name in "ABC"], make_setup(dare=True), seed)
    while not match.over:
        seat = match.acting[0]
        view = match.view(seat)
        if view.phase == "perform":
            yield box_of(match), view, match.game.round.limit_s
            match.act(seat, perform({}))
        else:
            match.act(seat, choose(box_of(match), replace(view, dare=False), "master", seed_of(match, seat)))


def built(box, view, limit_s, style, seed):
    *_, finished = perform_act(box, view, style, seed, limit_s)
    owned = view.players[view.seat].kinds(box)
    performance = read_performance(finished.action, owned, finished.at_s, called=finished.at_s != limit_s)
    return view.result(box, view.seat, performance)


def bonus(result):
    return result.sheet.by_source().get("dare", 0)


def describe(name, results):
    dares = [result.performance.dare for result in results]
    taken = Counter(dare.tilt_deg if dare else 0 for dare in dares)
    fell = sum(not dare.stood for dare in dares if dare)
    print(
        f"  {name:8} {fmean(r.sheet.total for r in results):5.1f} applause,",
        f"{fmean(map(bonus, results)):4.1f} of it for the dare,",
        f"{fmean(r.performance.structure.height_mm for r in results):4.0f} mm high;",
        "dared " + ", ".join(f"{tilt}° × {taken[tilt]}" for tilt in (0, *DARE_LEVELS)) + f"; {fell} fell",
    )


def compare_styles(drafts, seed):
    """Returns the smaller of the two shares of acts won."""
    BOTS["tall"] = replace(BOTS["master"], plans_for_deg=())
    BOTS["wide"] = replace(BOTS["master"], plans_for_deg=tuple(DARE_LEVELS)[1:])
    pairs = defaultdict(list)
    for number in range(seed, seed + drafts):
        for box, view, limit_s in positions(number):
            pair = [built(box, view, limit_s, style, number) for style in ("tall", "wide")]
            pairs[f"act {view.act}"].append(pair)
            pairs["in all"].append(pair)
    for name, some in sorted(pairs.items()):
        leads = [wide.sheet.total - tall.sheet.total for tall, wide in some]
        shares = [fmean(lead < 0 for lead in leads), fmean(lead > 0 for lead in leads)]
        unaided = fmean(wide.sheet.total - bonus(wide) > tall.sheet.total - bonus(tall) for tall, wide in some)
        print(f"{name}, {len(some)} pairs: tall wins {shares[0]:.0%}, wide {shares[1]:.0%}", end=" ")
        print(f"({unaided:.0%} without the bonuses)")
        for style, results in zip(("tall", "wide"), zip(*some, strict=True), strict=True):
            describe(style, results)
    return min(shares)


def compare_bots(games, seed):
    results = defaultdict(list)
    for number in range(games):
        match = Match(
            Circus, [Seat(bot, bot) for bot in PLAYERS], make_setup(dare=True, first=number % 3), seed + number
        )
        for act in play_out(match).match.view().results:
            for bot, result in zip(PLAYERS, act, strict=True):
                results[bot].append(result)
    for bot, some in results.items():
        describe(bot, some)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--drafts", type=int, default=6, help="each gives nine pairs of acts")
    parser.add_argument("--games", type=int, default=0)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    compare_bots(options.games, options.seed)
    sys.exit(options.drafts > 0 and compare_styles(options.drafts, options.seed) < LEAST_SHARE)


if __name__ == "__main__":
    main()
