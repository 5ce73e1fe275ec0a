"""Front views of a piece, in the coordinates of its drawing, with what the lab found marked on them."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from contextlib import contextmanager

import numpy as np
import shapely
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from shapely import affinity

from tada.models.geometry.drawing import mapped, moved
from tada.models.geometry.pose import Array
from tada.models.making import small_parts
from tada.models.making.plank import silhouette
from tada.models.pieces.kind import Kind
from tada.sim.lab.fixes import Fix
from tada.sim.lab.report import BalanceReport
from tada.ui.locale import _
from tada.ui.reports.lab import words
from tada.ui.reports.lab.style import (
    BLUE,
    DASHES,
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

_LABEL = {"boxstyle": "round,pad=0.25", "facecolor": "#fffdf8", "edgecolor": "none", "alpha": 0.9}


@contextmanager
def _front(
    kind: Kind, room: tuple[float, float] = (0.08, 0.08), least_mm: float = 0.0
) -> Iterator[tuple[Figure, Axes, Array]]:
    """The piece on axes, and the matrix from its frame to them. `room` is left below and above it, in its own sizes.

    The axes are at least `least_mm` each way.
    """
    drawing = kind.shape.drawing
    (low, high) = kind.shape.bounds[:, ::2]
    matrix = drawing.to_file if drawing else np.eye(3)[:2]
    size = float((high - low).max())
    low = low - size * np.array([0.1, room[0]])
    high = high + size * np.array([0.1, room[1]])
    lack = np.maximum(0.0, least_mm - (high - low)) / 2
    low = low - lack
    high = high + lack
    spare = max(0.0, 0.8 * (high[1] - low[1]) - (high[0] - low[0])) / 2
    (left, bottom), (right, top) = moved(np.add([low, high], [[-spare, 0], [spare, 0]]), matrix)
    unit = "mm" if not drawing or np.allclose(drawing.unit_mm, 1, rtol=1e-3) else f"× {drawing.unit_mm[0]:.3g} mm"
    with styled(4.6, 4.7) as figure:
        axes = figure.add_subplot(xlabel=f"x ({unit})", ylabel=f"{'y' if drawing else 'z'} ({unit})")
        draw_piece(axes, kind, matrix)
        axes.set(xlim=(left, right), ylim=(bottom, top), autoscale_on=False)
        figure.set_figheight(min(4.7, 1.2 + 4 * abs((top - bottom) / (right - left))))
        yield figure, axes, matrix


def plumb(report: BalanceReport) -> bytes:
    """The centre of mass, its plumb line, the feet, and the margin between them."""
    kind = report.piece
    (x, _y, z) = kind.centre_of_mass_mm
    floor = kind.shape.bounds[0, 2]
    size = max(kind.shape.size[::2])
    # The feet are measured as it rests, which may be a little turned from how it is drawn.
    left, right = (x - report.support.centre[0] + end(a for a, _b in report.support.area) for end in (min, max))
    with _front(kind, (0.17, 0.06)) as (figure, axes, matrix):

        def line(*points: tuple[float, float]) -> Array:
            return moved(np.array(points), matrix).T

        axes.axhline(line((x, floor))[1, 0], color=INK, linewidth=0.8, zorder=1)
        if report.rocking and abs(report.rocking.towards_deg - 90) > 89:
            _rocked(axes, kind, matrix)
        axes.plot(
            *line((left, floor), (right, floor)), "|-", color=GREEN, lw=4, ms=10, mew=2, label=_("its feet"), zorder=3
        )
        axes.plot(*line((x, z), (x, floor - 0.08 * size)), "--", color=RED, lw=1.4, label=_("plumb line"), zorder=4)
        draw_centre(axes, *line((x, z))[:, 0], label=_("centre of mass"))
        edge = min((left, right), key=lambda end: abs(end - x))
        if axle := report.axle:
            wheel = shapely.Point(axle.at_mm[::2]).buffer(axle.radius_mm)
            draw_area(axes, mapped(wheel, matrix), facecolor="none", edgecolor=BLUE, linestyle="--", zorder=3)
            cross = {"color": BLUE, "markeredgecolor": "white", "markersize": 11, "zorder": 5}
            axes.plot(*line(axle.at_mm[::2]), "P", label=_("axle"), **cross)  # type: ignore[arg-type]
        elif not report.rocking:
            colour = GREEN if left < x < right else RED
            level = floor - 0.06 * size
            axes.plot(*line((edge, floor), (edge, floor - 0.08 * size)), color=GREEN, lw=1)
            axes.plot(*line((edge, level), (x, level)), color=colour, lw=2, solid_capstyle="butt")
            middle = line(((edge + x) / 2, floor - 0.125 * size))[:, 0]
            axes.text(middle[0], middle[1], f"{abs(x - edge):.2f} mm", color=colour, ha="center", va="center", size=12)
        figure.legend(loc="outside lower center", ncols=2 if report.axle else 3, columnspacing=1.2)
        return saved(figure)


def _rocked(axes: Axes, kind: Kind, matrix: Array) -> None:
    """Faint outlines of a rocker a little way to each side."""
    view = silhouette(kind.shape)
    for degrees in (-7, 7):
        turned = affinity.rotate(view, degrees, origin=kind.centre_of_mass_mm[::2])
        rolled = -np.radians(degrees) * kind.centre_of_mass_mm[2]
        turned = affinity.translate(turned, rolled, view.bounds[1] - turned.bounds[1])
        draw_area(axes, mapped(turned, matrix), facecolor="none", edgecolor="#c9b99c", linewidth=0.8, zorder=0.5)


def fix(before: Kind, found: Fix) -> bytes:
    """The changed piece, and beside it the change from close up, over the outline that it had."""
    is_plank = found.changed.is_empty
    with styled(5.2, 2.8) as figure:
        whole, close = figure.subplots(1, 2, width_ratios=(2, 3))
        for axes in (whole, close):
            axes.set_axis_off()
        draw_piece(whole, found.piece)
        _draw_change(whole, found)
        if is_plank:
            _draw_thickness(close, before, found)
            return saved(figure)
        draw_piece(close, found.piece)
        draw_area(close, silhouette(before.shape), facecolor="none", linestyle=":", linewidth=0.8, zorder=2.6)
        _draw_change(close, found)
        left, bottom, right, top = found.changed.bounds
        reach = max(0.65 * (right - left), 0.8 * (top - bottom), 2.5)
        x = (left + right) / 2
        z = (bottom + top) / 2
        window = shapely.box(x - reach, z - 0.8 * reach, x + reach, z + 0.8 * reach)
        close.set(xlim=window.bounds[::2], ylim=window.bounds[1::2], autoscale_on=False)
        for axes in (whole, close):
            draw_area(axes, window, facecolor="none", edgecolor=BLUE, linewidth=1, zorder=5, clip_on=False)
        return saved(figure)


def _draw_change(axes: Axes, found: Fix) -> None:
    if found.change in ("hollow", "sole"):
        draw_area(axes, found.changed, facecolor="#f4b6b0", edgecolor=RED, hatch="/////", zorder=3)
    else:
        draw_area(axes, found.changed, facecolor="#8e99a4" if found.change == "pin" else "#4fd08a", zorder=3)


def _draw_thickness(axes: Axes, before: Kind, found: Fix) -> None:
    """From the side."""
    draw_area(axes, silhouette(found.piece.shape, 0), facecolor="#4fd08a")
    draw_area(axes, silhouette(before.shape, 0), facecolor=before.colour)
    axes.set_title(f"{found.thickness_mm:g} mm", color=GREEN)


def flaws(report: BalanceReport) -> bytes:
    """Each problem in making it, with its number in the list."""
    is_small = any(flaw.problem == "small_part" for flaw in report.making)
    with _front(report.piece, (0.12, 0.14), 1.15 * small_parts.DIAMETER_MM * is_small) as (figure, axes, matrix):
        for number, flaw in enumerate(report.making[: words.MOST_FLAWS], 1):
            at = moved(flaw.at_mm[::2], matrix)
            if flaw.problem == "small_part":
                mouth = shapely.Point(flaw.at_mm[::2]).buffer(small_parts.DIAMETER_MM / 2)
                draw_area(
                    axes,
                    mapped(mouth, matrix),
                    facecolor="none",
                    edgecolor=BLUE,
                    linestyle="--",
                    zorder=3,
                    clip_on=False,
                )
            else:
                axes.plot(*at, "o", markersize=15, markerfacecolor="none", markeredgecolor=RED, mew=1.8, zorder=4)
            badge = {"boxstyle": "circle,pad=0.25", "facecolor": RED, "edgecolor": "white"}
            aside = (0, 0) if flaw.problem == "small_part" else (12, 12)
            style = {"color": "white", "ha": "center", "va": "center", "bbox": badge, "size": 9, "zorder": 5}
            axes.annotate(str(number), (at[0], at[1]), aside, textcoords="offset points", **style)  # type: ignore[arg-type]
        return saved(figure)


def loads(report: BalanceReport) -> bytes:
    with _front(report.piece, (0.04, 0.3)) as (figure, axes, matrix):
        for load in report.loads:
            x, z = moved(load.at_mm[::2], matrix).tolist()
            colour = GREEN if load.load_g is None else RED
            text = words.load(load.load_g)
            if load.load_g is None and load.end_load_g is not None:
                text += "\n" + _("{mass} at its end", mass=words.grams(load.end_load_g))
            arrow = {"arrowstyle": "-|>", "color": colour, "linewidth": 2}
            axes.annotate(
                text,
                (x, z),
                (0, 26),
                textcoords="offset points",
                color=colour,
                ha="center",
                arrowprops=arrow,
                bbox=_LABEL,
            )
        return saved(figure)


def overlaid(reports: Mapping[str, BalanceReport]) -> bytes:
    """The outlines over each other, on one floor, and so that as much of each as can lies on the first."""
    with styled(4.6, 4.7, *reports) as figure:
        axes = figure.add_subplot(xlabel="x (mm)", ylabel="z (mm)")
        keys = []
        first = silhouette(next(iter(reports.values())).piece.shape)
        for report, colour, dashes in zip(reports.values(), SERIES, DASHES, strict=False):
            view = silhouette(report.piece.shape)
            (x, _y, z) = report.centre_of_mass_mm
            shifts = (0.0, first.bounds[0] - view.bounds[0], first.bounds[2] - view.bounds[2])
            shift = max(shifts, key=lambda by: round((affinity.translate(view, by) & first).area, 3))
            draw_area(axes, affinity.translate(view, shift), facecolor=colour + "14", edgecolor=colour, ls=dashes)
            axes.plot(x + shift, z, "o", color=colour, markeredgecolor="white", markersize=8)
            keys.append(Line2D([], [], color=colour, linestyle=dashes, marker="o", markeredgecolor="white"))
        figure.legend(keys, list(reports), loc="outside lower center", ncols=3)
        return saved(figure)
