"""The plots of a report and of a sweep."""

from __future__ import annotations

import io
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import matplotlib
import numpy as np
import shapely
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties, fontManager
from matplotlib.patches import PathPatch, Polygon, Rectangle
from matplotlib.path import Path
from matplotlib.ticker import PercentFormatter
from shapely.affinity import translate
from shapely.geometry.base import BaseGeometry

from tada.models.base.odds import interval
from tada.models.geometry.pose import UPRIGHT, Pose
from tada.models.making.export import silhouette
from tada.models.pieces.kind import Kind
from tada.sim.lab import balance, tricks
from tada.sim.lab.report import Standing
from tada.sim.lab.trial import Odds
from tada.sim.state.layout import Placed
from tada.ui.locale import _
from tada.ui.pictures.fonts import font_path

INK, FAINT, WOOD, RED, GREEN, BLUE, GOLD = "#3b2a20", "#e6dac6", "#ecd5ac", "#c8382e", "#2e9260", "#2f6fc0", "#e0a020"


@contextmanager
def _figure(width: float, height: float) -> Iterator[Figure]:
    """A figure in the house style, in which no text is read as mathematics. Save it inside the block."""
    family = FontProperties(fname=font_path()).get_name()
    if family not in fontManager.get_font_names():
        fontManager.addfont(font_path())
    style: Any = {
        "font.family": [family, "DejaVu Sans"],
        "font.size": 10,
        "text.parse_math": False,
        "text.usetex": False,
        "axes.unicode_minus": False,
        "svg.hashsalt": "tada",
        "svg.fonttype": "path",
        "legend.frameon": False,
        "axes.spines.top": False,
        "axes.spines.right": False,
        "axes.edgecolor": "#b9a88e",
        "grid.color": FAINT,
    } | dict.fromkeys(("text.color", "axes.labelcolor", "xtick.color", "ytick.color"), INK)
    with matplotlib.rc_context(style), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph")  # a name may be in a script that the font lacks
        yield Figure((width, height), layout="constrained")


def _saved(figure: Figure, form: str = "svg") -> bytes:
    stream = io.BytesIO()
    undated = {"svg": {"Date": None, "Creator": None}, "pdf": {"CreationDate": None}}.get(form)
    figure.savefig(stream, format=form, dpi=150, transparent=form == "svg", metadata=undated, bbox_inches="tight")
    return stream.getvalue()


def _area(axes: Axes, area: BaseGeometry, **style: Any) -> None:
    rings = shapely.get_rings(shapely.get_parts(shapely.orient_polygons(area)))
    path = Path.make_compound_path(*(Path(shapely.get_coordinates(ring), closed=True) for ring in rings))
    axes.add_patch(PathPatch(path, **({"facecolor": WOOD, "edgecolor": INK, "linewidth": 1.1} | style)))
    axes.set_aspect("equal")
    axes.autoscale_view()


def _centre(axes: Axes, x: float, y: float, label: str | None = None) -> None:
    axes.plot(x, y, "o", color=RED, markeredgecolor="white", markersize=9, label=label, zorder=5)


def views(kind: Kind) -> bytes:
    """From the front and from above, with the convex parts, the centre of mass and the support area."""
    shape = kind.shape
    feet = balance.support(kind, Pose((0.0, 0.0, 0.0), balance.seated(kind) or UPRIGHT))
    with _figure(8.4, 3.3) as figure:
        front, above = figure.subplots(1, 2)
        for axes, axis, title in ((front, 1, _("from the front")), (above, 2, _("from above"))):
            _area(axes, silhouette(shape, axis))
            axes.set(title=title, xlabel="x (mm)", ylabel="z (mm)" if axis == 1 else "y (mm)")
        for number, part in enumerate(shape.parts):
            hull = shapely.get_coordinates(balance.flat_hull(part[:, ::2]))
            label = None if number else _("collision shape")
            front.add_patch(Polygon(hull, fill=False, edgecolor="#a07a45", linewidth=0.5, label=label))
        x, z = kind.centre_of_mass_mm[::2]
        front.plot([x, x], [shape.bounds[0, 2], z], ":", color=RED)
        _centre(front, x, z, _("centre of mass"))
        above.add_patch(
            Polygon(feet.area, facecolor=GREEN + "44", edgecolor=GREEN, linewidth=2, label=_("support area"))
        )
        _centre(above, *feet.centre)
        figure.legend(loc="outside lower center", ncols=3)
        return _saved(figure)


