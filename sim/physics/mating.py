"""Curved faces that mate, such as a ball and its bowl.

An imported piece's convex parts fill its hollows a little, so they overlap where the true shapes only touch. Such
parts are trimmed until they touch too, and the pieces stay where the scene put them.
"""

from __future__ import annotations

import math
from dataclasses import replace

import numpy as np
import trimesh
from scipy.spatial import ConvexHull, QhullError

from tada.models.geometry.pose import Array
from tada.models.pieces.kind import Kind
from tada.sim.physics import constants as k
from tada.sim.physics.solids import Solid, near_parts
from tada.sim.state.layout import Placed


def do_mate(one: Placed, other: Placed) -> bool:
    """Whether two pieces whose parts overlap are clear of each other by their meshes, or as good as clear."""
    return any(map(_has_coarse_parts, (one.kind, other.kind))) and _mesh_overlap_mm(one, other) <= k.MAX_OVERLAP_MM


def trimmed(piece: Placed, to_fit: Placed) -> Kind:
    """The piece's kind, with each part cut by the plane of a face that parts it from the other's at least cost."""
    ours = Solid(piece.kind, piece.pose)
    theirs = Solid(to_fit.kind, to_fit.pose)
    parts = dict(enumerate(piece.kind.shape.parts))
    for index, other in near_parts(ours, theirs, 0.0):
        their_corners, their_normals, _ = theirs.part(other)
        normals = np.vstack([ours.part(index)[1], -their_normals]) @ ours.turn  # in the piece's own frame
        offsets = ((their_corners - piece.pose.at) @ ours.turn @ normals.T).min(axis=0)
        if len(parts[index]) and len(normals):
            heights = parts[index] @ normals.T - offsets
            parts[index] = _below(parts[index], heights[:, heights.max(axis=0).argmin()])
    kept = tuple(part for part in parts.values() if len(part)) or piece.kind.shape.parts
    return replace(piece.kind, shape=replace(piece.kind.shape, parts=kept))


def _below(corners: Array, heights: Array) -> Array:
    """The corners of what is left of a convex part under a plane. `heights` are over that plane."""
    over = heights > 0
    if not over.any():
        return corners
    shares = heights[~over, None] / (heights[~over, None] - heights[over])
    cuts = corners[~over, None] + shares[:, :, None] * (corners[over] - corners[~over, None])
    points = np.vstack([corners[~over], cuts.reshape(-1, 3)])
    try:
        return points[ConvexHull(points).vertices]
    except (QhullError, ValueError):  # nothing with a volume is left
        return points[:0]


def _has_coarse_parts(kind: Kind) -> bool:
    return kind.shape.skin is not None or "packed" in kind.definition


def _mesh_overlap_mm(one: Placed, other: Placed) -> float:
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
