"""Cutting a solid into a few convex parts.

Cuts follow the solid's own faces where they can, and every corner of a part lies on the solid. So feet and shelves
stay flat and at their true heights, which decomposers that work on voxels do not promise.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import cached_property
from itertools import combinations

import numpy as np
from manifold3d import Manifold
from scipy.spatial import ConvexHull, QhullError

from tada.models.geometry.pose import Array, vec
from tada.models.importing.repair import area_vectors, arrays

MAX_PARTS = 16
MAX_CORNERS = 384  # in all the parts
_CORNERS_A_PART = (16, 128)  # the least and the most that a part is allowed, by its size
_MOST_CUTS = 26  # more than are kept, since merging undoes the poorest
_ENOUGH = 0.01  # of the volume: this much air may stay inside the parts
_FREE_MERGE = 0.002  # of the volume: two parts whose hull adds less air than this become one
_SHALLOW_MM = 0.1  # a dent this shallow is left
_CORNER_ERROR_MM = 0.02
_CLEAR_MM = 0.002  # a cut along a face passes this far outside it, so that rounding leaves no flap

Plane = tuple[Array, float]


class _Chunk:
    def __init__(self, solid: Manifold) -> None:
        self.solid = solid
        self.hull = solid.hull()
        self.air: float = self.hull.volume() - solid.volume()

    def split(self, plane: Plane) -> list[_Chunk]:
        halves = self.solid.split_by_plane(vec(plane[0]), plane[1])
        return [chunk for half in halves for chunk in _chunks(half)]

    @cached_property
    def middle_planes(self) -> list[Plane]:
        middle = np.reshape(self.solid.bounding_box(), (2, 3)).mean(axis=0)
        return [(axis, float(axis @ middle)) for axis in np.eye(3)]

    def planes(self) -> Iterator[Plane]:
        """Cuts worth trying: along the faces that lie deepest in its hollows, through the deepest point, and halves."""
        vertices, faces = arrays(self.solid)
        walls = ConvexHull(arrays(self.hull)[0], qhull_options="QJ").equations
        centres = vertices[faces].mean(axis=1)
        vectors = area_vectors(vertices, faces)
        depth, sunk = (-(points @ walls[:, :3].T + walls[:, 3]).max(axis=1) for points in (centres, vertices))
        if max(depth.max(), sunk.max()) < _SHALLOW_MM:
            return
        areas = np.linalg.norm(vectors, axis=1)
        normals = vectors / np.maximum(areas, 1e-30)[:, None]
        offsets = (normals * centres).sum(axis=1)
        keys = np.column_stack([normals, offsets / 10]).round(2) + 0.0
        plane = np.unique(keys, axis=0, return_inverse=True)[1].ravel()
        weight = areas * depth
        for number in np.argsort(-np.bincount(plane, weight), kind="stable")[:5]:
            face = np.argmax(np.where(plane == number, areas, -1))
            if areas[face] > 1e-9:
                yield normals[face], float(offsets[face]) + _CLEAR_MM
        deepest = vertices[sunk.argmax()] if sunk.max() >= depth.max() else centres[depth.argmax()]
        length = np.linalg.eigh(np.cov(vertices.T))[1][:, 2]
        yield from ((axis, float(axis @ deepest)) for axis in (*np.eye(3), length))
        yield from self.middle_planes


def _chunks(solid: Manifold) -> list[_Chunk]:
    """The separate bodies of a solid. A sealed hollow has a negative volume, and nothing can touch it."""
    return [_Chunk(body) for body in solid.decompose() if body.volume() > 1e-6]


def _air(chunks: list[_Chunk]) -> float:
    return sum(chunk.air for chunk in chunks)


def _best_cut(chunk: _Chunk) -> list[_Chunk] | None:
    def cost(chunks: list[_Chunk]) -> float:
        return _air(chunks) + 0.02 * chunk.air * len(chunks)

    def cost_after_halving(chunks: list[_Chunk]) -> float:
        return sum(min(cost([c]), *(cost(c.split(plane)) for plane in c.middle_planes)) for c in chunks)

    cuts = [cut for plane in chunk.planes() if len(cut := chunk.split(plane)) > 1]
    best = min(cuts, key=cost, default=None)
    if best and _air(best) > 0.85 * chunk.air:  # no one cut opens a ring or a cup, so look a cut further
        return min([best, *cuts[-3:]], key=cost_after_halving)
    return best


def convex_parts(solid: Manifold, progress: Callable[[float], None]) -> list[Array]:
    """The corners of each part."""
    volume = solid.volume()
    open_chunks = _chunks(solid)
    done = list[_Chunk]()
    while open_chunks and len(open_chunks) + len(done) < _MOST_CUTS and _air(open_chunks) > _ENOUGH * volume:
        progress((len(open_chunks) + len(done)) / _MOST_CUTS)
        open_chunks.sort(key=lambda chunk: chunk.air)
        worst = open_chunks.pop()
        if cut := _best_cut(worst):
            open_chunks += cut
        else:
            done.append(worst)
    hulls = _merged([chunk.hull for chunk in open_chunks + done], _FREE_MERGE * volume)
    areas = np.array([hull.surface_area() for hull in hulls])
    least, most = _CORNERS_A_PART
    limits = np.minimum(most, least + (MAX_CORNERS - least * len(hulls)) * areas / areas.sum())
    parts = (_fewer_corners(arrays(hull)[0], int(limit)) for hull, limit in zip(hulls, limits, strict=True))
    return [part for part in parts if part is not None]


def _merged(hulls: list[Manifold], free: float) -> list[Manifold]:
    hulls = sorted(hulls, key=lambda hull: -hull.volume())
    while len(hulls) > 2 * _MOST_CUTS:  # too many to try every pair, so crumbs join their nearest neighbours
        crumb = hulls.pop()
        apart = [np.linalg.norm(np.subtract(hull.bounding_box(), crumb.bounding_box())) for hull in hulls]
        nearest = int(np.argmin(apart))
        hulls[nearest] = Manifold.batch_hull([hulls[nearest], crumb])

    def added(a: int, b: int) -> float:
        return float(Manifold.batch_hull([hulls[a], hulls[b]]).volume() - hulls[a].volume() - hulls[b].volume())

    alive = set(range(len(hulls)))
    costs = {pair: added(*pair) for pair in combinations(sorted(alive), 2)}
    while costs and (len(alive) > MAX_PARTS or min(costs.values()) < free):
        a, b = min(costs, key=lambda pair: costs[pair])
        hulls.append(Manifold.batch_hull([hulls[a], hulls[b]]))
        alive -= {a, b}
        costs = {pair: cost for pair, cost in costs.items() if alive.issuperset(pair)}
        costs |= {(other, len(hulls) - 1): added(other, len(hulls) - 1) for other in sorted(alive)}
        alive.add(len(hulls) - 1)
    return [hulls[number] for number in sorted(alive)]


def _fewer_corners(points: Array, limit: int) -> Array | None:
    """At most `limit` of a convex part's corners. Its lowest and highest flats come first. A sliver gives `None`."""
    chosen = {*points.argmin(axis=0).tolist(), *points.argmax(axis=0).tolist()}
    turns = np.linspace(0, 2 * np.pi, 4 * (limit // 12), endpoint=False) + 0.01
    for level in (points[:, 2].min(), points[:, 2].max()):
        flat = np.flatnonzero(abs(points[:, 2] - level) < 2 * _CLEAR_MM)
        chosen.update(flat[(points[flat, :2] @ [np.cos(turns), np.sin(turns)]).argmax(axis=0)].tolist())
    try:
        whole = ConvexHull(points)
    except QhullError:
        return None
    if whole.volume < 0.005 * whole.area:
        return None
    while len(chosen) < min(limit, len(points)):
        try:
            walls = ConvexHull(points[sorted(chosen)]).equations
        except QhullError:  # those chosen so far are in one plane
            chosen.add(min(set(range(len(points))) - chosen))
            continue
        outside = (points @ walls[:, :3].T + walls[:, 3]).max(axis=1)
        if outside.max() < _CORNER_ERROR_MM:
            break
        chosen.add(int(outside.argmax()))
    return points[sorted(chosen)]
