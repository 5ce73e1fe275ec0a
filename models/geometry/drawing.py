"""What a shape keeps of the drawing that it came from: its exact outline, its art, and where it lay on the page."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise
from typing import Any, overload

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from tada.models.geometry.pose import Array

BURNT_WOOD = "#5a3a22"  # the colour of engraving
_TOLERANCES_MM = tuple(0.005 * 2**step for step in range(6))


@dataclass(frozen=True)
class Patch:
    """An area of one colour."""

    colour: str
    area: BaseGeometry
    opacity: float = 1.0


@dataclass(frozen=True, eq=False)
class Drawing:
    """Geometry is in the piece's frame: millimetres, with x across and z up."""

    outline: BaseGeometry
    to_file: Array  # 2 by 3: from x, z and 1 to the file's own coordinates
    page: tuple[float, float, float, float] | None = None  # x, y, width and height, in the file's coordinates
    colour: str | None = None  # under all the paint, unless the wood is bare
    paint: tuple[Patch, ...] = ()  # from the bottom up
    engraving: shapely.MultiLineString = field(default_factory=shapely.MultiLineString)

    @property
    def y_down(self) -> bool:
        return bool(self.to_file[1, 1] < 0)

    @property
    def unit_mm(self) -> tuple[float, float]:
        """What one of the file's units measures on the piece, across and up."""
        return 1 / abs(float(self.to_file[0, 0])), 1 / abs(float(self.to_file[1, 1]))

    @overload
    def in_file(self, figure: BaseGeometry) -> BaseGeometry: ...
    @overload
    def in_file(self, figure: Array | tuple[float, float]) -> Array: ...
    def in_file(self, figure: BaseGeometry | Array | tuple[float, float]) -> BaseGeometry | Array:
        """A point, an array of points or a geometry, in the file's own coordinates."""
        return mapped(figure, self.to_file) if isinstance(figure, BaseGeometry) else moved(figure, self.to_file)

    def scaled(self, across: float, up: float) -> Drawing:
        by = np.array([across, up])
        return replace(
            self,
            outline=shapely.transform(self.outline, lambda points: points * by),
            to_file=self.to_file / [across, up, 1],
            paint=tuple(replace(p, area=shapely.transform(p.area, lambda points: points * by)) for p in self.paint),
            engraving=shapely.transform(self.engraving, lambda points: points * by),
        )

    def shifted(self, across: float, up: float) -> Drawing:
        shift = np.array([[1, 0, across], [0, 1, up], [0, 0, 1]])
        return replace(
            self,
            outline=mapped(self.outline, shift),
            to_file=self.to_file @ np.linalg.inv(shift),
            paint=tuple(replace(patch, area=mapped(patch.area, shift)) for patch in self.paint),
            engraving=shapely.transform(self.engraving, lambda points: moved(points, shift)),
        )


def spelled_point(point: Sequence[float], unit_mm: float) -> str:
    """To a tenth of a millimetre, where one of its units measures `unit_mm`."""
    digits = max(1, math.ceil(math.log10(unit_mm / 0.15)))
    x, y = (round(value, digits) + 0.0 for value in point)
    return f"[{x:.10g}, {y:.10g}]"


def moved(points: Array | tuple[float, float], matrix: Array) -> Array:
    """Flat points through an affine matrix, which is 2 by 3 or 3 by 3."""
    result: Array = np.asarray(points, dtype=float) @ matrix[:2, :2].T + matrix[:2, 2]
    return result


def mapped(figure: BaseGeometry, matrix: Array) -> BaseGeometry:
    return shapely.transform(figure, lambda points: moved(points, matrix))


def polygons(area: BaseGeometry) -> list[shapely.Polygon]:
    return _parts(area, shapely.GeometryType.POLYGON)


def lines(figure: BaseGeometry) -> list[shapely.LineString]:
    return _parts(figure, shapely.GeometryType.LINESTRING)


def _parts(figure: BaseGeometry, kind: int) -> list[Any]:
    if shapely.get_type_id(figure) == kind:
        return [] if figure.is_empty else [figure]
    parts = shapely.get_parts(shapely.get_parts(figure))
    return list(parts[(shapely.get_type_id(parts) == kind) & ~shapely.is_empty(parts)])


def along_and_apart(figure: BaseGeometry, edge: BaseGeometry, near: float) -> tuple[BaseGeometry, BaseGeometry]:
    """The stretches of some lines that run `near` an edge, and those that do not."""
    along: list[Array] = []
    apart: list[Array] = []
    for line in lines(figure):
        points = shapely.get_coordinates(line.segmentize(max(6 * near, line.length / 2000)))
        is_near = np.asarray(shapely.dwithin(edge, shapely.points((points[1:] + points[:-1]) / 2), near))
        changes = [0, *np.flatnonzero(np.diff(is_near)) + 1, len(is_near)]
        for first, last in pairwise(changes):
            (along if is_near[first] else apart).append(points[first : last + 1])
    return shapely.MultiLineString(along), shapely.MultiLineString(apart)


def lightened(figures: Sequence[BaseGeometry], most: int) -> list[BaseGeometry]:
    """The figures with at most so many corners between them: curves get coarser, and then the smallest details go."""
    pieces, owners = shapely.get_parts(np.array(figures, dtype=object), return_index=True)
    for index in np.flatnonzero(shapely.get_num_interior_rings(pieces) > most // 20):  # lace keeps its largest holes
        edge, *holes = shapely.get_rings(pieces[index])
        pieces[index] = shapely.Polygon(edge, sorted(holes, key=lambda hole: -hole.length)[: most // 20])
    light = pieces
    for tolerance in _TOLERANCES_MM:
        if shapely.get_num_coordinates(light).sum() <= most:
            break
        light = shapely.simplify(pieces, tolerance, preserve_topology=False)
    for index in np.flatnonzero(shapely.get_num_coordinates(light) > most):
        light[index] = _coarse(light[index], most // 2)
    order = np.argsort(-shapely.length(light), kind="stable")
    is_kept = np.zeros(len(light), dtype=bool)
    is_kept[order] = np.cumsum(shapely.get_num_coordinates(light)[order]) <= most
    kept: list[list[BaseGeometry]] = [[] for _ in figures]
    for owner, piece in zip(owners[is_kept], light[is_kept], strict=True):
        kept[owner] += list(shapely.get_parts(piece))
    return [shapely.GeometryCollection(group) for group in kept]


def _coarse(figure: BaseGeometry, most: int) -> BaseGeometry:
    tolerance = _TOLERANCES_MM[-1]
    while shapely.get_num_coordinates(figure) > most:
        figure = figure.simplify(tolerance := 1.5 * tolerance, preserve_topology=False)
    return figure
