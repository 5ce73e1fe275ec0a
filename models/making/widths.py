"""Where an area is narrow, read from its medial axis: the centres of the largest circles that fit in it."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components
from scipy.spatial import KDTree, Voronoi
from shapely.geometry.base import BaseGeometry

from tada.models.geometry.pose import Array

_STEP_MM = 0.1
_FINE_STEPS = 2  # the diagram cannot be trusted where the width is under this many steps
_MOST_POINTS = 12_000
_LONG = 2.0  # times the limit: a narrow tip that is shorter is only a corner. One of 30° or more always is
_EVEN = 0.15  # a slot's width varies by less than this share
_BULGE = 1.3  # a neck lies between places that are this much wider

Mask = NDArray[np.bool_]


class Narrow(NamedTuple):
    x: float
    y: float
    width_mm: float


def _is_between_edges(points: Array, area: BaseGeometry, reach: float) -> Mask:
    """Whether each point has another edge within reach, on the side away from its nearest one.

    The axis of a crack that is thinner than a step strays into the wood beside it, and would look like a neck there.
    """
    rings = [shapely.get_coordinates(ring) for ring in shapely.get_rings(shapely.get_parts(area))]
    edges = np.asarray(shapely.linestrings(np.vstack([np.stack([r[:-1], r[1:]], axis=1) for r in rings])))
    tree = shapely.STRtree(edges)
    places = shapely.points(points)
    feet = shapely.get_coordinates(shapely.shortest_line(places, edges[tree.nearest(places)]))[1::2]
    away = points - feet
    away *= reach / np.maximum(np.linalg.norm(away, axis=1, keepdims=True), 1e-12)
    rays = shapely.linestrings(np.stack([points, points + away], axis=1))
    is_between = np.zeros(len(points), dtype=bool)
    is_between[tree.query(rays, "intersects")[0]] = True
    return is_between


class Skeleton:
    """The medial axis of the wood and of the waste round it, from the Voronoi diagram of points along the edge."""

    def __init__(self, area: BaseGeometry) -> None:
        self._edge = area.boundary
        step = max(_STEP_MM, self._edge.length / _MOST_POINTS)
        rim = np.unique(shapely.get_coordinates(self._edge.simplify(step / 50).segmentize(step)), axis=0)
        # Points on one line or circle make Qhull crawl, so each is shaken by far less than can be cut.
        diagram = Voronoi(rim + np.random.default_rng(0).uniform(-1e-4, 1e-4, rim.shape))
        links = np.array(diagram.ridge_vertices, dtype=np.intp)
        finite = (links >= 0).all(axis=1)
        links = links[finite]
        sites = rim[diagram.ridge_points[finite]]
        # Between two corners that face each other, the axis is narrowest in the middle of a link.
        middles = sites.mean(axis=1)
        waists = (diagram.vertices[links] - middles[:, None]).prod(axis=1).sum(axis=1) < 0
        waists &= np.linalg.norm(sites[:, 0] - sites[:, 1], axis=1) > 1.01 * step
        added = len(diagram.vertices) + np.arange(waists.sum())
        links = np.vstack([links[~waists], *(np.column_stack([links[waists, end], added]) for end in (0, 1))])
        self._points = np.vstack([diagram.vertices, middles[waists]])
        self._widths = 2 * np.asarray(KDTree(rim).query(self._points)[0])
        self._wood = np.asarray(shapely.contains_xy(area, self._points[:, 0], self._points[:, 1]))
        is_true = np.ones(len(self._points), dtype=bool)
        fine = np.flatnonzero(self._widths < _FINE_STEPS * step)
        is_true[fine] = _is_between_edges(self._points[fine], area, 2 * _FINE_STEPS * step)
        self._widths[~is_true] = np.inf
        self._links = links[(self._wood[links[:, 0]] == self._wood[links[:, 1]]) & is_true[links].all(axis=1)]

    def necks(self, limit_mm: float, *, waste: bool = False) -> list[Narrow]:
        """Narrows that join wider places, or that close a ring. Of a long even one, the middle."""
        runs = self._runs(self._narrows(limit_mm, waste)[0])
        return [self._middle(run[self._widths[run] < self._widths[run].min() + 0.02]) for run in runs]

    def tips(self, limit_mm: float) -> list[Narrow]:
        """Fins and spikes: long narrows that lead nowhere."""
        runs = self._runs(self._narrows(limit_mm, waste=False)[1])
        return [self._middle(run) for run in runs if self._length(run) > _LONG * limit_mm]

    def slots(self, limit_mm: float) -> list[Narrow]:
        """Dead ends in the waste whose sides run side by side. A notch that merely comes to a point is none."""
        found = []
        for run in self._runs(self._narrows(limit_mm, waste=True)[1]):
            even = run[abs(self._widths[run] / np.median(self._widths[run]) - 1) < _EVEN]
            if len(even) and self._length(even) > limit_mm:
                found.append(self._middle(even))
        return found

    def _length(self, nodes: NDArray[np.intp]) -> float:
        return float(np.hypot(*np.ptp(self._points[nodes], axis=0)))

    def _narrows(self, limit_mm: float, waste: bool) -> tuple[Mask, Mask]:
        """The nodes under the limit that are left when every slim dead end has been eaten away, and the others."""
        thin, slim = ((self._wood != waste) & (self._widths < times * limit_mm) for times in (1, _BULGE))
        around: list[list[int]] = [[] for _ in self._points]
        for a, b in self._links.tolist():
            around[a].append(b)
            around[b].append(a)
        counts = [len(others) for others in around]
        left = slim.copy()
        ends = [node for node in np.flatnonzero(slim).tolist() if counts[node] < 2]
        for node in ends:  # the list grows as it is read
            left[node] = False
            for other in around[node]:
                counts[other] -= 1
                if counts[other] == 1 and slim[other]:
                    ends.append(other)
        return thin & left, thin & ~left

    def _runs(self, chosen: Mask) -> list[NDArray[np.intp]]:
        """The chosen nodes, in connected groups."""
        a, b = self._links[chosen[self._links].all(axis=1)].T
        labels = connected_components(coo_array((np.ones(len(a)), (a, b)), (len(chosen),) * 2), directed=False)[1]
        nodes = np.flatnonzero(chosen)
        nodes = nodes[np.argsort(labels[nodes], kind="stable")]
        return np.split(nodes, np.flatnonzero(np.diff(labels[nodes])) + 1) if len(nodes) else []

    def _middle(self, nodes: NDArray[np.intp]) -> Narrow:
        points: Array = self._points[nodes]
        x, y = points[np.linalg.norm(points - (points.min(axis=0) + points.max(axis=0)) / 2, axis=1).argmin()].tolist()
        return Narrow(x, y, 2 * self._edge.distance(shapely.Point(x, y)))
