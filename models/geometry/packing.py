"""A shape as a small table that needs no other file: for saved games, saved scenes and the cache."""

from __future__ import annotations

import base64
import io
import zlib
from typing import Annotated

import numpy as np
import shapely
import trimesh
from pydantic import Field
from scipy.spatial import ConvexHull, QhullError

from tada.models.base.documents import Count, Table
from tada.models.base.errors import BadInput
from tada.models.base.text import say
from tada.models.geometry.pose import Array, vec
from tada.models.geometry.shape import MAX_SIZE_MM, Shape

FORMAT = 1
_STEPS_PER_MM = 100_000
_MAX_BYTES = 1_000_000
_MAX_PARTS = 64
_MAX_CORNERS = 2000
_MASS_NUMBERS = 13  # the volume, the centroid and the inertia tensor


class PackedShape(Table):
    """`data` is zlib in base64: 13 little-endian doubles, then blocks of 32-bit integers, each led by its length.

    The blocks are the numbers of parts and of outline rings, the mesh's vertices, its faces, the parts and the rings.
    """

    format: Count
    data: Annotated[str, Field(max_length=_MAX_BYTES)]


def pack(shape: Shape) -> PackedShape:
    rings = [shape.outline.exterior, *shape.outline.interiors] if shape.outline else []
    points = [shape.mesh.vertices, *shape.parts, *(shapely.get_coordinates(ring) for ring in rings)]
    vertices, *others = (np.rint(np.asarray(block) * _STEPS_PER_MM) for block in points)
    blocks = [np.array([len(shape.parts), len(rings)]), vertices, shape.mesh.faces, *others]
    data = np.array([shape.volume, *shape.centroid, *shape.inertia.ravel()], dtype="<f8").tobytes()
    data += b"".join(np.append(block.size, block).astype("<i4").tobytes() for block in blocks)
    return PackedShape(format=FORMAT, data=base64.b64encode(zlib.compress(data, 9)).decode())


def unpack(packed: PackedShape) -> Shape:
    if packed.format > FORMAT:
        cause = say(
            "format {number} is newer than this Tada reads (up to {newest}); update Tada",
            number=packed.format,
            newest=FORMAT,
        )
        raise BadInput(cause)
    try:
        inflater = zlib.decompressobj()
        data = inflater.decompress(base64.b64decode(packed.data), _MAX_BYTES)
        if inflater.eof and _is_sound(shape := _read(io.BytesIO(data))):
            return shape
    except (ValueError, IndexError, zlib.error, QhullError, shapely.errors.ShapelyError):
        pass
    raise BadInput(say("the packed shape is damaged"))


def _read(stream: io.BytesIO) -> Shape:
    def block(width: int) -> Array:
        size = int.from_bytes(stream.read(4), "little")
        return np.frombuffer(stream.read(4 * size), "<i4").reshape(size // width, width).astype(float)

    mass = np.frombuffer(stream.read(8 * _MASS_NUMBERS), "<f8")
    part_count, ring_count = (min(int(count), _MAX_CORNERS) for count in block(2)[0])
    mesh = trimesh.Trimesh(block(3) / _STEPS_PER_MM, block(3).astype(np.int64), process=False)
    parts = tuple(block(3) / _STEPS_PER_MM for _ in range(part_count))
    rings = [block(2) / _STEPS_PER_MM for _ in range(ring_count)]
    outline = shapely.Polygon(rings[0], rings[1:]) if rings else None
    return Shape(mesh, parts, float(mass[0]), vec(mass[1:4]), mass[4:].reshape(3, 3).copy(), outline)


def _is_sound(shape: Shape) -> bool:
    """Whether the engine can be given it. The text may have come from anywhere."""
    return bool(
        0 < len(shape.parts) <= _MAX_PARTS
        and 4 <= min(map(len, shape.parts)) <= sum(map(len, shape.parts)) <= _MAX_CORNERS
        and max(abs(shape.corners).max(), abs(shape.mesh.triangles).max()) <= 3 * MAX_SIZE_MM
        and 0 < shape.volume < 2 * ConvexHull(shape.corners).volume
        and (shape.bounds[0] <= shape.centroid).all()
        and (shape.centroid <= shape.bounds[1]).all()
        and np.isfinite(shape.inertia).all()
        and np.linalg.eigvalsh(shape.inertia).min() > 0
    )
