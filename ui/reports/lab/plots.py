"""The plots of a report and of a sweep."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import shapely
from matplotlib.patches import Polygon, Rectangle
from matplotlib.ticker import PercentFormatter
from shapely.affinity import translate

from tada.models.base.odds import interval
from tada.models.making.plank import silhouette
from tada.models.pieces.kind import Kind
from tada.sim.lab import acrobat_map, balance
from tada.sim.lab.standing import Stability
from tada.sim.lab.trial import Odds
from tada.sim.state.layout import Placed
from tada.ui.locale import _
from tada.ui.reports.lab.style import (
    BLUE,
    DASHES,
    GOLD,
    GREEN,
    INK,
    RED,
    SERIES,
    draw_area,
    draw_centre,
    draw_piece,
    saved,
    styled,
)


def views(standing: Stability) -> bytes:
    """From the front and from above, with the convex parts, the centre of mass and the support area."""
    kind = standing.piece
    shape = standing.piece.shape
    feet = standing.support
    with styled(8.4, 3.3) as figure:
        front, above = figure.subplots(1, 2)
        for axes, axis, title in ((front, 1, _("from the front")), (above, 2, _("from above"))):
            draw_area(axes, silhouette(shape, axis))
            axes.set(title=title, xlabel="x (mm)", ylabel="z (mm)" if axis == 1 else "y (mm)")
        for number, part in enumerate(shape.parts):
            hull = shapely.get_coordinates(balance.flat_hull(part[:, ::2]))
            label = None if number else _("collision shape")
            front.add_patch(Polygon(hull, fill=False, edgecolor="#a07a45", linewidth=0.5, label=label))
        x, z = kind.centre_of_mass_mm[::2]
        front.plot([x, x], [shape.bounds[0, 2], z], ":", color=RED)
        draw_centre(front, x, z, label=_("centre of mass"))
        above.add_patch(
            Polygon(feet.area, facecolor=GREEN + "44", edgecolor=GREEN, linewidth=2, label=_("support area"))
        )
        draw_centre(above, *feet.centre)
        figure.legend(loc="outside lower center", ncols=3)
        return saved(figure)


def tipping(props: Mapping[str, Stability], acrobat: Stability) -> bytes:
    """Each of the props, under its label."""
    with styled(4.6, 4.7, *props) as figure:
        axes: Any = figure.add_subplot(projection="polar")
        ways = np.radians(np.arange(361))
        curves = []
        for prop, colour, dashes in zip(props.values(), SERIES, DASHES, strict=False):
            tips = prop.tipping.tips_deg
            curves += axes.fill(ways, [*tips, tips[0]], facecolor=colour + "18", edgecolor=colour, lw=2, ls=dashes)
        tips = acrobat.tipping.tips_deg
        slide_deg = min(prop.slide_deg for prop in props.values())
        curves += axes.plot(ways, [*tips, tips[0]], "--", color=BLUE if len(props) == 1 else "#a9a29c", lw=1.2)
        curves += axes.plot(ways, [slide_deg] * len(ways), ":", color=INK, lw=1.2)
        axes.set_thetagrids([0, 90, 180, 270], [_("right side"), _("rear side"), _("left side"), _("front side")])
        axes.tick_params(axis="x", pad=2)
        for label, align in zip(axes.get_xticklabels()[::2], ("left", "right"), strict=True):
            label.set_horizontalalignment(align)
        top = 15 * int(max(*(max(each.tipping.tips_deg) for each in (*props.values(), acrobat)), slide_deg) // 15 + 1)
        axes.set_rgrids(range(15, top + 1, 15), [f"{ring}°" for ring in range(15, top + 1, 15)], angle=60, fontsize=8)
        axes.set_ylim(0, top)
        labels = [*props, _("an acrobat topples"), _("slides")]
        figure.legend(curves, labels, loc="outside lower center", ncols=3, columnspacing=1.2, handlelength=1.6)
        return saved(figure)


def footing(kind: Kind, found: acrobat_map.AcrobatMap, rider: Placed | None, *, rocks: bool) -> bytes:
    """The map from above, under a front view with the `rider` at the best spot. Each result has its own mark."""
    marks = {
        acrobat_map.STANDS: (GREEN, "o", _("the acrobat stands")),
        acrobat_map.FALLS: (GOLD, "x", _("the acrobat falls off")),
        acrobat_map.TOPPLES: (RED, "v", _("the prop rolls") if rocks else _("the prop topples")),
    }
    width, depth = found.cell_mm
    view = silhouette(kind.shape)
    acrobat = translate(silhouette(rider.kind.shape), *rider.pose.at[::2]) if rider else view
    left, bottom, right, top = shapely.total_bounds([view, acrobat])
    across = (min(left, found.x_mm[0] - width) - 1, max(right, found.x_mm[-1] + width) + 1)
    heights = (top - bottom + 2, depth * (len(found.y_mm) + 1))
    with styled(4.6, min(5.6, 1.2 + 4 * sum(heights) / (across[1] - across[0]))) as figure:
        front, axes = figure.subplots(2, 1, height_ratios=heights)
        draw_piece(front, kind)
        if rider:
            draw_area(front, acrobat, facecolor=rider.kind.colour)
        front.set(xlim=across, ylim=(bottom, bottom + heights[0]), ylabel="z (mm)", xticklabels=[])
        draw_area(axes, silhouette(kind.shape, 2), facecolor="none", zorder=3)
        axes.set(xlim=across, ylim=(found.y_mm[0] - depth, found.y_mm[-1] + depth), xlabel="x (mm)", ylabel="y (mm)")
        for letter, (colour, mark, label) in marks.items():
            cells = [
                (x, y)
                for y, row in zip(found.y_mm, found.rows, strict=True)
                for x, result in zip(found.x_mm, row, strict=True)
                if result == letter
            ]
            for x, y in cells:
                axes.add_patch(Rectangle((x - width / 2, y - depth / 2), width, depth, facecolor=colour + "38"))
            if cells:
                axes.plot(*np.transpose(cells), mark, color=colour, markersize=4, label=label)
        if found.best_mm:
            axes.plot(
                *found.best_mm, "*", color="white", markeredgecolor=INK, markersize=16, label=_("best spot"), zorder=4
            )
        if axes.get_legend_handles_labels()[0]:
            figure.legend(loc="outside lower center", ncols=2)
        return saved(figure)


def sweep(title: str, quantity: str, values: Sequence[float], odds: Sequence[Odds], form: str) -> bytes:
    with styled(7, 4.2, title, quantity) as figure:
        axes = figure.add_subplot(title=title, xlabel=quantity, ylabel=_("share of runs"), ylim=(-0.03, 1.03))
        low, high = np.transpose([interval(o.stood, o.runs) for o in odds])
        axes.fill_between(values, low, high, color=GREEN, alpha=0.16, linewidth=0, label=_("95% interval"))
        axes.plot(values, [o.rate for o in odds], "o-", color=GREEN, linewidth=2, label=_("stood"))
        axes.plot(values, [o.scored / o.runs for o in odds], "x--", color=BLUE, linewidth=1.2, label=_("scored"))
        axes.yaxis.set_major_formatter(PercentFormatter(1))
        axes.grid()
        figure.legend(loc="outside lower center", ncols=3)
        return saved(figure, form)
