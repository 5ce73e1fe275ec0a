"""Several reports side by side: the table that the terminal and the page both show, and the page."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from tada.models.base.encodings import legible
from tada.sim.lab.report import BalanceReport
from tada.sim.lab.standing import MISCUT_MM
from tada.ui.locale import _, tr
from tada.ui.reports.lab import lines, pairs, words

NOTHING = "–"
_NOISE_DEG = 0.75  # how true a tipping angle is known to be


class ComparisonRow(NamedTuple):
    label: str
    cells: Sequence[str]
    best: int | None = None  # the column that is ahead of all the others


def titled(reports: Sequence[BalanceReport]) -> dict[str, BalanceReport]:
    """Each by its name; or, where names are alike, as it was asked for."""
    for names in ([tr(report.piece.label) for report in reports], [legible(report.prop) for report in reports]):
        if len(set(names)) == len(names):
            return dict(zip(names, reports, strict=True))
    return {f"{number}. {legible(report.prop)}": report for number, report in enumerate(reports, 1)}


def rows(reports: Sequence[BalanceReport]) -> list[ComparisonRow]:
    def ranked(
        label: str, values: Sequence[float | None], shown: Callable[[float], str], noise: float
    ) -> ComparisonRow:
        cells = [NOTHING if value is None else shown(value) for value in values]
        return ComparisonRow(
            label, cells, _winner([None if value is None else (value, value + noise) for value in values])
        )

    def degrees(value: float) -> str:
        return f"{value:.1f}°" if value else _("it falls")

    def tips(*ways: int) -> list[float | None]:
        return [min(r.tipping.tips_deg[way] for way in ways) if r.stands else None for r in reports]

    found = [
        ComparisonRow(_("stands"), [_("yes") if report.stands else _("no") for report in reports]),
        ranked(_("topples at"), [r.tip_deg if r.stands else None for r in reports], degrees, _NOISE_DEG),
        ranked(_("to the left or right"), tips(0, 180), degrees, _NOISE_DEG),
        ranked(_("to the front or rear"), tips(90, 270), degrees, _NOISE_DEG),
        ranked(_("support margin"), [r.support_margin_mm for r in reports], "{:z.2f} mm".format, MISCUT_MM),
        ranked(
            _("when cut a little off"), [r.miscut.tip_deg if r.miscut else None for r in reports], degrees, _NOISE_DEG
        ),
        ComparisonRow(_("size"), [f"{words.lengths(report.size_mm)} mm" for report in reports]),
        ComparisonRow(_("mass"), [words.grams(report.mass_g) for report in reports]),
        ComparisonRow(_("rocking period"), [f"{r.rocking.period_s:.2f} s" if r.rocking else NOTHING for r in reports]),
        ComparisonRow(_("load on its top"), [words.load(r.loads[0].load_g) if r.loads else NOTHING for r in reports]),
        ComparisonRow(
            _("places to hang from"), [NOTHING if report.quick else str(len(report.hangs)) for report in reports]
        ),
        ComparisonRow(_("problems in making"), [str(len(report.making)) for report in reports]),
    ]
    for index, trick in enumerate(next((report.tricks for report in reports if report.tricks), ())):
        tricks = [report.tricks[index] if report.tricks else None for report in reports]
        cells = [words.percent(each.rate) if each else NOTHING for each in tricks]
        found.append(
            ComparisonRow(words.trick_name(trick), cells, _winner([each.interval if each else None for each in tricks]))
        )
    return [row for row in found if set(row.cells) != {NOTHING}]


def _winner(ranges: Sequence[tuple[float, float] | None]) -> int | None:
    """The one whose whole range lies above all the others', so that its lead is no noise."""
    known = {index: span for index, span in enumerate(ranges) if span}
    for index, (low, _high) in known.items():
        if all(low > high for other, (_low, high) in known.items() if other != index):
            return index
    return None


def remarks(report: BalanceReport) -> list[str]:
    """What the table has no room for."""
    fixes = [f"{tr(fix.text)}: {words.fix_result(fix)}" for fix in report.fixes]
    flaws = [words.flaw(flaw) for flaw in report.making[: words.MOST_FLAWS]]
    counts = [f"{_('lines')}: {lines.counts(report.piece.lines)}"] if report.piece.lines else []
    return [*map(tr, report.notes), *fixes, *flaws, *counts]


def page(reports: Mapping[str, BalanceReport]) -> str:
    from tada.models.geometry.pose import UPRIGHT
    from tada.sim.lab.balance import on_table
    from tada.ui.reports.frame import embedded, render
    from tada.ui.reports.lab import fronts, plots
    from tada.ui.reports.lab.page import footer, layout_picture, pictured

    first = next(iter(reports.values()))
    span = 1.05 * max(max(report.size_mm) for report in reports.values())
    standing = {name: report for name, report in reports.items() if report.stands}
    return render(
        Path(__file__).with_name("versions.html"),
        kicker=_("Balance report"),
        name=_("Side by side"),
        footer=footer(first),
        text={
            "pairs": pairs.title(),
            "pairs_note": pairs.note(),
            "corner": _("upper →"),
            "lower": _("lower ↓"),
            "outlines": _("Outlines"),
            "outlines_note": _("Laid over each other, each with its centre of mass."),
            "tipping": _("When it topples"),
            "tipping_note": _(
                "The tilt of the table that topples it, for each direction of downhill. Wider is steadier."
            ),
        },
        words=words,
        columns=[
            (
                name,
                r,
                pictured([(r.piece, on_table(r.piece, UPRIGHT))], 360, span),
                embedded(fronts.plumb(r)),
                remarks(r),
            )
            for name, r in reports.items()
        ],
        pairs=[
            (name, [stack and (stack, layout_picture(stack.layout, 320)) for stack in row])
            for name, row in zip(reports, pairs.grid(list(reports.values())), strict=False)
        ],
        rows=rows(list(reports.values())),
        outlines=embedded(fronts.overlaid(reports)),
        tipping=standing and embedded(plots.tipping(reports, first.built_in[0])),
    )
