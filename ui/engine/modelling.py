"""Toy shapes from numbers. A `Model` gathers many of them into one node, which costs one draw call."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, Self, TypeAlias

import mapbox_earcut
import numpy as np
import panda3d.core as p3
import shapely
from numpy.typing import ArrayLike, NDArray
from PIL import Image

from tada.models.geometry.outline import rounded
from tada.models.geometry.pose import Array, Vec, from_degrees, matrix
from tada.ui.engine.lighting import shader
from tada.ui.pictures.theme import WHITE, Colour, rgba

Node: TypeAlias = "p3.NodePath[Any]"
_SOFTENING_MM = 0.15  # the most that rounding a corner may move the outline


@dataclass(frozen=True)
class Part:
    """Triangles, anticlockwise from outside, with a normal at each point."""

    points: Array
    normals: Array
    triangles: NDArray[np.integer[Any]]
    uv: Array | None = None

    def moved(self, at: Vec = (0, 0, 0), turn_deg: Vec = (0, 0, 0), scale: Vec | float = 1.0) -> Part:
        """Scaled, then turned about x, y and z, then moved."""
        turn = matrix(from_degrees(turn_deg)).T
        return replace(self, points=(self.points * scale) @ turn + at, normals=_unit((self.normals / scale) @ turn))

    def mapped(self, low: ArrayLike, high: ArrayLike, axes: tuple[int, int] = (0, 2)) -> Part:
        """With a texture projected along the third axis, whose corners are at `low` and `high`."""
        return replace(self, uv=np.subtract(self.points[:, axes], low) / np.subtract(high, low))


def _unit(vectors: Array) -> Array:
    result: Array = vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-12)
    return result


def sheet(grid: Array, normals: Array | None = None) -> Part:
    """A surface through a rows x columns x 3 grid. From outside, columns run to the right and rows run upward."""
    rows, columns, _ = grid.shape
    if normals is None:
        normals = _unit(np.cross(np.gradient(grid, axis=1), np.gradient(grid, axis=0)))
    corner = (np.arange(rows - 1)[:, None] * columns + np.arange(columns - 1)).reshape(-1, 1)
    triangles = (corner + np.array([0, 1, columns + 1, 0, columns + 1, columns])).reshape(-1, 3)
    return Part(grid.reshape(-1, 3), np.broadcast_to(normals, grid.shape).reshape(-1, 3), triangles)


def lathe(profile: Sequence[tuple[float, float]], sides: int = 16) -> Part:
    """A profile of (radius, z), from the bottom up, spun about z. Repeat a point to make a crease there."""
    line = np.array(profile, dtype=float)
    steps = _unit(np.diff(line, axis=0))
    along = _unit(np.vstack([steps[:1], steps[:-1] + steps[1:], steps[-1:]]))
    angles = np.linspace(0, math.tau, sides + 1)

    def spun(radius: Array, z: Array) -> Array:
        return np.dstack(
            [np.outer(radius, np.cos(angles)), np.outer(radius, np.sin(angles)), np.outer(z, angles * 0 + 1)]
        )

    return sheet(spun(line[:, 0], line[:, 1]), spun(along[:, 1], -along[:, 0]))


def ball(radius: float = 1.0, sides: int = 12) -> Part:
    angles = np.linspace(-math.pi / 2, math.pi / 2, sides // 2 + 1)
    return lathe([(radius * math.cos(angle), radius * math.sin(angle)) for angle in angles], sides)


def rod(start: Vec, end: Vec, radius: float, end_radius: float | None = None, sides: int = 8) -> Part:
    """A capped cylinder, or a cone, between two points."""
    x, y, z = np.subtract(end, start)
    length = math.hypot(x, y, z)
    top = radius if end_radius is None else end_radius
    upright = lathe([(0, 0), (radius, 0), (radius, 0), (top, length), (top, length), (0, length)], sides)
    return upright.moved(start, (0, math.degrees(math.atan2(math.hypot(x, y), z)), math.degrees(math.atan2(y, x))))


def _triangulated(rings: Sequence[Array]) -> NDArray[np.integer[Any]]:
    ends = np.cumsum([len(ring) for ring in rings]).astype(np.uint32)
    return np.array(mapbox_earcut.triangulate_float64(np.vstack(rings), ends), dtype=np.int64).reshape(-1, 3)


def _rings(outline: shapely.Polygon | Sequence[Sequence[float]]) -> list[Array]:
    area = outline if isinstance(outline, shapely.Polygon) else shapely.Polygon(rounded(outline))
    return [shapely.get_coordinates(ring)[:-1] for ring in shapely.get_rings(shapely.orient_polygons(area))]


def patch(outline: shapely.Polygon | Sequence[Sequence[float]], z: float = 0.0) -> Part:
    """A flat shape in x and y that faces up. Corners are `[x, y]` or `[x, y, radius]`."""
    rings = _rings(outline)
    points = np.insert(np.vstack(rings), 2, z, axis=1)
    return Part(points, points * 0 + (0, 0, 1), _triangulated(rings))


def _softened(ring: Array) -> Array:
    ahead = _unit(np.roll(ring, -1, axis=0) - ring)
    half_turn = np.arccos(np.clip((ahead * np.roll(ahead, 1, axis=0)).sum(axis=1), -0.999, 1)) / 2
    radii = np.minimum(6, _SOFTENING_MM / np.maximum(1 / np.cos(half_turn) - 1, 1e-6))
    points = np.array(rounded(np.column_stack([ring, radii]).tolist(), error_mm=0.1))
    distinct: Array = points[np.linalg.norm(points - np.roll(points, 1, axis=0), axis=1) > 1e-4]
    return distinct


def slab(
    outline: shapely.Polygon | Sequence[Sequence[float]],
    thickness: float,
    bevel: float = 0.4,
    *,
    soft_corners: bool = True,
) -> Part:
    """An outline in x and z, sawn from a board that is centred on y = 0, with its edges sanded."""
    bevel = min(bevel, thickness / 4)
    rings = [_softened(ring) if soft_corners else ring for ring in _rings(outline)]
    walls = []
    caps = []
    for ring in rings:
        edges = np.roll(ring, -1, axis=0) - ring
        facing = np.column_stack([edges[:, 1], -edges[:, 0]])  # weighted by length, so that long flats stay flat
        outward = _unit(facing + np.roll(facing, 1, axis=0))
        caps.append(ring - _unit(_unit(facing) + np.roll(_unit(facing), 1, axis=0)) * bevel)
        half = thickness / 2
        layers = ((caps[-1], half), (ring, half - bevel), (ring, bevel - half), (caps[-1], -half))
        grid = np.array([np.insert(points, 1, y, axis=1) for points, y in layers])
        side = np.insert(outward, 1, 0, axis=1)
        normals = np.array([side * 0 + (0, 1, 0), side, side, side * 0 + (0, -1, 0)])
        walls.append(sheet(*(np.concatenate([values, values[:, :1]], axis=1) for values in (grid, normals))))
    faces = _triangulated(rings)  # and not the caps themselves, whose corners may cross a little
    flat = np.vstack(caps)
    for sign in (-1, 1):
        points = np.insert(flat, 1, sign * thickness / 2, axis=1)
        walls.append(Part(points, points * 0 + (0, sign, 0), faces[:, ::-sign]))
    return joined(walls)


def box(size: Vec, bevel: float = 0.4) -> Part:
    """Standing on z = 0, centred in x and y."""
    x = size[0] / 2
    z = size[2]
    return slab([(-x, 0), (x, 0), (x, z), (-x, z)], size[1], bevel)


def joined(parts: Sequence[Part]) -> Part:
    starts = np.cumsum([0, *(len(part.points) for part in parts)])
    return Part(
        np.vstack([part.points for part in parts]),
        np.vstack([part.normals for part in parts]),
        np.vstack([part.triangles + start for part, start in zip(parts, starts, strict=False)]),
        np.vstack([np.zeros((len(part.points), 2)) if part.uv is None else part.uv for part in parts]),
    )


def _vertex_format() -> p3.GeomVertexFormat:
    row = p3.GeomVertexArrayFormat()
    row.add_column("vertex", 3, p3.Geom.NT_float32, p3.Geom.C_point)
    row.add_column("normal", 3, p3.Geom.NT_float32, p3.Geom.C_normal)
    row.add_column("color", 4, p3.Geom.NT_float32, p3.Geom.C_color)
    row.add_column("texcoord", 2, p3.Geom.NT_float32, p3.Geom.C_texcoord)
    return p3.GeomVertexFormat.register_format(row)


class Model:
    def __init__(self) -> None:
        self._parts: list[Part] = []
        self._colours: list[Array] = []

    def add(self, part: Part, colour: Colour | Array = WHITE) -> Self:
        """In one colour, or with red, green, blue and alpha from 0 to 1 for each point."""
        values = np.array(rgba(colour)) if isinstance(colour, str) else colour.reshape(-1, 4)
        self._parts.append(part)
        self._colours.append(np.broadcast_to(values, (len(part.points), 4)))
        return self

    def attach(self, parent: Node, image: Image.Image | None = None) -> Node:
        """Make the node, with `image` as the texture of the parts that are `mapped`."""
        node = p3.GeomNode("model")
        if self._parts:
            whole = joined(self._parts)
            assert whole.uv is not None
            data = p3.GeomVertexData("model", _vertex_format(), p3.Geom.UH_static)
            rows = np.hstack([whole.points, whole.normals, np.vstack(self._colours), whole.uv])
            data.modify_array_handle(0).copy_data_from(rows.astype(np.float32).tobytes())
            triangles = p3.GeomTriangles(p3.Geom.UH_static)
            triangles.set_index_type(p3.Geom.NT_uint32)
            a, b, c = whole.points[whole.triangles.T]
            solid = whole.triangles[np.cross(b - a, c - a).any(axis=1)]  # poles and creases leave ones with no area
            triangles.modify_vertices().modify_handle().copy_data_from(solid.astype(np.uint32).tobytes())
            geom = p3.Geom(data)
            geom.add_primitive(triangles)
            node.add_geom(geom)
        path = parent.attach_new_node(node)
        if image is not None:
            path.set_texture(texture_of(image, mipmaps=True))
            path.set_shader(shader(textured=True, shadowed=True))
        return path


def set_visible(node: Node, is_visible: bool) -> None:
    if is_visible:
        node.show()
    else:
        node.hide()


def texture_of(image: Image.Image, *, mipmaps: bool = False) -> p3.Texture:
    texture = p3.Texture("picture")
    texture.setup_2d_texture(image.width, image.height, p3.Texture.T_unsigned_byte, p3.Texture.F_rgba8)
    texture.set_ram_image(image.convert("RGBA").tobytes("raw", "BGRA", 0, -1))
    texture.set_wrap_u(p3.SamplerState.WM_clamp)
    texture.set_wrap_v(p3.SamplerState.WM_clamp)
    texture.set_minfilter(p3.SamplerState.FT_linear_mipmap_nearest if mipmaps else p3.SamplerState.FT_linear)
    return texture
