"""Triangles as a file gives them, and the limits on them."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import mapbox_earcut
import numpy as np
from numpy.typing import NDArray

from tada.models.base.errors import BadInput
from tada.models.base.text import say
from tada.models.geometry.pose import Array
from tada.models.importing.request import Up

Indices = NDArray[np.int64]

MAX_FACES = 1_000_000
MAX_BYTES = 400_000_000  # a text STL of that many faces
MAX_INSTANCES = 10_000


@dataclass(frozen=True)
class Surface:
    vertices: Array
    faces: Indices
    unit_mm: float | None = None  # if the file names its unit
    up: Up = "z"  # by the custom of its format


def check_faces(count: int) -> None:
    if count > MAX_FACES:
        cause = say(
            "the model has {count:,} faces or more, and the limit is {limit:,}; export it more coarsely",
            count=count,
            limit=MAX_FACES,
        )
        raise BadInput(cause)


def check_instances(count: int) -> None:
    if count > MAX_INSTANCES:
        raise BadInput(say("the file places over {limit:,} objects, or places one inside itself", limit=MAX_INSTANCES))


def joined(placed: Sequence[tuple[Array, Indices, Array]]) -> tuple[Array, Indices]:
    """One mesh from several, each with the 4 by 4 matrix that places it."""
    check_faces(sum(len(faces) for _, faces, _ in placed))
    all_vertices, all_faces, count = [np.zeros((0, 3))], [np.zeros((0, 3), dtype=np.int64)], 0
    for vertices, faces, matrix in placed:
        used, renumbered = np.unique(faces, return_inverse=True)
        faces = renumbered.reshape(-1, 3)
        all_vertices.append(vertices[used] @ matrix[:3, :3].T + matrix[:3, 3])
        all_faces.append((faces[:, ::-1] if np.linalg.det(matrix) < 0 else faces) + count)
        count += len(used)
    return np.vstack(all_vertices), np.vstack(all_faces)


def triangulated(vertices: Array, polygons: Iterable[Sequence[int]]) -> Indices:
    """Triangles from polygons. A fan would spill out of a concave one, such as the face of an extruded drawing."""
    by_size: dict[int, list[Sequence[int]]] = {}
    for polygon in polygons:
        by_size.setdefault(len(polygon), []).append(polygon)
    check_faces(sum((size - 2) * len(group) for size, group in by_size.items() if size > 2))
    found = [np.array(by_size.get(3, ()), dtype=np.int64).reshape(-1, 3)]
    if 4 in by_size:
        quads = np.array(by_size[4], dtype=np.int64)
        a, b, c, d = vertices[quads].transpose(1, 0, 2)
        folded = (np.cross(b - a, c - a) * np.cross(c - a, d - a)).sum(axis=1) < 0
        quads[folded] = np.roll(quads[folded], 1, axis=1)
        found += [quads[:, [0, 1, 2]], quads[:, [0, 2, 3]]]
    found += [_ears(vertices, np.array(loop)) for size, group in by_size.items() if size > 4 for loop in group]
    return np.vstack(found)


def _ears(vertices: Array, loop: Indices) -> Indices:
    points = vertices[loop] - vertices[loop[0]]
    normal = np.cross(points, np.roll(points, -1, axis=0)).sum(axis=0)
    flat = np.ascontiguousarray(np.delete(points, np.argmax(abs(normal)), axis=1))
    ears = mapbox_earcut.triangulate_float64(flat, np.array([len(loop)], dtype=np.uint32)).reshape(-1, 3)
    a, b, c = points[ears].transpose(1, 0, 2)
    triangles: Indices = loop[ears if np.cross(b - a, c - a).sum(axis=0) @ normal > 0 else ears[:, ::-1]]
    return triangles
