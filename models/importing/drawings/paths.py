"""SVG path data as points. svgelements reads it."""

from __future__ import annotations

import cmath
import math
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import svgelements

from tada.models.geometry.pose import Array

NUMBER = r"[-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?"
_BARE_POINT = re.compile(r"(?<=\d)\.(?!\d)")  # svgelements stops at a number such as "10."
_FACET_DEG = 1.0  # curves are followed this closely, so that a round foot is found to roll
COARSEST_DEG = 10.0
_LEAST_FACET = 1 / 300  # of a shape: finer facets would change no tipping angle
_ROUGH = np.linspace(0, 1, 17)

Curve = Callable[[Array], Array]  # points, as complex numbers, at shares of the way along


@dataclass
class Subpath:
    start: complex
    steps: list[tuple[Curve | None, complex]] = field(default_factory=list)  # each way, if it is curved, and its end
    has_z: bool = False


@dataclass(frozen=True)
class Run:
    """The points along one subpath."""

    points: Array
    has_z: bool  # it was closed by a command, so its ends make a corner and get no caps

    @property
    def is_closed(self) -> bool:
        gap = math.dist(self.points[0], self.points[-1])
        return len(self.points) > 3 and gap <= np.ptp(self.points, axis=0).max() / 2000


class _Path(svgelements.Path):  # type: ignore[misc]
    """svgelements mirrors the last control point for `S` after `Q`, and for `T` after `C`, which SVG does not."""

    def smooth_cubic(self, *points: Any, **options: Any) -> Any:
        if isinstance(self[-1], svgelements.CubicBezier):
            return super().smooth_cubic(*points, **options)
        return self.cubic(self.current_point, *points, **options)

    def smooth_quad(self, *points: Any, **options: Any) -> Any:
        if isinstance(self[-1], svgelements.QuadraticBezier):
            return super().smooth_quad(*points, **options)
        return self.quad(self.current_point, *points, **options)


def parse_path(data: str) -> tuple[list[Subpath], bool]:
    """The subpaths before any mistake, which is what a browser draws, and whether there was none."""
    data = _BARE_POINT.sub(".0", data)
    path = _Path()
    lexer = svgelements.SVGLexicalParser()
    subpaths: list[Subpath] = []
    try:
        try:
            lexer.parse(path, data)
        finally:
            for segment in path:
                _add(segment, subpaths)
    except (ValueError, TypeError, AttributeError, IndexError, ArithmeticError):
        return subpaths, False
    return subpaths, lexer.pos >= len(data)


def _add(segment: Any, subpaths: list[Subpath]) -> None:
    end = complex(segment.end)
    if not cmath.isfinite(end):
        raise ValueError("a coordinate is not a finite number")
    if isinstance(segment, svgelements.Move):
        subpaths.append(Subpath(end))
        return
    if subpaths[-1].has_z:
        subpaths.append(Subpath(subpaths[-1].start))

    def at(shares: Array) -> Array:
        points: Array = np.asarray(segment.npoint(shares)) @ [1, 1j]
        return points

    is_straight = isinstance(segment, svgelements.Linear) or getattr(segment, "sweep", None) == 0
    subpaths[-1].steps.append((None if is_straight else at, end))
    subpaths[-1].has_z = isinstance(segment, svgelements.Close)


def flattened(subpaths: Sequence[Subpath], finest: float) -> list[Run]:
    """`finest` is a length of facet that nobody could see on this page."""
    drawn = [subpath for subpath in subpaths if subpath.steps]
    ends = np.array([end for subpath in drawn for _, end in subpath.steps] + [subpath.start for subpath in drawn])
    shortest = max(finest, _LEAST_FACET * max(np.ptp(ends.real), np.ptp(ends.imag))) if drawn else 0.0
    runs = []
    for subpath in drawn:
        points = [subpath.start]
        for curve, end in subpath.steps:
            points += [*curve(_shares(curve, shortest)).tolist(), end] if curve else [end]
        runs.append(Run(np.array(points, dtype=complex).view(float).reshape(-1, 2), subpath.has_z))
    return runs


def _shares(curve: Curve, shortest: float) -> Array:
    rough = np.diff(curve(_ROUGH))
    rough = rough[rough != 0]
    turn = math.degrees(abs(np.angle(rough[1:] / rough[:-1])).sum())
    facets = turn / _FACET_DEG
    if shortest:
        facets = max(turn / COARSEST_DEG, min(facets, abs(rough).sum() / shortest))
    count = 4 * math.ceil(facets / 4 + 0.01)
    return np.arange(1, count) / count
