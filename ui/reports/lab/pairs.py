"""The table of how each piece stands on each other."""

from __future__ import annotations

from collections.abc import Sequence

from tada.sim.lab.report import BalanceReport
from tada.sim.lab.stacking import ERROR_MM, RUNS, StackOdds
from tada.ui.locale import _


def grid(reports: Sequence[BalanceReport]) -> list[list[StackOdds | None]]:
    """A row for each lower piece and a column for each upper one. No piece is set on itself."""
    if not reports[0].pairs:
        return []
    rows: list[list[StackOdds | None]] = []
    for index, report in enumerate(reports):
        stacks = [pair.stack for pair in report.pairs]
        rows.append([*stacks[:index], None, *stacks[index:]])
    return rows


def title() -> str:
    return _("How they stack on each other")


def note() -> str:
    return _(
        "Each was built {n} times at its best place and turn, by a hand that is off by {mm:g} mm; these runs had no "
        "part in choosing the place. In a scene, put the lower piece at [0, 0], and give the upper one these keys.",
        n=RUNS,
        mm=ERROR_MM,
    )
