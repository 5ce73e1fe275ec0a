"""The slots and holes that a cut is too wide to make."""

from __future__ import annotations

import shapely
from shapely.geometry.base import BaseGeometry

from tada.models.base.text import Text, say
from tada.models.geometry.drawing import lines, polygons
from tada.models.making.plank import silhouette
from tada.models.pieces.kind import Kind

_ROUNDING_MM = 0.002  # how far a buffer's facets may stray
_WALLS_TO_MOUTH = 2.0  # a notch of 45° has walls this many times as long as its mouth, and a slot has more


def uncut_waste(outline: BaseGeometry, kerf_mm: float) -> list[shapely.Polygon]:
    """The waste that a cut of this width cannot enter, less what it leaves in every inner corner."""
    left = outline.buffer(kerf_mm / 2, quad_segs=32).buffer(-kerf_mm / 2, quad_segs=32)
    wood = outline.buffer(2 * _ROUNDING_MM)
    found = []
    for waste in polygons(left - outline.buffer(_ROUNDING_MM)):
        mouths = lines(shapely.line_merge(shapely.MultiLineString(lines(waste.boundary - wood))))
        mouth_mm = sum(mouth.length for mouth in mouths)
        is_sliver = waste.buffer(-2 * _ROUNDING_MM).is_empty
        if not is_sliver and (len(mouths) != 1 or waste.length - mouth_mm > _WALLS_TO_MOUTH * mouth_mm):
            found.append(waste)
    return found


def kerf_warnings(kind: Kind, kerf_mm: float) -> tuple[Text, ...]:
    """A sentence for each, with its place in the piece's drawing if it has one."""
    warnings = []
    for waste in uncut_waste(silhouette(kind.shape), kerf_mm) if kerf_mm else ():
        spoke = shapely.maximum_inscribed_circle(waste, _ROUNDING_MM)
        place = shapely.get_coordinates(waste.point_on_surface())[0]
        x, y = (kind.shape.drawing.in_file(place) if kind.shape.drawing else place).tolist()
        warning = say(
            "the slot or hole at [{x:z.1f}, {y:z.1f}] is {width:.2f} mm wide, which is narrower than the kerf of "
            "{kerf:g} mm, so it is not cut",
            x=x,
            y=y,
            width=2 * (spoke.length + _ROUNDING_MM),
            kerf=kerf_mm,
        )
        warnings.append(warning)
    return tuple(warnings)
