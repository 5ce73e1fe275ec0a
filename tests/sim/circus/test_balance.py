"""The manual's table of difficulty, held against the box. tests/benchmarks/balance.py measures it."""

import re
from pathlib import Path

from scipy.stats import spearmanr

from support.pricing import LEAST_CORRELATION, PUBLISHED, fair_points
from tada.sim.circus.box.box import STANDARD as BOX

MANUAL = (Path(__file__).parents[3] / "docs/rivals.md").read_text(encoding="utf-8")
ROWS = re.findall(r"^\| `([\w-]+)` \| \d \| ([\d.]+)% \|.*\| (\d+) \|$", MANUAL, re.M)


def test_every_demand_has_the_points_that_its_difficulty_and_its_pieces_give():
    assert [name for name, _, _ in ROWS] == list(BOX.demands)
    for name, failed, points in ROWS:
        card = BOX.demands[name]
        assert card.points == int(points) == PUBLISHED.get(name, fair_points(card, float(failed) / 100)), name


def test_points_follow_difficulty():
    failures, points = [float(row[1]) for row in ROWS], [card.points for card in BOX.demands.values()]
    assert spearmanr(failures, points).statistic >= LEAST_CORRELATION
