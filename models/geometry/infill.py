"""How the mass of a printed piece is spread: solid walls round a core that is partly filled."""

from __future__ import annotations

from dataclasses import replace
from itertools import pairwise

import numpy as np
from manifold3d import CrossSection, Manifold, Mesh64

from tada.models.base.errors import BadInput
from tada.models.base.text import say
from tada.models.geometry.pose import Array, vec
from tada.models.geometry.shape import Shape, prism_mass

_LAYERS = 100
_MOST_SHELVES = 50
_Y_TO_Z = [0, 2, 1]  # `prism_mass` draws an outline out along y


def printed(shape: Shape, infill: float, wall_mm: float) -> tuple[Shape, float]:
    """The shape with its centroid and inertia as printed, and the share of a solid's mass that it has."""
    # Mass, and its first and second moments about the origin, add up. The core's missing share is taken from them.
    moments = _moments(shape.volume, np.array(shape.centroid), shape.inertia)
    solid = Manifold(Mesh64(np.array(shape.mesh.vertices), np.array(shape.mesh.faces, dtype=np.uint64)))
    if solid.is_empty():
        raise BadInput(say("its surface is too tangled to find its walls"))
    for low, high in pairwise(_levels(shape, wall_mm)):
        if rings := [ring.tolist() for ring in _core(solid, (low + high) / 2, wall_mm).to_polygons()]:
            volume, (x, _, y), inertia = prism_mass(rings, high - low)
            centre = np.array([x, y, (low + high) / 2])
            moments -= (1 - infill) * _moments(volume, centre, inertia[_Y_TO_Z][:, _Y_TO_Z])
    mass = float(moments[3, 3])
    centre = moments[:3, 3] / mass
    spread = moments[:3, :3] - mass * np.outer(centre, centre)
    share = mass / shape.volume
    inertia = (np.trace(spread) * np.eye(3) - spread) / share
    return replace(shape, centroid=vec(centre), inertia=inertia), share


def _moments(volume: float, centre: Array, inertia: Array) -> Array:
    """The integral of p pᵀ over a body, where p is (x, y, z, 1)."""
    point = np.append(centre, 1.0)
    moments: Array = volume * np.outer(point, point)
    moments[:3, :3] += np.trace(inertia) / 2 * np.eye(3) - inertia
    return moments


def _levels(shape: Shape, wall_mm: float) -> list[float]:
    """The heights between layers. They include those at which a skin over or under a level face ends."""
    bottom, top = shape.mesh.bounds[:, 2]
    heights = shape.mesh.triangles[..., 2]
    shelves = np.unique(heights[np.ptp(heights, axis=1) < 1e-6, 0].round(4))[:_MOST_SHELVES]
    levels = np.hstack([np.linspace(bottom, top, _LAYERS + 1), shelves - wall_mm, shelves + wall_mm, top - wall_mm])
    found: list[float] = np.unique(levels.clip(bottom, top).round(6)).tolist()
    return found


def _core(solid: Manifold, z: float, wall_mm: float) -> CrossSection:
    """As a slicer has it: inside the layer's own walls, and a wall's thickness from any air above or below."""
    core = solid.slice(z).offset(-wall_mm)
    for step in (-1, -0.5, 0.5, 1):
        core ^= solid.slice(z + step * wall_mm)
    return core
