"""A layout as flat figures, seen from any side. A notebook's SVG and every plain picture are made of these."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple
from xml.sax.saxutils import escape

import numpy as np
import shapely

from tada.models.geometry.drawing import polygons
from tada.models.geometry.pose import Array, Quat, X, Z, about, compose, from_degrees, matrix
from tada.sim.state.layout import Layout, Placed

SCENERY = "#c9c5bf"
_LEAST_SPAN_MM = 30.0
_BORDER = 0.08  # of the longer side
_SVG_SIZE = (320, 200)


class Viewpoint(NamedTuple):
    round_deg: float = 0.0  # the eye goes round from the front, at -y, towards +x
    above_deg: float = 0.0

    def turn(self, tilt_deg: tuple[float, float]) -> Quat:
        """From the table's frame to the eye's: x to the right, y away and z up. A tilted table is seen tilted."""
        return compose(compose(about(X, self.above_deg), about(Z, -self.round_deg)), from_degrees((*tilt_deg, 0.0)))


VIEWS = {
    "front": Viewpoint(),
    "right": Viewpoint(90),
    "back": Viewpoint(180),
    "left": Viewpoint(270),
    "top": Viewpoint(0, 90),
}


class Figure(NamedTuple):
    name: str
    piece: Placed
    areas: list[shapely.Polygon]  # in millimetres, to the right and up

    @property
    def colour(self) -> str:
        return SCENERY if self.piece.fixed else self.piece.kind.colour


def figures(layout: Layout, view: Viewpoint) -> list[Figure]:
    """In the order of painting: scenery first, so that it hides nothing, and then the furthest."""
    eye = matrix(view.turn(layout.tilt_deg))
    found = []
    for name, piece in layout.pieces.items():
        hulls = [shapely.MultiPoint(piece.pose.points(p) @ eye[::2].T).convex_hull for p in piece.kind.shape.parts]
        whole = shapely.union_all(shapely.buffer(hulls, 0.01, join_style="mitre")).simplify(0.03)
        depth = float(eye[1] @ piece.pose.point(piece.kind.centre_of_mass_mm))
        found.append(((not piece.fixed, -round(depth, 1)), Figure(name, piece, list(polygons(whole)))))
    return [figure for _, figure in sorted(found, key=lambda pair: pair[0])]


def table_top(layout: Layout, view: Viewpoint) -> Array:
    """The corners of a square of floor that is larger than any picture. From the side it is a line."""
    corners = 2000.0 * np.array([(-1, -1, 0), (1, -1, 0), (1, 1, 0), (-1, 1, 0)])
    return np.asarray(corners @ matrix(view.turn(layout.tilt_deg))[::2].T)


class Framing(NamedTuple):
    """From a figure's millimetres to a picture's pixels."""

    scale: float
    origin: Array

    @classmethod
    def round(cls, layouts: Iterable[Layout], view: Viewpoint, size: tuple[int, int]) -> Framing:
        """The closest that holds every piece of every layout, and the floor beneath them."""
        seen = []
        for layout in layouts:
            eye = matrix(view.turn(layout.tilt_deg))[::2].T
            for piece in layout.pieces.values():
                points = piece.pose.points(piece.kind.shape.corners)
                flat = np.vstack([points, points.mean(axis=0) * (1, 1, 0)]) @ eye
                seen += [flat.min(axis=0), flat.max(axis=0)]
        low = np.min(seen or [(0, 0)], axis=0)
        high = np.max(seen or [(0, 0)], axis=0)
        scale = float(((np.array(size) - _BORDER * max(size)) / np.maximum(high - low, _LEAST_SPAN_MM)).min())
        return cls(scale, np.array(size) / 2 - (low + high) / 2 * (scale, -scale))

    def pixels(self, points: Array) -> Array:
        return np.asarray(points * (self.scale, -self.scale) + self.origin)


def telling_view(start: Layout, end: Layout) -> Viewpoint:
    """From the front, unless the table leans or the pieces went mostly towards it or away."""
    across, deep = np.abs(start.tilt_deg[::-1])
    for name, piece in end.pieces.items():
        centre = piece.kind.centre_of_mass_mm
        x, y, _ = np.subtract(piece.pose.point(centre), start.pieces[name].pose.point(centre))
        across = across + abs(x)
        deep = deep + abs(y)
    return VIEWS["right" if deep > 2 * across + 1 else "front"]


def svg(start: Layout, end: Layout, caption: str) -> str:
    """The pieces as they ended, over the dashed outlines of where they began."""
    view = telling_view(start, end)
    (width, height) = _SVG_SIZE
    frame = Framing.round((start, end), view, (width, height - 20))

    def line(points: Array) -> str:
        return "M" + " ".join(f"{x:.1f},{y:.1f}" for x, y in frame.pixels(points)) + "Z"

    def path(figure: Figure, style: str) -> str:
        rings = (shapely.get_coordinates(ring) for ring in shapely.get_rings(figure.areas))
        return f'<path {style} d="{"".join(map(line, rings))}"><title>{escape(figure.name)}</title></path>'

    gone = start.moved_to({n: p.pose for n, p in start.pieces.items() if not _stayed(p, end.pieces.get(n))})
    return "".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}">',
            f'<rect width="{width}" height="{height}" fill="#fff"/>',
            '<g stroke="#333" stroke-linejoin="round" fill-rule="evenodd">',
            f'<path fill="#f3f1ed" stroke="#999" d="{line(table_top(start, view))}"/>',
            *(path(figure, 'fill="none" stroke="#999" stroke-dasharray="3 2"') for figure in figures(gone, view)),
            *(path(figure, f'fill="{figure.colour}" fill-opacity=".9"') for figure in figures(end, view)),
            f'</g><text x="{width / 2:g}" y="{height - 6}" text-anchor="middle" font-family="sans-serif"',
            f' font-size="13">{escape(caption)}</text></svg>',
        ]
    )


def _stayed(before: Placed, after: Placed | None) -> bool:
    corners = before.kind.shape.corners
    return after is not None and np.allclose(before.pose.points(corners), after.pose.points(corners), atol=0.3)
