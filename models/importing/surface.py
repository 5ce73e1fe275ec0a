"""Triangles as a file gives them, and the limits on them."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import mapbox_earcut
import numpy as np
from numpy.typing import NDArray

from tada.models.base.errors import BadInput, quoted
from tada.models.base.text import say
from tada.models.geometry.pose import Array
from tada.models.importing.request import Up

Indices = NDArray[np.int64]

MAX_FACES = 1_000_000
MAX_BYTES = 400_000_000  # a text STL of that many faces
MAX_INSTANCES = 10_000


@dataclass(frozen=True)
class Object:
    """What a file says of some of its faces."""

    names: tuple[str, ...] = ()  # its own and those of all that it is in, from the outside in
    assembly: int = 0
    is_negative: bool = False  # it is cut out of the others of its assembly


@dataclass(frozen=True)
class Surface:
    vertices: Array
    faces: Indices
    owners: Indices  # for each face, its place in `objects`
    objects: Sequence[Object] = (Object(),)
    unit_mm: float | None = None  # if the file names its unit
    up: Up = "z"  # by the custom of its format


def check_extension(name: str, *, is_understood: bool) -> None:
    if not is_understood:
        raise BadInput(say("the model needs the extension {name}; export it without that", name=quoted(name)))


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


def joined(placed: Sequence[tuple[Array, Indices, Array, Object]], unit_mm: float, up: Up = "z") -> Surface:
    """One surface from several meshes, each with the 4 by 4 matrix that places it."""
    sizes = [len(faces) for _, faces, _, _ in placed]
    check_faces(sum(sizes))
    all_vertices = [np.zeros((0, 3))]
    all_faces = [np.zeros((0, 3), dtype=np.int64)]
    count = 0
    for vertices, faces, matrix, _ in placed:
        used, renumbered = np.unique(faces, return_inverse=True)
        check_corners(used, len(vertices))
        faces = renumbered.reshape(-1, 3)
        all_vertices.append(vertices[used] @ matrix[:3, :3].T + matrix[:3, 3])
        all_faces.append((faces[:, ::-1] if np.linalg.det(matrix) < 0 else faces) + count)
        count += len(used)
    owners = np.repeat(np.arange(len(placed)), sizes)
    objects = [each[3] for each in placed]
    return Surface(np.vstack(all_vertices), np.vstack(all_faces), owners, objects, unit_mm, up)


def check_corners(faces: Indices, count: int) -> None:
    if len(faces) and not 0 <= faces.min() <= faces.max() < count:
        raise ValueError("a face names a corner that is not there")


def strip_faces(order: Indices) -> Indices:
    faces = np.column_stack([order[:-2], order[1:-1], order[2:]])
    faces[1::2] = faces[1::2, ::-1]
    proper: Indices = faces[(faces != np.roll(faces, 1, axis=1)).all(axis=1)]
    return proper


def triangulated(vertices: Array, polygons: Sequence[Sequence[int]]) -> tuple[Indices, Indices]:
    """Triangles, and the polygon of each. A fan would spill out of a concave one, such as an extrusion's end."""
    sizes = np.fromiter(map(len, polygons), np.int64, len(polygons))
    check_faces(int(np.maximum(sizes - 2, 0).sum()))
    threes, fours, larger = (np.flatnonzero(chosen) for chosen in (sizes == 3, sizes == 4, sizes > 4))
    quads = np.array([polygons[each] for each in fours.tolist()], dtype=np.int64).reshape(-1, 4)
    a, b, c, d = vertices[quads].transpose(1, 0, 2)
    folded = (np.cross(b - a, c - a) * np.cross(c - a, d - a)).sum(axis=1) < 0
    quads[folded] = np.roll(quads[folded], 1, axis=1)
    triangles = np.array([polygons[each] for each in threes.tolist()], dtype=np.int64).reshape(-1, 3)
    ears = [_ears(vertices, np.array(polygons[each])) for each in larger.tolist()]
    sources = np.hstack([threes, fours, fours, np.repeat(larger, [len(each) for each in ears])])
    return np.vstack([triangles, quads[:, [0, 1, 2]], quads[:, [0, 2, 3]], *ears]), sources


def _ears(vertices: Array, loop: Indices) -> Indices:
    points = vertices[loop] - vertices[loop[0]]
    normal = np.cross(points, np.roll(points, -1, axis=0)).sum(axis=0)
    flat = np.ascontiguousarray(np.delete(points, np.argmax(abs(normal)), axis=1))
    ears = mapbox_earcut.triangulate_float64(flat, np.array([len(loop)], dtype=np.uint32)).reshape(-1, 3)
    a, b, c = points[ears].transpose(1, 0, 2)
    triangles: Indices = loop[ears if np.cross(b - a, c - a).sum(axis=0) @ normal > 0 else ears[:, ::-1]]
    return triangles
