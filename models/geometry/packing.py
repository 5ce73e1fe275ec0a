"""A shape as a small table that needs no other file: for saved games, saved scenes and the cache."""

from __future__ import annotations

import base64
import io
import zlib
from dataclasses import replace
from typing import Annotated

import numpy as np
import shapely
import trimesh
from pydantic import Field
from scipy.spatial import ConvexHull, QhullError
from shapely.geometry.base import BaseGeometry

from tada.models.base.documents import Count, Number, Schema
from tada.models.base.errors import BadInput
from tada.models.base.text import say
from tada.models.geometry.drawing import Drawing, Patch, lightened, polygons
from tada.models.geometry.pose import Array, vec
from tada.models.geometry.shape import MAX_SIZE_MM, Shape

FORMAT = 1
_STEPS_PER_MM = 100_000
_DRAWING_STEPS_PER_MM = 10_000
_MAX_BYTES = 1_000_000
_MAX_PARTS = 64
_MAX_CORNERS = 2000
_MAX_OUTLINE_CORNERS = 10_000
_MASS_NUMBERS = 13  # the volume, the centroid and the inertia tensor


class PackedShape(Schema):
    """`data` is zlib in base64: 13 little-endian doubles, then blocks of 32-bit integers, each led by its length.

    The blocks are the numbers of parts and of outline rings, the mesh's vertices, its faces, the parts and the rings.
    The optional `drawing` is JSON, also as zlib in base64, whose lines are lists of steps in x and z.
    """

    format: Count
    data: Annotated[str, Field(max_length=_MAX_BYTES)]
    drawing: Annotated[str, Field(max_length=_MAX_BYTES)] | None = None


def pack(shape: Shape) -> PackedShape:
    rings = [shape.outline.exterior, *shape.outline.interiors] if shape.outline else []
    points = [shape.mesh.vertices, *shape.parts, *(shapely.get_coordinates(ring) for ring in rings)]
    vertices, *others = (np.rint(np.asarray(block) * _STEPS_PER_MM) for block in points)
    blocks = [np.array([len(shape.parts), len(rings)]), vertices, shape.mesh.faces, *others]
    data = np.array([shape.volume, *shape.centroid, *shape.inertia.ravel()], dtype="<f8").tobytes()
    data += b"".join(np.append(block.size, block).astype("<i4").tobytes() for block in blocks)
    drawing = _deflated(_drawing_text(shape.drawing)) if shape.drawing else None
    return PackedShape(format=FORMAT, data=_deflated(data), drawing=drawing)


def _deflated(data: bytes) -> str:
    return base64.b64encode(zlib.compress(data, 9)).decode()


def _inflated(text: str) -> bytes:
    inflater = zlib.decompressobj()
    data = inflater.decompress(base64.b64decode(text), _MAX_BYTES)
    if not inflater.eof:
        raise ValueError("it is cut short")
    return data


def unpack(packed: PackedShape) -> Shape:
    if packed.format > FORMAT:
        cause = say(
            "format {number} is newer than this Tada reads (up to {newest}); update Tada",
            number=packed.format,
            newest=FORMAT,
        )
        raise BadInput(cause)
    try:
        if _is_sound(shape := _read(io.BytesIO(_inflated(packed.data)))):
            return replace(shape, drawing=_read_drawing(_inflated(packed.drawing))) if packed.drawing else shape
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


_Steps = Annotated[list[Annotated[int, Field(ge=-(10**8), le=10**8)]], Field(min_length=4)]
_Area = list[list[_Steps]]  # the rings of each body
_Colour = Annotated[str, Field(pattern=r"^#[0-9a-f]{6}$")]


class _PackedDrawing(Schema):
    outline: Annotated[_Area, Field(min_length=1)]
    to_file: list[Number]
    page: tuple[Number, Number, Number, Number] | None
    colour: _Colour | None
    paint: list[tuple[_Colour, _Area, Annotated[Number, Field(ge=0, le=1)]]]
    engraving: list[_Steps]


def _drawing_text(drawing: Drawing) -> bytes:
    def steps(line: BaseGeometry) -> list[int]:
        points = np.rint(shapely.get_coordinates(line) * _DRAWING_STEPS_PER_MM).astype(int)
        return [*np.diff(points, axis=0, prepend=0).ravel().tolist()]

    def rings(area: BaseGeometry) -> _Area:
        return [[steps(ring) for ring in shapely.get_rings(body)] for body in polygons(area)]

    (outline,) = lightened([drawing.outline], _MAX_OUTLINE_CORNERS)
    packed = _PackedDrawing(
        outline=rings(outline) or rings(drawing.outline.envelope),
        to_file=drawing.to_file.ravel().tolist(),
        page=drawing.page,
        colour=drawing.colour,
        paint=[(patch.colour, rings(patch.area), patch.opacity) for patch in drawing.paint],
        engraving=[steps(line) for line in drawing.engraving.geoms],
    )
    return packed.model_dump_json().encode()


def _read_drawing(text: bytes) -> Drawing:
    def points(steps: list[int]) -> Array:
        found: Array = np.reshape(steps, (-1, 2)).cumsum(axis=0) / _DRAWING_STEPS_PER_MM
        if abs(found).max() > 3 * MAX_SIZE_MM:
            raise ValueError("it lies far from the piece")
        return found

    def area(bodies: _Area) -> BaseGeometry:
        whole = shapely.MultiPolygon([(points(edge), [*map(points, holes)]) for edge, *holes in bodies])
        found = polygons(whole if whole.is_valid else whole.buffer(0))  # rounding can make a ring touch itself
        return found[0] if len(found) == 1 else shapely.MultiPolygon(found)

    packed = _PackedDrawing.model_validate_json(text)
    outline = area(packed.outline)
    to_file = np.reshape(packed.to_file, (2, 3))
    if outline.is_empty or not to_file.diagonal().all():
        raise ValueError("it has no size")
    paint = tuple(Patch(colour, area(bodies), opacity) for colour, bodies, opacity in packed.paint)
    engraving = shapely.MultiLineString([points(steps) for steps in packed.engraving])
    return Drawing(outline, to_file, packed.page, packed.colour, paint, engraving)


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
