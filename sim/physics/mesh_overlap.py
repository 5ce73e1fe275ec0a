"""How deep two pieces overlap by their meshes, which follow a curve more closely than their convex parts do."""

from __future__ import annotations

import math

import numpy as np
import trimesh

from tada.models.geometry.pose import Array
from tada.sim.physics import constants as k
from tada.sim.state.layout import Placed


def mesh_overlap_mm(one: Placed, other: Placed) -> float:
    """The furthest that the solid which they share lies inside either, or that solid's mean thickness if it is more.

    It is infinite if a mesh is not closed, since nothing then speaks for the pair.
    """
    meshes = [
        trimesh.Trimesh(piece.pose.points(piece.kind.shape.mesh.vertices), piece.kind.shape.mesh.faces)
        for piece in (one, other)
    ]
    if not all(mesh.is_volume for mesh in meshes):
        return math.inf
    shared = trimesh.boolean.intersection(meshes, engine="manifold")
    if shared.is_empty or not shared.area:
        return 0.0
    points = _samples(shared)
    depths = (trimesh.proximity.closest_point_naive(mesh, points)[1].max() for mesh in meshes)
    return float(max(2 * shared.volume / shared.area, *depths))


def _samples(mesh: trimesh.Trimesh) -> Array:
    """Corners, and the middles of edges and of faces, spread over the whole mesh."""
    points = np.vstack([mesh.vertices, mesh.vertices[mesh.edges_unique].mean(axis=1), mesh.triangles_center])
    return points[:: math.ceil(len(points) / k.OVERLAP_SAMPLES)]
