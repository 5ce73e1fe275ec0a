"""STL, OBJ and PLY. Only geometry is read, so no material or texture file is ever opened.

trimesh reads binary STL. Its other readers fan out concave faces, stop at a decimal comma or at a comment that is not
UTF-8, and refuse a binary PLY whose faces are not all of one length. plyfile is under the GPL.
"""

from __future__ import annotations

import io
import re
import struct
from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import webencodings
from trimesh.exchange.stl import load_stl_binary

from tada.models.base.errors import BadInput, quoted
from tada.models.base.files import read_bytes
from tada.models.base.text import say
from tada.models.geometry.pose import Array
from tada.models.importing import parts
from tada.models.importing.surface import MAX_BYTES, MAX_FACES, Object, Surface, check_faces, strip_faces, triangulated

_STL_HEADER_BYTES = 84
_STL_FACET_BYTES = 50
_STL_VECTOR_BYTES = 12
_STL_WORDS = re.compile(
    r"\b(?:vertex[ \t]+([-+.,\d]\S*\s+\S+\s+\S+)|(end ?(?:loop|facet)))|^[ \t]*solid[ \t]+([^\n]{1,80}$)",
    re.IGNORECASE | re.MULTILINE,
)
_MAX_LINES = 10 * MAX_FACES  # an OBJ may give three corners, three normals and three texture points for each face


def _text(data: bytes) -> str:
    """The geometry is ASCII, so bytes that are not UTF-8 can only be in comments and names."""
    text: str = webencodings.decode(data, "utf-8")[0]
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _numbers(text: str) -> Array:
    """Numbers between spaces. Some exporters write the decimal comma of their user's language."""
    return np.array(text.replace(",", ".").split(), dtype=float)


def _surface(
    vertices: Array, polygons: Sequence[Sequence[int]], starts: Sequence[tuple[int, tuple[str, ...]]] = ()
) -> Surface:
    """`starts` has the first polygon of each object, and its names."""
    faces, sources = triangulated(vertices, polygons)
    owners = np.searchsorted([first for first, _ in starts], sources, side="right")
    return Surface(vertices, faces, owners, [Object(), *(Object(names) for _, names in starts)])


def read_stl(path: Path) -> Surface:
    data = read_bytes(path, MAX_BYTES)
    stated = int.from_bytes(data[_STL_HEADER_BYTES - 4 : _STL_HEADER_BYTES], "little")
    room, spare_bytes = divmod(len(data) - _STL_HEADER_BYTES, _STL_FACET_BYTES)
    # A binary file may begin with "solid" too, so it is known by its length, or else by having no keywords.
    has_binary_length = 0 <= room - stated < 20
    has_keywords = re.search(rb"(?i)facet\s+normal|outer\s+loop|end\s*solid", data[:4000].replace(b"\0", b""))
    if not data.strip() or (has_keywords and not has_binary_length):
        check_faces(data.count(b"endloop") + data.count(b"ENDLOOP"))
        return _text_stl(_text(data))
    return _binary_stl(data, _true_facet_count(data, stated, room, spare_bytes))


def _true_facet_count(data: bytes, stated: int, room: int, spare_bytes: int) -> int:
    """Some exporters state a wrong count, or none, and some pad the file. `room` is the most that fit in it."""
    if room < 0 or (stated > room and spare_bytes) or (not stated and spare_bytes > 2):
        raise ValueError("it is cut short, or is not STL")
    if not 0 < stated <= room:
        return room
    is_padded = spare_bytes or not _has_more_facets(data, stated)
    return stated if is_padded else room


def _has_more_facets(data: bytes, stated: int) -> bool:
    """Whether what follows the stated facets is more of them, and not padding: it then shares a corner with them."""
    end = _STL_HEADER_BYTES + stated * _STL_FACET_BYTES
    for facet in range(end, min(len(data), end + 100 * _STL_FACET_BYTES), _STL_FACET_BYTES):
        for vector in (1, 2, 3):  # the first is its normal
            corner = data[facet + vector * _STL_VECTOR_BYTES : facet + (vector + 1) * _STL_VECTOR_BYTES]
            if any(corner) and data.find(corner, 0, end) >= 0:
                return True
    return False


