"""How every plot looks."""

from __future__ import annotations

import io
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import matplotlib
import numpy as np
import shapely
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties, fontManager
from matplotlib.patches import PathPatch
from matplotlib.path import Path
from shapely.geometry.base import BaseGeometry

from tada.models.geometry.drawing import BURNT_WOOD, lines, mapped, polygons
from tada.models.geometry.pose import Array
from tada.models.making.plank import silhouette
from tada.models.pieces.kind import Kind
from tada.ui.pictures.fonts import font_for, font_path

INK = "#3b2a20"
FAINT = "#e6dac6"
WOOD = "#ecd5ac"
RED = "#c8382e"
GREEN = "#2e9260"
BLUE = "#2f6fc0"
GOLD = "#e0a020"
SERIES = (RED, BLUE, GREEN, "#8747b8", "#b9822c", "#1fa6a0")  # for versions that are compared
DASHES: tuple[Any, ...] = ("-", (0, (5, 2)), (0, (1, 1)), (0, (5, 1, 1, 1)), (0, (9, 2)), (0, (2, 3)))


@contextmanager
def styled(width: float, height: float, *names: str) -> Iterator[Figure]:
    """A figure in the house style, in which no text is read as mathematics. Save it inside the block.

    `names` are the user's own words in it, which may need another font.
    """
    families = []
    for path in dict.fromkeys(filter(None, (font_path(), *map(font_for, names)))):
        families.append(FontProperties(fname=path).get_name())
        if families[-1] not in fontManager.get_font_names():
            fontManager.addfont(path)
    style: Any = {
        "font.family": [*families, "DejaVu Sans"],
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


def saved(figure: Figure, form: str = "svg") -> bytes:
    stream = io.BytesIO()
    undated = {"svg": {"Date": None, "Creator": None}, "pdf": {"CreationDate": None}}.get(form)
    figure.savefig(stream, format=form, dpi=150, transparent=form == "svg", metadata=undated, bbox_inches="tight")
    return stream.getvalue()


def draw_area(axes: Axes, area: BaseGeometry, **style: Any) -> None:
    rings = shapely.get_rings(shapely.orient_polygons(polygons(area)))
    if not len(rings):
        return
    path = Path.make_compound_path(*(Path(shapely.get_coordinates(ring), closed=True) for ring in rings))
    axes.add_patch(PathPatch(path, **({"facecolor": WOOD, "edgecolor": INK, "linewidth": 1.1} | style)))
    axes.set_aspect("equal")
    axes.autoscale_view()


def draw_piece(axes: Axes, kind: Kind, matrix: Array | None = None) -> None:
    """Its front view with its paint and engraving, through a matrix that is 2 by 3."""
    matrix = np.eye(3)[:2] if matrix is None else matrix
    view = silhouette(kind.shape)
    draw_area(axes, mapped(view, matrix), facecolor=kind.colour, edgecolor="none")
    for patch in kind.patches:
        draw_area(
            axes, mapped(patch.area & view, matrix), facecolor=patch.colour, alpha=patch.opacity, edgecolor="none"
        )
    burnt = [shapely.get_coordinates(line) for line in lines(mapped(kind.engraving, matrix))]
    axes.add_collection(LineCollection(burnt, colors=BURNT_WOOD, linewidths=1.0), autolim=False)
    draw_area(axes, mapped(view, matrix), facecolor="none", zorder=2.5)


def draw_centre(axes: Axes, x: float, y: float, *, label: str | None = None) -> None:
    axes.plot(x, y, "o", color=RED, markeredgecolor="white", markersize=9, label=label, zorder=5)
