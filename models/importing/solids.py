"""From a sound solid or outline, at its true size, to a `Shape`: exact mass, a light mesh and convex parts."""

from __future__ import annotations

from dataclasses import replace

import numpy as np
import shapely
import trimesh
from manifold3d import Manifold
from shapely.geometry.base import BaseGeometry

from tada.models.base.text import say
from tada.models.geometry.drawing import polygons
from tada.models.geometry.pose import Array, vec
from tada.models.geometry.shape import Shape, extruded_mesh, prism_mass
from tada.models.importing import flat
from tada.models.importing.cache import cached
from tada.models.importing.convex import convex_parts
from tada.models.importing.repair import area_vectors, arrays
from tada.models.importing.request import report
from tada.models.importing.surface import Indices

MAX_DRAWN_FACES = 3000
_MAX_DRAWN_CORNERS = 600
_LEVEL_MM = 1e-3  # corners this near to one height were meant to be level
_SHELF_MM2 = 1.0


def shape_of_outline(area: BaseGeometry, thickness: float, *, remember: bool = True) -> Shape:
    """A passing outline, such as one of many that are tried, need not be remembered in the cache."""

    def build() -> Shape:
        report(say("Finding the collision shape"), 0.5)
        outlines = (flat.thinned(area, 0.01 * 2**step, _MAX_DRAWN_CORNERS) for step in range(10))
        light = next(
            (o for o in outlines if 0 < shapely.get_num_coordinates(o) <= _MAX_DRAWN_CORNERS), area.convex_hull
        )
        bodies = polygons(shapely.orient_polygons(light))
        parts = flat.prisms(flat.few_pieces(area), 1, -thickness / 2, thickness / 2)
        rings = shapely.get_rings(polygons(shapely.orient_polygons(area)))
        mass = prism_mass([shapely.get_coordinates(ring)[:-1].tolist() for ring in rings], thickness)
        return Shape(_slab(light, thickness), tuple(parts), *mass, bodies[0] if len(bodies) == 1 else None)

    shape = cached(area.wkb + repr(thickness).encode(), build) if remember else build()
    rim = shapely.get_coordinates(area.convex_hull)[:-1]
    return replace(shape, skin=flat.prisms([rim], 1, -thickness / 2, thickness / 2)[0])


def _slab(area: BaseGeometry, thickness: float) -> trimesh.Trimesh:
    bodies = [extruded_mesh(polygon, thickness) for polygon in polygons(area)]
    return trimesh.Trimesh(*trimesh.util.append_faces([b.vertices for b in bodies], [b.faces for b in bodies]))


def shape_of_solid(solid: Manifold) -> Shape:
    vertices, faces = arrays(solid)

    def build() -> Shape:
        stage = say("Finding the collision shape")
        report(stage, 0.4)
        levels = _levels(vertices, faces)
        light = _lightened(solid, levels)
        parts = _prism_parts(solid, vertices, faces) or convex_parts(light, lambda x: report(stage, 0.5 + x / 2))
        parts = [_levelled(part, levels, 5 * _LEVEL_MM) for part in parts] or [arrays(light.hull())[0]]
        mass = trimesh.triangles.mass_properties(vertices[faces])
        mesh = trimesh.Trimesh(*arrays(light), process=False)
        return Shape(mesh, tuple(parts), float(mass["volume"]), vec(mass["center_mass"]), mass["inertia"])

    shape = cached(vertices.tobytes() + faces.tobytes(), build)
    return replace(shape, skin=arrays(solid.hull())[0])


def _levels(vertices: Array, faces: Indices) -> Array:
    """The heights of the solid's level faces: its feet, shelves and top."""
    heights = vertices[faces, 2]
    level = np.ptp(heights, axis=1) < _LEVEL_MM
    found, which = np.unique(heights[level].mean(axis=1).round(3), return_inverse=True)
    areas = np.bincount(which, abs(area_vectors(vertices, faces[level])[:, 2]), len(found))
    shelves: Array = found[areas > _SHELF_MM2]
    return shelves


def _levelled(points: Array, levels: Array, within: float) -> Array:
    points = points.copy()
    if len(levels):
        nearest = levels[np.searchsorted((levels[1:] + levels[:-1]) / 2, points[:, 2])]
        points[:, 2] = np.where(abs(nearest - points[:, 2]) < within, nearest, points[:, 2])
    return points


def _lightened(solid: Manifold, levels: Array) -> Manifold:
    """The solid with few enough faces. Simplifying moves corners, so those of level faces are put back."""
    low, high = np.reshape(solid.bounding_box(), (2, 3))
    light = solid
    tolerance = float((high - low).max()) / 4000
    while light.num_tri() > MAX_DRAWN_FACES and not light.is_empty():
        tolerance *= 1.5
        light = light.simplify(tolerance) if tolerance < (high - low).min() else Manifold()
    if light.volume() < solid.volume() / 2:  # all lace, and nothing is left of it
        hull = solid.hull()
        return hull if hull.num_tri() >= solid.num_tri() else _lightened(hull, levels)
    if light is solid:
        return solid
    return light.warp_batch(lambda points: np.clip(_levelled(np.array(points), levels, tolerance), low, high))


def _prism_parts(solid: Manifold, vertices: Array, faces: Indices) -> list[Array] | None:
    """Most pieces are cut from a plank. Their outline gives fewer and truer parts than cutting in three dimensions."""
    vectors = area_vectors(vertices, faces)
    areas = np.linalg.norm(vectors, axis=1)
    low = vertices.min(axis=0)
    high = vertices.max(axis=0)
    for axis in (1, 0, 2):
        depth = vertices[faces, axis]
        caps = [(abs(depth - end[axis]) < _LEVEL_MM).all(axis=1) for end in (low, high)]
        walls = abs(vectors[:, axis]) <= 1e-4 * areas
        if areas[~(caps[0] | caps[1] | walls)].sum() < 1e-6 * areas.sum():
            order = [*(other for other in range(3) if other != axis), axis]
            turned = solid.transform(np.eye(4)[order])
            loops = turned.slice(float(low[axis] + high[axis]) / 2).to_polygons()
            area = flat.filled([np.array(loop) for loop in loops], even_odd=True).simplify(1e-5)
            return flat.prisms(flat.few_pieces(area), axis, low[axis], high[axis])
    return None
