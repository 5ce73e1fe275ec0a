"""A solid shape: its mesh, the convex parts that collide, and how its mass is spread."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise

import numpy as np
import shapely
import trimesh
from numpy.typing import NDArray
from scipy.spatial import ConvexHull
from shapely.geometry.base import BaseGeometry

from tada.models.base.errors import BadInput
from tada.models.base.text import say
from tada.models.geometry.drawing import Drawing
from tada.models.geometry.outline import convex_pieces, convex_way
from tada.models.geometry.pose import Array, Vec, vec

MIN_SIZE_MM = 0.5
MAX_SIZE_MM = 400.0


@dataclass(frozen=True, eq=False)
class Shape:
    """Millimetres, in the piece's own frame. `inertia` is about the centroid, at unit density."""

    surface: trimesh.Trimesh | tuple[Array, NDArray[np.intp]]  # its `mesh`, or the corners and triangles of that
    parts: tuple[Array, ...]  # the corners of each convex part
    volume: float
    centroid: Vec
    inertia: Array
    outline: shapely.Polygon | None = None  # x across and z up, if the shape is an extrusion along y
    skin: Array | None = None  # the corners of its exact hull, if the parts are coarser
    drawing: Drawing | None = None  # if it was imported from one

    @classmethod
    def of(cls, mesh: trimesh.Trimesh, parts: Sequence[Array], outline: shapely.Polygon | None = None) -> Shape:
        """The shape of a closed mesh."""
        _check_size(mesh.extents)
        return cls(
            mesh, tuple(parts), float(mesh.volume), vec(mesh.center_mass), np.array(mesh.moment_inertia), outline
        )

    @cached_property
    def mesh(self) -> trimesh.Trimesh:
        """For drawing: that of a large import has fewer faces than its file. The judge needs none."""
        return trimesh.Trimesh(*self.surface, process=False) if isinstance(self.surface, tuple) else self.surface

    @cached_property
    def corners(self) -> Array:
        """The corners of all the parts. The furthest point in any direction is one of them."""
        return np.unique(np.vstack(self.parts), axis=0)

    @cached_property
    def bounds(self) -> Array:
        points = np.concatenate(self.parts)
        return np.array([points.min(axis=0), points.max(axis=0)])

    @cached_property
    def size(self) -> Vec:
        return vec(self.bounds[1] - self.bounds[0])

    @property
    def exact_outline(self) -> BaseGeometry | None:
        """A drawing's outline with all its corners and bodies. `outline` may have been thinned."""
        return self.drawing.outline if self.drawing else self.outline

    def scaled(self, factors: Vec) -> Shape:
        """The shape stretched about its origin along x, y and z."""
        by = np.array(factors)
        growth = math.prod(factors)
        _check_size(by * self.size)
        spread = (np.trace(self.inertia) / 2 * np.eye(3) - self.inertia) * np.outer(by, by) * growth
        return Shape(
            trimesh.Trimesh(self.mesh.vertices * by, self.mesh.faces, process=False),
            tuple(part * by for part in self.parts),
            self.volume * growth,
            vec(by * self.centroid),
            np.trace(spread) * np.eye(3) - spread,
            self.outline and shapely.transform(self.outline, lambda points: points * by[::2]),
            None if self.skin is None else self.skin * by,
            self.drawing and self.drawing.scaled(*factors[::2]),
        )

    def shifted(self, by: Vec) -> Shape:
        """The shape moved within its own frame. An extrusion is moved only along x and z."""
        return Shape(
            trimesh.Trimesh(self.mesh.vertices + by, self.mesh.faces, process=False),
            tuple(part + by for part in self.parts),
            self.volume,
            vec(np.add(self.centroid, by)),
            self.inertia,
            self.outline and shapely.transform(self.outline, lambda points: points + by[::2]),
            None if self.skin is None else self.skin + by,
            self.drawing and self.drawing.shifted(*by[::2]),
        )

    def weighted(self, centre: Vec) -> Shape:
        """The shape with its centre of mass moved. It is taken to be as hard to spin as before."""
        walls = ConvexHull(self.corners).equations
        if (walls[:, :3] @ centre + walls[:, 3]).max() > -0.01:
            cause = say(
                "the centre of mass must lie inside the piece, which reaches from [{low}] to [{high}]",
                low=[f"{value:.4g}" for value in self.bounds[0]],
                high=[f"{value:.4g}" for value in self.bounds[1]],
            )
            raise BadInput(cause)
        return replace(self, centroid=centre)


def _check_size(sides: Array) -> None:
    if min(sides) < MIN_SIZE_MM - 1e-9 or max(sides) > MAX_SIZE_MM + 1e-9:
        cause = say(
            "the piece measures {size} mm, and each side must be from {least:g} to {most:g} mm",
            size=" × ".join(f"{side:.4g}" for side in sides),
            least=MIN_SIZE_MM,
            most=MAX_SIZE_MM,
        )
        raise BadInput(cause)