def tipping(prop: Standing, acrobat: Standing) -> bytes:
    with _figure(4.6, 4.7) as figure:
        axes: Any = figure.add_subplot(projection="polar")
        ways = np.radians(np.arange(361))
        axes.fill(
            ways, [*prop.tips_deg, prop.tips_deg[0]], facecolor=RED + "22", edgecolor=RED, lw=2, label=_("topples")
        )
        axes.plot(
            ways, [*acrobat.tips_deg, acrobat.tips_deg[0]], "--", color=BLUE, lw=1.2, label=_("an acrobat topples")
        )
        axes.plot(ways, [prop.slide_deg] * len(ways), ":", color=INK, lw=1.2, label=_("slides"))
        axes.set_thetagrids([0, 90, 180, 270], [_("right side"), _("rear side"), _("left side"), _("front side")])
        axes.tick_params(axis="x", pad=2)
        for label, align in zip(axes.get_xticklabels()[::2], ("left", "right"), strict=True):
            label.set_horizontalalignment(align)
        top = 15 * int(max(*prop.tips_deg, *acrobat.tips_deg, prop.slide_deg) // 15 + 1)
        axes.set_rgrids(range(15, top + 1, 15), [f"{ring}°" for ring in range(15, top + 1, 15)], angle=60, fontsize=8)
        axes.set_ylim(0, top)
        figure.legend(loc="outside lower center", ncols=3, columnspacing=1.2, handlelength=1.6)
        return _saved(figure)


def footing(kind: Kind, found: tricks.Footing, rider: Placed | None) -> bytes:
    """The map from above, under a front view with the `rider` at the best spot. Each result has its own mark."""
    marks = {
        tricks.STANDS: (GREEN, "o", _("the acrobat stands")),
        tricks.FALLS: (GOLD, "x", _("the acrobat falls off")),
        tricks.TOPPLES: (RED, "v", _("the prop topples")),
    }
    width, depth = found.cell_mm
    view = silhouette(kind.shape)
    acrobat = translate(silhouette(rider.kind.shape), *rider.pose.at[::2]) if rider else view
    left, bottom, right, top = shapely.total_bounds([view, acrobat])
    across = (min(left, found.x_mm[0] - width) - 1, max(right, found.x_mm[-1] + width) + 1)
    heights = (top - bottom + 2, depth * (len(found.y_mm) + 1))
    with _figure(4.6, min(5.6, 1.2 + 4 * sum(heights) / (across[1] - across[0]))) as figure:
        front, axes = figure.subplots(2, 1, height_ratios=heights)
        _area(front, view)
        if rider:
            _area(front, acrobat, facecolor=rider.kind.colour)
        front.set(xlim=across, ylim=(bottom, bottom + heights[0]), ylabel="z (mm)", xticklabels=[])
        _area(axes, silhouette(kind.shape, 2), facecolor="none", zorder=3)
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
        if found.best:
            axes.plot(
                *found.best, "*", color="white", markeredgecolor=INK, markersize=16, label=_("best spot"), zorder=4
            )
        if axes.get_legend_handles_labels()[0]:
            figure.legend(loc="outside lower center", ncols=2)
        return _saved(figure)


def sweep(title: str, quantity: str, values: Sequence[float], odds: Sequence[Odds], form: str) -> bytes:
    with _figure(7, 4.2) as figure:
        axes = figure.add_subplot(title=title, xlabel=quantity, ylabel=_("share of runs"), ylim=(-0.03, 1.03))
        low, high = np.transpose([interval(o.stood, o.runs) for o in odds])
        axes.fill_between(values, low, high, color=GREEN, alpha=0.16, linewidth=0, label=_("95% interval"))
        axes.plot(values, [o.rate for o in odds], "o-", color=GREEN, linewidth=2, label=_("stood"))
        axes.plot(values, [o.scored / o.runs for o in odds], "x--", color=BLUE, linewidth=1.2, label=_("scored"))
        axes.yaxis.set_major_formatter(PercentFormatter(1))
        axes.grid()
        figure.legend(loc="outside lower center", ncols=3)
        return _saved(figure, form)