def _binary_stl(data: bytes, count: int) -> Surface:
    check_faces(count)
    body = data[_STL_HEADER_BYTES : _STL_HEADER_BYTES + count * _STL_FACET_BYTES]
    mended = bytes(_STL_HEADER_BYTES - 4) + count.to_bytes(4, "little") + body
    corners = np.array(load_stl_binary(io.BytesIO(mended)).get("vertices", ()), dtype=float).reshape(-1, 3)
    return Surface(corners, np.arange(len(corners)).reshape(-1, 3), np.zeros(count, dtype=np.int64))


def _text_stl(text: str) -> Surface:
    if text.strip() and not re.search(r"(?i)end\s*solid|end\s*facet[\s\0\x1a]*$", text[-2000:]):
        raise ValueError("it is cut short, or is not STL")
    rows = list[str]()
    polygons = list[range]()
    starts = []
    copies = dict[str, int]()
    first = 0
    for row, end, name in (found.groups() for found in _STL_WORDS.finditer(text)):
        if row:
            rows.append(row)
        elif end and first < len(rows):
            polygons.append(range(first, len(rows)))
            first = len(rows)
        elif name and name.strip():
            starts.append((len(polygons), (parts.copy_name(name.strip(), copies),)))
            check_faces(len(starts))
    vertices = _numbers(" ".join(rows).replace(", ", " ")).reshape(-1, 3)
    return _surface(vertices, polygons, starts)


def read_obj(path: Path) -> Surface:
    text = _text(read_bytes(path, MAX_BYTES)).replace("\\\n", " ")
    check_faces(text.count("\nf "))
    _check_lines(text.count("\n"))
    points: list[tuple[float, float, float]] = []
    polygons: list[list[int]] = []
    starts = list[tuple[int, tuple[str, ...]]]()
    owner = tuple[str, ...]()
    for found in re.finditer(r"(?m)^[ \t]*([vfog])[ \t]([^#\n\0\x1a]*)", text):
        keyword = found[1]
        words = found[2].split()
        try:
            if keyword == "v":
                x, y, z = (float(word.replace(",", ".")) for word in words[:3])
                points.append((x, y, z))
            elif keyword == "f":
                indices = [int(word.partition("/")[0]) for word in words]
                polygons.append([index - 1 if index >= 0 else len(points) + index for index in indices])
            elif words:
                owner = (" ".join(words),) if keyword == "o" else owner
                starts.append((len(polygons), (*owner, " ".join(words))))
        except ValueError:
            cause = say("expected a number, not {value}", value=quoted(" ".join(words)))
            raise BadInput(cause, place=say("line {line}", line=text.count("\n", 0, found.start()) + 1)) from None
    return replace(_surface(np.array(points).reshape(-1, 3), polygons, starts), up="y")


def _check_lines(count: int) -> None:
    if count > _MAX_LINES:
        raise BadInput(say("the file has over {limit:,} lines", limit=_MAX_LINES))


_PLY_NAMES = "char uchar short ushort int uint float double int8 uint8 int16 uint16 int32 uint32 float32 float64"
_PLY_TYPES = dict(zip(_PLY_NAMES.split(), "bBhHiIfd" * 2, strict=True)) | {"int64": "q", "uint64": "Q"}


class _Property(NamedTuple):
    name: str
    code: str  # as `struct` spells its type
    length_code: str | None  # if it is a list


