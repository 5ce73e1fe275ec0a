"""The area that an SVG stroke paints, with its caps, joins and dashes."""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import cycle, pairwise

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry
from shapely.ops import substring

from tada.models.geometry.pose import Array
from tada.models.importing.drawings.paths import COARSEST_DEG, Run

_SMOOTH = math.cos(math.radians(COARSEST_DEG + 1))
_MAX_CORNERS = 200  # in a line with more, they are too small to tell from round ones, and too slow to join
_MAX_DASHES = 500


@dataclass(frozen=True)
class Pen:
    width: float
    cap: str = "butt"
    join: str = "miter"
    miter_limit: float = 4.0
    dashes: tuple[float, ...] = ()
    dash_offset: float = 0.0

    @property
    def has_gaps(self) -> bool:
        return min(self.dashes, default=0) >= 0 and any((self.dashes * 2)[1::2])

    def band(self, run: Run) -> BaseGeometry:
        line = shapely.LineString(run.points)
        period = sum(self.dashes)
        if period <= 0 or min(self.dashes) < 0 or len(self.dashes) * line.length / period > 2 * _MAX_DASHES:
            return self._solid(run.points, run.has_z)
        return shapely.union_all([self._solid(dash, False) for dash in self._dashed(line)])

    def _dashed(self, line: shapely.LineString) -> Iterator[Array]:
        at = -(self.dash_offset % (sum(self.dashes) * (1 + len(self.dashes) % 2)))
        for length, is_drawn in zip(cycle(self.dashes), cycle((True, False))):
            if at >= line.length:
                return
            if is_drawn and at + length >= 0:
                yield shapely.get_coordinates(substring(line, max(at, 0), at + length))
            at += length

    def _solid(self, points: Array, has_z: bool) -> BaseGeometry:
        points = points[np.append(True, abs(np.diff(points, axis=0)).max(axis=1) > 1e-9 * self.width)]
        half = self.width / 2
        is_ring = has_z and len(points) > 2
        if len(points) == 1:
            dot = shapely.Point(points[0])
            return dot.buffer(
                0 if self.cap == "butt" else half, 45, cap_style="square" if self.cap == "square" else "round"
            )
        if is_ring:
            points = np.vstack([points[:-1], points[:2]])
        steps = np.diff(points, axis=0)
        ways = steps / np.hypot(*steps.T)[:, None]
        cosines = (ways[:-1] * ways[1:]).sum(axis=1)
        if (is_sharp := cosines < _SMOOTH).sum() > _MAX_CORNERS:
            return shapely.LineString(points).buffer(half, 8, cap_style="flat" if self.cap == "butt" else "round")
        # A band is the sum of its stretches, corners and caps: a buffer would clip the mitres that SVG bevels.
        across = ways[:, ::-1] * [-half, half]
        starts = points[:-1].copy()
        ends = points[1:].copy()
        if self.cap == "square" and not is_ring:
            starts[0] = starts[0] - half * ways[0]
            ends[-1] = ends[-1] + half * ways[-1]
        stretches = np.stack([starts + across, ends + across, ends - across, starts - across], axis=1)
        corners = points[1:-1]
        outward = -np.sign((across[:-1] * ways[1:]).sum(axis=1))[:, None]
        before = outward * across[:-1]
        after = outward * across[1:]
        is_mitred = (self.join not in ("round", "bevel")) & ((1 + cosines) * self.miter_limit**2 >= 2)
        tips = (before + after) / np.where(is_mitred, 1 + cosines, 2)[:, None]
        wedges = corners[:, None] + np.stack([-1e-6 * tips, before, tips, after], axis=1)
        rounds = [*corners[is_sharp]] if self.join == "round" else []
        rounds += [points[0], points[-1]] if self.cap == "round" and not is_ring else []
        discs = [shapely.Point(centre).buffer(half, 45) for centre in rounds]
        # The middle of a long smooth run has no corners to get wrong, and is far quicker to buffer.
        is_kept = np.ones(len(ways), dtype=bool)
        curves = []
        for first, last in pairwise([0, *np.flatnonzero(is_sharp) + 1, len(ways)]):
            if last - first > 8:
                is_kept[first + 3 : last - 3] = False
                curves.append(shapely.LineString(points[first + 1 : last]).buffer(half, 45, cap_style="flat"))
        quads = np.vstack([stretches[is_kept], wedges[is_kept[1:] & is_kept[:-1]]])
        hulls = np.asarray(shapely.convex_hull(shapely.multipoints(quads)))
        whole = shapely.union_all([*hulls[shapely.area(hulls) > 0], *discs, *curves])
        return whole.buffer(1e-5 * half, join_style="mitre").simplify(1e-4 * half)
