"""From a file's surface to the one solid that was asked for: its part picked, its negative parts cut away."""

from __future__ import annotations

import numpy as np
from manifold3d import Manifold, OpType
from numpy.typing import NDArray

from tada.models.base.errors import BadInput
from tada.models.base.text import say
from tada.models.geometry.pose import Array
from tada.models.importing import parts, repair
from tada.models.importing.request import Hints, Remarks
from tada.models.importing.surface import Indices, Surface

_FROM_Y_UP = np.array([[1, 0, 0], [0, 0, -1], [0, 1, 0]])


def solid_of(surface: Surface, hints: Hints, remarks: Remarks) -> tuple[Manifold, Array]:
    """The solid with z up at a standard size, and a 3 by 4 matrix from its x, y, z and 1 to the file's coordinates."""
    objects = surface.objects
    owners = surface.owners
    is_negative = np.array([each.is_negative for each in objects])
    is_named = np.array([parts.is_among(hints.part, each.names) for each in objects]) & ~is_negative
    is_wanted = is_named if is_named[owners].any() else ~is_negative
    assemblies = np.array([each.assembly for each in objects])
    if not is_wanted[owners].any():
        raise BadInput(say("the file has no surface; export the model as faces, not as points or lines"))
    if not (abs(surface.vertices[_used(surface.faces, surface)]) < 1e30).all():
        raise BadInput(say("a corner of the model is not a finite number"))
    upright = _FROM_Y_UP if (hints.up or surface.up) == "y" else np.eye(3)
    vertices = surface.vertices @ upright.T
    corners = vertices[_used(surface.faces[is_wanted[owners]], surface)]
    longest = float(np.ptp(corners, axis=0).max())
    vertices = (vertices - corners.min(axis=0)) / (longest or 1) + 0.0
    to_file = upright.T @ np.column_stack([longest * np.eye(3), corners.min(axis=0)])

    def mended(chosen: NDArray[np.bool_]) -> list[Manifold]:
        used = _used(faces := surface.faces[chosen[owners]], surface)
        return repair.repaired(vertices[used], (np.cumsum(used) - 1)[faces], remarks) if len(faces) else []

    carved = np.intersect1d(assemblies[is_negative], assemblies[is_wanted])
    bodies = mended(is_wanted & ~np.isin(assemblies, carved))
    for assembly in carved:  # a negative part cuts only its own object
        waste = _united(mended(is_negative & (assemblies == assembly)))
        bodies += [body - waste for body in mended(is_wanted & (assemblies == assembly))]
    bodies = [body for body in bodies if not body.is_empty()]
    if is_named[owners].any() or not (hints.part or len(bodies) > 1):
        labels = [name for each in np.flatnonzero(is_wanted).tolist() for name in objects[each].names[-1:]]
    else:
        boxes = _boxes(surface, vertices)
        order = sorted(bodies, key=lambda body: tuple(np.round(body.bounding_box(), 4)))
        labels = parts.labels([body.bounding_box() for body in order], boxes, 1e-4)
        if hints.part:
            return order[parts.numbered(hints, labels, boxes)], to_file
        labels += [name for name, box in boxes.items() if np.ptp(box.reshape(2, 3), axis=0).max() < 0.999]
    if len(bodies) > 1:
        remarks.warnings.append(parts.several_bodies(len(bodies), labels, hints))
    return _united(bodies), to_file


def _used(faces: Indices, surface: Surface) -> NDArray[np.bool_]:
    return np.bincount(faces.ravel(), minlength=len(surface.vertices)) > 0


def _united(bodies: list[Manifold]) -> Manifold:
    """Overlaps count once."""
    return Manifold.batch_boolean(bodies, OpType.Add)


def _boxes(surface: Surface, vertices: Array) -> dict[str, Array]:
    """The bounds of all that has each name."""
    if not any(each.names for each in surface.objects):
        return {}
    low = np.full((len(surface.objects), 3), np.inf)
    high = np.full((len(surface.objects), 3), -np.inf)
    np.minimum.at(low, surface.owners, vertices[surface.faces].min(axis=1))
    np.maximum.at(high, surface.owners, vertices[surface.faces].max(axis=1))
    members: dict[str, list[int]] = {}
    for index, each in enumerate(surface.objects):
        for name in each.names if not each.is_negative and np.isfinite(low[index, 0]) else ():
            members.setdefault(name, []).append(index)
    return {name: np.hstack([low[own].min(axis=0), high[own].max(axis=0)]) for name, own in members.items()}
