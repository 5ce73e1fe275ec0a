"""The report as one HTML page that needs no other file and no network."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

from tada.models.geometry.pose import UPRIGHT, Pose
from tada.models.pieces.kind import Kind
from tada.sim.lab import tricks
from tada.sim.lab.balance import on_table
from tada.sim.lab.poses import DROP_MM
from tada.sim.lab.report import ATTEMPTS, DROPS, Report, Standing, Trick
from tada.ui.locale import _, tr
from tada.ui.reports.frame import embedded, embedded_image, render
from tada.ui.reports.lab import plots, words
from tada.ui.reports.lab.pictures import picture


def _pictured(pieces: Sequence[tuple[Kind, Pose]], pixels: int, span_mm: float | None = None) -> str:
    return embedded_image(picture(pieces, pixels, span_mm))


def _trick_picture(trick: Trick) -> str | None:
    return _pictured([(p.kind, p.pose) for p in trick.layout.pieces.values()], 240) if trick.layout else None


def _footing(report: Report) -> str | None:
    if not report.footing:
        return None
    layout = report.tricks[0].layout if report.footing.best else None
    return embedded(plots.footing(report.prop.kind, report.footing, layout.pieces["rider"] if layout else None))


def _row(standing: Standing, own: bool) -> dict[str, object]:
    kind, carries = standing.kind, standing.carries_acrobat
    return {
        "own": own,
        "picture": _pictured([(kind, on_table(kind, UPRIGHT))], 96),
        "name": _("acrobat") if kind.role == "blue" and not own else tr(kind.label),
        "size": words.lengths(kind.shape.size),
        "mass": words.grams(kind.mass_g),
        "tip_deg": standing.tip_deg,
        "carries": carries and carries.rate,
    }


def _text(report: Report) -> dict[str, str]:
    return {
        "kicker": _("Balance report"),
        "verdict": words.verdict(report.prop),
        "comparison": words.comparison(report) if report.prop.stands else "",
        "warnings": _("Warnings"),
        "assumed": _("What was assumed"),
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
        "tricks_note": _(
            "Each trick was built {n} times at its best spot, by a hand that is off by {mm:g} mm.",
            n=ATTEMPTS,
            mm=tricks.ERROR_MM,
        ),
        "compared": _("Beside the built-in pieces"),
        "piece": _("piece"),
        "size": _("size") + " (mm)",
        "mass": _("mass"),
        "topples": _("topples at"),
        "carries": _("carries an acrobat"),
        "footer": _("This is a quick report. Leave out --quick for drops, the acrobat's map and tricks.")
        if report.quick
        else _("Every figure comes from geometry or from simulation. Cut one real piece before you cut many."),
    }


def page(report: Report) -> str:
    prop, kind = report.prop, report.prop.kind
    text = _text(report)
    span = 0.9 * sum(side**2 for side in kind.shape.size) ** 0.5
    rows = [(prop, True), *((other, False) for other in report.compared)]
    return render(
        Path(__file__).with_name("page.html"),
        kicker=text["kicker"],
        footer=text["footer"],
        name=tr(kind.label),
        text=text,
        words=words,
        stands=prop.stands,
        portrait=_pictured([(kind, on_table(kind, UPRIGHT))], 520),
        facts=words.facts(report),
        warnings=[tr(warning) for warning in report.warnings],
        assumed=[tr(text) for text in kind.assumed],
        views=embedded(plots.views(kind)),
        poses=[(p, _pictured([(kind, on_table(kind, p.rest.turn))], 240, span)) for p in words.shown_poses(report)],
        tipping=prop.stands and embedded(plots.tipping(prop, report.compared[0])),
        footing=_footing(report),
        tricks=[(trick, _trick_picture(trick)) for trick in report.tricks],
        rows=[_row(*row) for row in sorted(rows, key=lambda row: -row[0].tip_deg)],
    )
