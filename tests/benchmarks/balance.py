"""Do the demands' points follow their difficulty? Prices each card by the rule in sim/lab/pricing.py.

usage: python tests/benchmarks/balance.py [--runs 200] [--seed 0] [--jobs 1] [--box DIR]

Each row is what `tada trial scenes/cards/CARD.toml --error-mm 2` reports.
It fails if the rank correlation is under 0.7.
"""

import argparse
import sys

from scipy.stats import spearmanr

from tada.models.base.odds import interval
from tada.sim.circus.box.reader import as_box
from tada.sim.lab.pricing import price_of

LEAST_CORRELATION = 0.7

if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    for flag, default in (("--runs", 200), ("--seed", 0), ("--jobs", 1)):
        parser.add_argument(flag, type=int, default=default)
    parser.add_argument("--box")
    options = parser.parse_args()
    box, runs = as_box(options.box), options.runs

    print("| demand | pieces | failed | 95% interval | by the rule | points |\n|---|---|---|---|---|---|")
    failures = []
    for name, card in box.demands.items():
        fair, failed, _runs = price_of(box, name, runs, options.seed, options.jobs)
        low, high = interval(failed, runs)
        failures.append(failed)
        spread = f"{low * 100:.0f}–{high:.0%}"
        print(
            f"| `{name}` | {len(card.pattern)} | {failed / runs:.1%} | {spread} | {fair} | {card.points} |", flush=True
        )
    for name, guest in box.guests.items():
        fair, failed, _runs = price_of(box, name, runs, options.seed, options.jobs)
        print(
            f"| guest `{name}` | {len(guest.pattern)} | {failed / runs:.1%} | | {fair} | {guest.most or guest.points} |"
        )
    correlation = spearmanr(failures, [card.points for card in box.demands.values()]).statistic
    print(f"\nSpearman's rank correlation between failures and points: {correlation:.3f}")
    sys.exit(not correlation >= LEAST_CORRELATION)
