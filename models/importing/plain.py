"""STL, OBJ and PLY. Only geometry is read, so no material or texture file is ever opened."""

from __future__ import annotations

import re
import struct
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from tada.models.base.errors import BadInput, quoted
from tada.models.base.files import read_bytes, read_text
from tada.models.base.text import say
from tada.models.geometry.pose import Array
from tada.models.importing.surface import MAX_BYTES, Surface, check_faces, triangulated

_STL_FACET = np.dtype([("normal", "<f4", 3), ("corners", "<f4", (3, 3)), ("colour", "<u2")])
_STL_HEADER_BYTES = 84


def _text(path: Path) -> str:
    """Names and comments come in any encoding, but the geometry is always ASCII."""
    try:
        return read_text(path, MAX_BYTES)
    except BadInput:
        return read_bytes(path, MAX_BYTES).decode("latin-1").replace("\r\n", "\n").replace("\r", "\n")


def _numbers(text: str) -> Array:
    """Numbers between spaces. Some exporters write the decimal comma of their user's language."""
    return np.array(text.replace(",", ".").split(), dtype=float)


def read_stl(path: Path) -> Surface:
    data = read_bytes(path, MAX_BYTES)
    count = int.from_bytes(data[_STL_HEADER_BYTES - 4 : _STL_HEADER_BYTES], "little")
    # A binary file may begin with "solid" too, so its length is the test.
    if 0 <= len(data) - _STL_HEADER_BYTES - count * _STL_FACET.itemsize < 1000:
        check_faces(count)
        corners = np.frombuffer(data, _STL_FACET, count, _STL_HEADER_BYTES)["corners"].astype(float)
    else:
        check_faces(data.count(b"endloop") + data.count(b"ENDLOOP"))
        text = _text(path).lower()
        if text.strip() and "endsolid" not in text[-2000:]:
            raise ValueError("it is cut short, or is not STL")
        rows = re.findall(r"^[ \t]*vertex[ \t](.*)", text, re.MULTILINE)
        corners = _numbers(" ".join(rows)).reshape(len(rows) // 3, 3, 3)
    return Surface(corners.reshape(-1, 3), np.arange(3 * len(corners)).reshape(-1, 3))


def read_obj(path: Path) -> Surface:
    text = _text(path).replace("\\\n", " ")
    check_faces(text.count("\nf "))
    points: list[tuple[float, float, float]] = []
    polygons = []
    for number, line in enumerate(text.split("\n"), 1):
        keyword, *words = line.partition("#")[0].split() or [""]
        try:
            if keyword == "v":
                x, y, z = (float(word.replace(",", ".")) for word in words[:3])
                points.append((x, y, z))
            elif keyword == "f":
                indices = [int(word.partition("/")[0]) for word in words]
                polygons.append([index - 1 if index >= 0 else len(points) + index for index in indices])
        except ValueError:
            cause = say("expected a number, not {value}", value=quoted(" ".join(words)))
            raise BadInput(cause, place=say("line {line}", line=number)) from None
    vertices = np.array(points).reshape(-1, 3)
    return Surface(vertices, triangulated(vertices, polygons), up="y")


_PLY_NAMES = "char uchar short ushort int uint float double int8 uint8 int16 uint16 int32 uint32 float32 float64"
_PLY_TYPES = dict(zip(_PLY_NAMES.split(), "bBhHiIfd" * 2, strict=True))


class _Property(NamedTuple):
    name: str
    code: str  # as `struct` spells its type
    length_code: str | None  # if it is a list


class _PlyBody:
    """The values after a PLY header. Rows are read one by one, since faces may have any number of corners."""

    def __init__(self, data: bytes, form: str) -> None:
        self.data, self.at = data, 0
        self.order = ">" if form == "binary_big_endian" else "<"
        self.words = data.replace(b",", b".").split() if form == "ascii" else None

    def take(self, codes: str) -> Sequence[float]:
        if self.words is None:
            values = struct.unpack_from(self.order + codes, self.data, self.at)
            self.at += struct.calcsize(self.order + codes)
            return values
        self.at += len(codes)
        if self.at > len(self.words):
            raise ValueError("it is cut short")
        return [float(word) for word in self.words[self.at - len(codes) : self.at]]

    def lists(self, count: int, properties: list[_Property]) -> Iterator[list[int]]:
        """Pass over `count` rows, and give each one's corners."""
        for _ in range(count):
            for name, code, length_code in properties:
                length = int(self.take(length_code)[0]) if length_code else 1
                check_faces(length)
                values = self.take(code * length)
                if length_code and name.startswith("vertex_ind"):
                    yield [int(value) for value in values]


def read_ply(path: Path) -> Surface:
    data = read_bytes(path, MAX_BYTES)
    if b"format binary" not in data[:1000]:
        data = _text(path).encode()
    header, end, rest = data.partition(b"end_header")
    if not end:
        raise ValueError("it has no PLY header")
    form, elements = "ascii", list[tuple[str, int, list[_Property]]]()
    for line in header.decode("latin-1").split("\n"):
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
    body = _PlyBody(rest.partition(b"\n")[2], form)
    vertices, polygons = np.zeros((0, 3)), list[list[int]]()
    for name, count, properties in elements if any(name == "face" and n for name, n, _ in elements) else ():
        if name == "vertex":
            columns = [[p.name for p in properties].index(axis) for axis in "xyz"]
            codes = "".join(p.code for p in properties)
            vertices = np.array([body.take(codes) for _ in range(count)]).reshape(count, len(codes))[:, columns]
        elif properties:
            polygons += body.lists(count, properties)
    return Surface(vertices, triangulated(vertices, polygons))