def extruded_mesh(outline: shapely.Polygon, thickness: float) -> trimesh.Trimesh:
    mesh = trimesh.creation.extrude_polygon(outline, thickness, engine="earcut")
    x, z, depth = np.array(mesh.vertices).T
    return trimesh.Trimesh(np.column_stack([x, thickness / 2 - depth, z]), mesh.faces, process=False)


def extruded(outline: shapely.Polygon, thickness: float) -> Shape:
    """An outline given thickness along y, centred on y = 0."""
    ring = shapely.get_coordinates(outline).tolist()
    if way := convex_way(ring[:-1]):
        return _prism(outline, ring[:-1][::way], thickness)
    parts = [
        np.vstack([np.insert(piece, 1, side * thickness / 2, axis=1) for side in (-1, 1)])
        for piece in convex_pieces(outline)
    ]
    return Shape.of(extruded_mesh(outline, thickness), parts, outline)


def block(size: Vec) -> Shape:
    """A cuboid, with its origin in the middle of its bottom."""
    width, depth, height = size
    return extruded(shapely.box(-width / 2, 0, width / 2, height), depth)


def _prism(outline: shapely.Polygon, ring: list[list[float]], thickness: float) -> Shape:
    """A convex outline needs no cutting up, and a scene of blocks would spend most of its time on that."""
    corners = np.array([(x, side * thickness / 2, z) for side in (-1, 1) for x, z in ring])
    n = len(ring)
    ends = [face for i in range(1, n - 1) for face in ((0, i, i + 1), (n, n + i + 1, n + i))]
    sides = [face for i in range(n) for face in ((i, n + i, (i + 1) % n), ((i + 1) % n, n + i, n + (i + 1) % n))]
    across, up = zip(*ring, strict=True)
    _check_size(np.array([max(across) - min(across), thickness, max(up) - min(up)]))
    return Shape((corners, np.array(ends + sides)), (corners,), *prism_mass([ring], thickness), outline)


def prism_mass(rings: Sequence[list[list[float]]], thickness: float) -> tuple[float, Vec, Array]:
    """Volume, centroid and inertia, summed over the triangle that each edge makes with the origin.

    Outlines run anticlockwise, and holes the other way.
    """
    edges = [(*a, *b, (a[0] * b[1] - b[0] * a[1]) * thickness) for r in rings for a, b in pairwise([*r, r[0]])]
    volume = sum(size for *_, size in edges) / 2
    x, z = (sum((edge[axis] + edge[axis + 2]) * edge[4] for edge in edges) / (6 * volume) for axis in (0, 1))
    xx = sum((a * a + a * c + c * c) * size for a, _, c, _, size in edges) / 12 - volume * x * x
    zz = sum((b * b + b * d + d * d) * size for _, b, _, d, size in edges) / 12 - volume * z * z
    xz = sum((a * (2 * b + d) + c * (b + 2 * d)) * size for a, b, c, d, size in edges) / 24 - volume * x * z
    yy = volume * thickness**2 / 12
    return volume, (x, 0.0, z), np.array([[yy + zz, 0, -xz], [0, xx + zz, 0], [-xz, 0, xx + yy]])


def turned(profile: Sequence[Sequence[float]], facets: int) -> Shape:
    """A profile of `[radius, z]` from the bottom up, turned about z into flat staves.

    Radii are measured to the middle of a stave, and a stave faces -y, so the piece lies square on its side.
    """
    points = np.array(profile, dtype=float)
    if (points[:, 0] <= 0).any() or (np.diff(points[:, 1]) <= 0).any():
        raise BadInput(say("a profile needs radii above zero, and heights that rise from each point to the next"))
    line = np.vstack([[0, points[0, 1]], points / [math.cos(math.pi / facets), 1], [0, points[-1, 1]]])
    spin = trimesh.transformations.rotation_matrix(math.pi / facets - math.pi / 2, [0, 0, 1])
    mesh = trimesh.creation.revolve(line, sections=facets, transform=spin)
    # The solid is convex between one waist and the next.
    slopes = np.diff(points[:, 0]) / np.diff(points[:, 1])
    cuts = [points[0, 1], *points[1:-1, 1][np.diff(slopes) > 1e-9], points[-1, 1]]
    rim = np.array(mesh.vertices)[np.hypot(*np.array(mesh.vertices)[:, :2].T) > 1e-9]
    return Shape.of(mesh, [rim[(rim[:, 2] > low - 1e-9) & (rim[:, 2] < high + 1e-9)] for low, high in pairwise(cuts)])
