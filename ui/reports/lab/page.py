"""The report as one HTML page that needs no other file and no network."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

from tada.models.geometry.pose import UPRIGHT, Pose
from tada.models.pieces.catalogue import BUILT_IN
from tada.models.pieces.kind import Kind
from tada.sim.lab import stacking
from tada.sim.lab.acrobat_map import ACROBAT
from tada.sim.lab.balance import on_table
from tada.sim.lab.experiments import DROPS
from tada.sim.lab.poses import DROP_MM
from tada.sim.lab.report import BalanceReport, Compared
from tada.sim.state.layout import Layout
from tada.ui.locale import _, tr
from tada.ui.reports.frame import embedded, embedded_image, render
from tada.ui.reports.lab import fronts, lines, pairs, plots, words
from tada.ui.reports.lab.pictures import picture


def pictured(pieces: Sequence[tuple[Kind, Pose]], pixels: int, span_mm: float | None = None) -> str:
    return embedded_image(picture(pieces, pixels, span_mm))


def layout_picture(layout: Layout | None, pixels: int = 240) -> str | None:
    return pictured([(p.kind, p.pose) for p in layout.pieces.values()], pixels) if layout else None


def _footing(report: BalanceReport) -> str | None:
    """Only where an acrobat can stand somewhere."""
    if not report.acrobat_map or not report.acrobat_map.best_mm:
        return None
    (layout,) = stacking.stacked(report.piece, BUILT_IN[ACROBAT], [report.acrobat_map.best_mm])
    rider = layout.pieces["upper"] if layout else None
    return embedded(plots.footing(report.piece, report.acrobat_map, rider, rocks=bool(report.rocking)))


def _row(standing: Compared, own: bool) -> dict[str, object]:
    kind = standing.piece
    carries = standing.carries_acrobat
    return {
        "own": own,
        "picture": pictured([(kind, on_table(kind, UPRIGHT))], 96),
        "name": _("acrobat") if kind.role == "blue" and not own else tr(kind.label),
        "size": words.lengths(kind.shape.size),
        "mass": words.grams(kind.mass_g),
        "tip_deg": standing.tip_deg,
        "carries": carries and carries.rate,
    }


def _text(report: BalanceReport) -> dict[str, str]:
    return {
        "kicker": _("Balance report"),
        "verdict": words.verdict(report),
        "comparison": words.comparison(report) if report.stands else "",
        "warnings": _("Warnings"),
        "assumed": _("What was assumed"),
        "plumb": _("Why it stands") if report.stands else _("Why it falls"),
        "fixes": _("How to fix it"),
        "making": _("Making it"),
        "more_flaws": words.more_flaws(report),
        "loads": _("The greatest load"),
        "hangs": _("Where it hangs"),
        "shape": _("Shape and feet"),
        "shape_note": _("It stands if its centre of mass is over its support area."),
        "poses": _("How it lands"),
        "poses_note": _("Estimated from its shape, as if it were set down at random and never bounced.")
        if report.quick
        else _("From {n} simulated drops of {mm:g} mm, with 95% intervals.", n=DROPS, mm=DROP_MM),
        "tipping": _("When it topples"),
        "tipping_note": _("The tilt of the table that topples it, for each direction of downhill. Wider is steadier."),
        "footing": _("Where an acrobat can stand"),
        "footing_note": words.footing(report),
        "tricks": _("What it can carry"),
        "tricks_note": pairs.note(),
        "more": _("More: how it lands, its collision shape, and the built-in pieces beside it"),
        "compared": _("Beside the built-in pieces"),
        "piece": _("piece"),
        "size": _("size") + " (mm)",
        "mass": _("mass"),
        "topples": _("topples at"),
        "carries": _("carries an acrobat"),
    }


def footer(report: BalanceReport) -> str:
    if report.quick:
        return _("This is a quick report. Leave out --quick for drops, the acrobat's map and tricks.")
    return _("Every figure comes from geometry or from simulation. Cut one real piece before you cut many.")


def page(report: BalanceReport) -> str:
    kind = report.piece
    text = _text(report)
    span = 0.9 * sum(side**2 for side in kind.shape.size) ** 0.5
    rows = [(report, True), *((other, False) for other in report.built_in)]
    has_places = any(flaw.problem != "small_part" for flaw in report.making)
    return render(
        Path(__file__).with_name("page.html"),
        kicker=text["kicker"],
        footer=footer(report),
        name=tr(kind.label),
        text=text,
        words=words,
        report=report,
        portrait=pictured([(kind, on_table(kind, UPRIGHT))], 520),
        facts=words.facts(report),
        warnings=[tr(warning) for warning in report.notes],
        assumed=[tr(text) for text in kind.assumed],
        lines=kind.lines and lines.section(kind.lines),
        views=embedded(plots.views(report)),
        poses=[(p, pictured([(kind, on_table(kind, p.rest.turn))], 240, span)) for p in words.shown_poses(report)],
        tipping=report.stands and embedded(plots.tipping({_("topples"): report}, report.built_in[0])),
        plumb=embedded(fronts.plumb(report)),
        fixes=[(fix, tr(fix.text), embedded(fronts.fix(kind, fix))) for fix in report.fixes],
        flaws=report.making[: words.MOST_FLAWS],
        making=words.making(report),
        marked=has_places and embedded(fronts.flaws(report)),
        loads=words.telling_loads(report) and embedded(fronts.loads(report)),
        hangs=[(hang, layout_picture(hang.layout, 420)) for hang in report.hangs],
        footing=_footing(report),
        tricks=[(trick, layout_picture(trick.stack.layout)) for trick in report.tricks],
        rows=[_row(*row) for row in sorted(rows, key=lambda row: -row[0].tip_deg)],
    )
