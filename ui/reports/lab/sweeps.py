"""A sweep as a spreadsheet and a plot."""

from __future__ import annotations

from collections.abc import Sequence

from tada.models.base.odds import interval
from tada.sim.lab.sweep import Sweep
from tada.sim.lab.trial import Odds
from tada.ui.locale import _
from tada.ui.reports.spreadsheet import as_text, spreadsheet

PLOT_SUFFIXES = (".png", ".svg", ".pdf")


def quantity_label(sweep: Sweep) -> str:
    label = {
        "error_mm": _("the hand's error (mm)"),
        "scale": _("scale factor"),
        "width_mm": _("width (mm)"),
        "thickness_mm": _("thickness (mm)"),
        "height_mm": _("height (mm)"),
        "density_g_cm3": _("density (g/cm³)"),
        "friction": _("friction"),
    }[sweep.quantity]
    return f"{sweep.target}: {label}" if sweep.target else label


def sweep_csv(sweep: Sweep, odds: Sequence[Odds]) -> bytes:
    """One row a value, under English headings."""
    rows: list[Sequence[object]] = [
        [sweep.quantity, "runs", "stood", "scored", "rate", "low", "high", "parted", "fails_first"]
    ]
    for value, o in zip(sweep.values, odds, strict=False):
        counts = (o.runs, o.stood, o.scored, round(o.rate, 6), *interval(o.stood, o.runs), o.parted)
        rows.append([f"{value:.10g}", *counts, as_text(o.weakest or "")])
    return spreadsheet(rows)