class _PlyBody:
    """The values after a PLY header. Rows are read one by one, since faces may have any number of corners."""

    def __init__(self, data: bytes, form: str, rows: int) -> None:
        self._data = data
        self._at = 0
        self._order = ">" if form == "binary_big_endian" else "<"
        self._words: list[bytes] | None = None
        self._lines: Iterator[bytes] | None = None
        if form == "ascii":
            _check_lines(data.count(b"\n"))
            lines = re.findall(rb"(?m)^[ \t]*[-+.\dnNiI][^\n\0\x1a]*", data.replace(b",", b"."))
            # Where each row has a line to itself, values that the header forgot can be passed over.
            self._lines = iter(lines) if len(lines) == rows else None
            self._words = [] if self._lines else b" ".join(lines).split()

    def _take(self, codes: str) -> Sequence[float]:
        if self._words is None:
            values = struct.unpack_from(self._order + codes, self._data, self._at)
            self._at += struct.calcsize(self._order + codes)
            return values
        self._at += len(codes)
        if self._at > len(self._words):
            raise ValueError("it is cut short")
        return [float(word) for word in self._words[self._at - len(codes) : self._at]]

    def rows(self, count: int, properties: list[_Property]) -> Iterator[Sequence[Any]]:
        """A value for each property of each row: a number, or a sequence of them."""
        fixed = None if any(each.length_code for each in properties) else "".join(each.code for each in properties)
        for _ in range(count if properties else 0):
            if self._lines:
                self._words = next(self._lines).split()
                self._at = 0
            yield self._take(fixed) if fixed else [self._value(each) for each in properties]

    def _value(self, each: _Property) -> float | Sequence[float]:
        if not each.length_code:
            return self._take(each.code)[0]
        length = int(self._take(each.length_code)[0])
        check_faces(length // 4)
        return self._take(each.code * length)


def read_ply(path: Path) -> Surface:
    data = read_bytes(path, MAX_BYTES)
    if b"format binary" not in data[:1000].lower():
        data = _text(data).encode()
    if not (end := re.search(rb"(?i)[\r\n][ \t]*end_header[ \t]*(\r\n|\n|\r|$)", data[:1_000_000])):
        raise ValueError("it has no PLY header")
    form, elements = _ply_header(data[: end.start()].decode("latin-1").lower())
    body = _PlyBody(data[end.end() :], form, sum(count for _, count, _ in elements))
    vertices = np.zeros((0, 3))
    polygons = list[list[int]]()
    if not any(name in ("face", "tristrips") and count for name, count, _ in elements):
        return _surface(vertices, polygons)  # a point cloud is refused without being read
    for name, count, properties in elements:
        names = [each.name for each in properties]
        rows = body.rows(count, properties)
        lists = [index for index, each in enumerate(properties) if each.length_code]
        corners = next((index for index in lists if names[index].startswith("vertex")), lists[0] if lists else 0)
        if name == "vertex":
            x, y, z = map(names.index, "xyz")
            vertices = np.array([(row[x], row[y], row[z]) for row in rows]).reshape(-1, 3)
        elif name == "face":
            polygons += [[int(corner) for corner in row[corners]] for row in rows]
        elif name == "tristrips":  # -1 ends a strip
            for order in (np.array(row[corners], dtype=np.int64) for row in rows):
                strips = np.split(order, np.flatnonzero(order < 0))
                polygons += [face for strip in strips for face in strip_faces(strip[strip >= 0]).tolist()]
        else:
            deque(rows, maxlen=0)  # read past them
    return _surface(vertices, polygons)


def _ply_header(header: str) -> tuple[str, list[tuple[str, int, list[_Property]]]]:
    form = "ascii"
    elements = list[tuple[str, int, list[_Property]]]()
    for line in header.splitlines():
        match line.split():
            case ["format", form, *_]:
                pass
            case ["element", name, rows]:
                check_faces(int(rows) if name == "face" else 0)
                elements.append((name, int(rows), []))
            case ["property", "list", length_type, value_type, name]:
                elements[-1][2].append(_Property(name, _PLY_TYPES[value_type], _PLY_TYPES[length_type]))
            case ["property", value_type, name]:
                elements[-1][2].append(_Property(name, _PLY_TYPES[value_type], None))
    if any(name == "face" and count for name, count, _ in elements):
        _check_lines(sum(count for _, count, properties in elements if properties))
    return form, elements
