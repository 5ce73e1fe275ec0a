"""How marks lie against a body of wood: on it, round it, or along its edge."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from tada.models.geometry.drawing import polygons
from tada.models.importing.drawings.marks import Mark
from tada.models.importing.flat import without_holes

_SPECK = 1e-4  # of a drawing's area: a body this small is a slip of the mouse
_LACE = 1000  # with more holes than this, seams are too slow to look for
_SAMPLES = np.array([0.07, 0.29, 0.5, 0.71, 0.93])  # the places along a line that tell whether it follows an edge


def shell_of(area: BaseGeometry) -> BaseGeometry:
    shell = without_holes(area)
    shapely.prepare(shell)
    return shell


def is_on(figure: BaseGeometry, body: BaseGeometry) -> bool:
    """Whether most of an area or a line is."""
    if body.covers(figure) or not body.intersects(figure):
        return body.intersects(figure)
    return (body & figure).area > figure.area / 2 if figure.area else (body & figure).length > figure.length / 2


def goes_round(loop: BaseGeometry, bodies: BaseGeometry) -> bool:
    """Whether the loop holds one of the bodies, and bare page too."""
    holds_one = any((body & loop).area > 0.9 * body.area for body in polygons(bodies) if loop.intersects(body))
    return holds_one and (loop - bodies).area > 0.02 * loop.area


def samples_along(marks: Sequence[Mark]) -> NDArray[np.object_]:
    """A row of points along each line, and a row of None for each area."""
    figures = np.array([None if mark.width is None else mark.figure for mark in marks], dtype=object)
    return np.asarray(shapely.line_interpolate_point(figures[:, None], _SAMPLES, normalized=True))


def follows(is_near: NDArray[np.bool_]) -> NDArray[np.bool_]:
    """A line that is near an edge at only one of its samples merely crosses it."""
    return np.asarray(is_near.sum(axis=1) >= 2)


def mended(area: BaseGeometry, seam: float) -> BaseGeometry:
    """Without specks, and with hairs of air closed."""
    bodies = np.array(polygons(area), dtype=object)
    large = bodies[shapely.area(bodies) > _SPECK * area.area]
    whole = shapely.MultiPolygon(list(large if len(large) else bodies))
    if shapely.get_num_interior_rings(large).sum() > _LACE:
        return whole
    return whole.buffer(seam, join_style="mitre").buffer(-seam, join_style="mitre")
