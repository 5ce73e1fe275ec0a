"""glTF, as text or binary: the default scene, in the pose in which a viewer first shows it.

trimesh's reader knows nothing of skins, morph targets or sparse accessors, so the accessors are read here.
"""

from __future__ import annotations

import base64
import json
import re
import struct
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any
from urllib.parse import unquote

import numpy as np
from trimesh.transformations import quaternion_matrix

from tada.models.base.errors import BadInput, quoted
from tada.models.base.files import read_bytes, read_text
from tada.models.base.text import say
from tada.models.geometry.pose import Array
from tada.models.importing import parts
from tada.models.importing.request import MM_PER, Remarks
from tada.models.importing.surface import (
    MAX_BYTES,
    MAX_FACES,
    Indices,
    Object,
    Surface,
    check_extension,
    check_faces,
    check_instances,
    joined,
    strip_faces,
)

MAX_VALUES = 2_000_000  # in its JSON
_MAX_NUMBERS = 60 * MAX_FACES  # read from its buffers, counting each time that they are used
_DRACO = "KHR_draco_mesh_compression"
_INSTANCING = "EXT_mesh_gpu_instancing"
_UNDERSTOOD = re.compile(  # those that are read, and those that change only how it looks
    rf"{_DRACO}|{_INSTANCING}|KHR_mesh_quantization|KHR_node_visibility|KHR_animation_pointer|KHR_techniques?_webgl"
    r"|[A-Z]+_(materials?|textures?|lights?|xmp)(_.*)?"
)
_TRIANGLES = 4
_STRIP = 5
_FAN = 6
_TYPES = {5120: "i1", 5121: "u1", 5122: "<i2", 5123: "<u2", 5124: "<i4", 5125: "<u4", 5126: "<f4"}
_WIDTHS = {"SCALAR": 1, "VEC2": 2, "VEC3": 3, "VEC4": 4, "MAT4": 16}

Table = dict[str, Any]


def read_gltf(path: Path, remarks: Remarks) -> Surface:
    data = read_bytes(path, MAX_BYTES)
    if data.startswith(b"glTF"):
        (length,) = struct.unpack_from("<I", data, 12)
        text = data[20 : 20 + length].decode("utf-8-sig", "replace").rstrip("\0 ")
        chunk = data[28 + length :]
    else:
        text = read_text(path, MAX_BYTES)
        chunk = b""
    if text.count(",") + text.count("[") > MAX_VALUES:
        raise BadInput(say("the file has over {limit:,} values", limit=MAX_VALUES))
    tree = json.loads(text, parse_float=_number)
    for name in tree.get("extensionsRequired", ()):
        check_extension(name, is_understood=bool(_UNDERSTOOD.fullmatch(name)))
    return joined(list(_Model(tree, chunk, path, remarks).placed()), MM_PER["m"], "y")


def _number(text: str) -> float:
    """glTF allows an index or a count to be written as 3.0."""
    value = float(text)
    return int(value) if value.is_integer() and abs(value) < 1e15 else value


class _Model:
    def __init__(self, tree: Table, chunk: bytes, path: Path, remarks: Remarks) -> None:
        self._tree = tree
        self._chunk = chunk
        self._path = path
        self._remarks = remarks
        self._nodes: list[Table] = tree.get("nodes") or [{"mesh": i} for i in range(len(tree.get("meshes", ())))]
        self._numbers = 0
        self._faces = 0
        self._primitives = 0
        self._buffer = cache(self._read_buffer)
        check_instances(len(self._nodes))
        children = [child for node in self._nodes for child in node.get("children", ())]
        if len(children) != len(set(children)):
            raise ValueError("an object has two parents")
        self._roots = sorted(set(range(len(self._nodes))) - set(children))
        self._world: dict[int, Array] = {}
        waiting = [(root, np.eye(4)) for root in self._roots]
        for index, outer in waiting:  # the list grows as children are found
            self._world[index] = outer @ _matrix(self._nodes[index])
            waiting += [(child, self._world[index]) for child in self._nodes[index].get("children", ())]

    def placed(self) -> Iterator[tuple[Array, Indices, Array, Object]]:
        scenes = self._tree.get("scenes")
        copies = dict[str, int]()
        roots = (scenes[self._tree.get("scene", 0)].get("nodes") if scenes else None) or self._roots
        waiting: list[tuple[int, tuple[str, ...]]] = [(root, ()) for root in dict.fromkeys(roots)]
        for index, names in waiting:
            check_instances(len(waiting))
            node = self._nodes[index]
            extensions = node.get("extensions", {})
            if not extensions.get("KHR_node_visibility", {}).get("visible", True):
                continue
            mesh = self._tree["meshes"][node["mesh"]] if "mesh" in node else {}
            if name := node.get("name") or mesh.get("name"):
                names = (*names[-20:], parts.copy_name(str(name), copies))
            waiting += [(child, names) for child in node.get("children", ())]
            instances = self._instances(extensions.get(_INSTANCING, {}).get("attributes", {}))
            for primitive in mesh.get("primitives", ()):
                self._primitives += len(instances)
                check_instances(self._primitives // 10)
                if primitive.get("mode", _TRIANGLES) < _TRIANGLES or "POSITION" not in primitive["attributes"]:
                    continue
                weights = node.get("weights", mesh.get("weights", ()))
                columns, faces = self._primitive(primitive, weights, len(instances))
                points = columns["POSITION"]
                matrix = self._world[index]
                if "skin" in node and "JOINTS_0" in columns:  # its joints place it, and its own node does not
                    points = self._skinned(columns, self._tree["skins"][node["skin"]])
                    matrix = np.eye(4)
                yield from ((points, faces, matrix @ instance, Object(names)) for instance in instances)

    def _instances(self, attributes: Table) -> list[Array]:
        used = {key.lower(): attributes[key] for key in ("TRANSLATION", "ROTATION", "SCALE") if key in attributes}
        check_instances(max((self._tree["accessors"][index]["count"] for index in used.values()), default=0))
        rows = zip(*map(self._accessor, used.values()), strict=True)
        return [_matrix(dict(zip(used, row, strict=True))) for row in rows] or [np.eye(4)]

    def _primitive(self, primitive: Table, weights: list[float], copies: int) -> tuple[dict[str, Array], Indices]:
        attributes = primitive["attributes"]
        mode = primitive.get("mode", _TRIANGLES)
        count = self._tree["accessors"][primitive.get("indices", attributes["POSITION"])]["count"]
        self._faces += copies * max(0, count // 3 if mode == _TRIANGLES else count - 2)
        check_faces(self._faces)  # from the header, before any of it is decoded
        wanted = [name for name in attributes if name.startswith(("POSITION", "JOINTS_", "WEIGHTS_"))]
        if draco := primitive.get("extensions", {}).get(_DRACO):
            columns, faces = self._unpacked(draco, {name: attributes[name] for name in wanted})
        else:
            columns = {name: self._accessor(attributes[name]) for name in wanted}
            order = self._accessor(primitive["indices"]) if "indices" in primitive else np.arange(count)
            faces = _faces(order.astype(np.int64).ravel(), mode)
        for weight, target in zip(weights, primitive.get("targets", ()), strict=False):
            if weight and "POSITION" in target:
                columns["POSITION"] = columns["POSITION"] + weight * self._accessor(target["POSITION"])
        return columns, faces

    def _unpacked(self, draco: Table, wanted: dict[str, int]) -> tuple[dict[str, Array], Indices]:
        import DracoPy

        mesh = DracoPy.decode(bytes(self._view(draco["bufferView"])))
        columns = {}
        for name, index in wanted.items():
            if name in draco["attributes"]:
                values = mesh.get_attribute_by_unique_id(draco["attributes"][name])["data"]
                self._count(values.size)
                columns[name] = _normalised(values, self._tree["accessors"][index])
            else:
                columns[name] = self._accessor(index)
        return columns, np.array(mesh.faces, dtype=np.int64).reshape(-1, 3)

    def _skinned(self, columns: dict[str, Array], skin: Table) -> Array:
        """Linear blend skinning: each point is the weighted mean of where its joints would put it."""
        self._count(16 * len(skin["joints"]))
        bones = np.array([self._world[joint] for joint in skin["joints"]])
        if "inverseBindMatrices" in skin:
            bones = bones @ self._accessor(skin["inverseBindMatrices"]).reshape(-1, 4, 4)[: len(bones)].swapaxes(1, 2)
        points = np.insert(columns["POSITION"], 3, 1, axis=1)
        total = np.zeros_like(points)
        for name in (name for name in columns if name.startswith("JOINTS_")):
            weights = columns[name.replace("JOINTS", "WEIGHTS")]
            for joints, weight in zip(columns[name].astype(np.int64).T, weights.T, strict=True):
                total += weight[:, None] * np.einsum("nij,nj->ni", bones[np.where(weight > 0, joints, 0)], points)
        is_held = total[:, 3:] > 0  # the last column is the sum of the weights
        return np.where(is_held, total / np.where(is_held, total[:, 3:], 1), points @ bones[0].T)[:, :3]

    def _count(self, numbers: int) -> None:
        self._numbers += max(numbers, 0)
        if self._numbers > _MAX_NUMBERS:
            raise BadInput(say("the file has over {limit:,} values", limit=_MAX_NUMBERS))

    def _accessor(self, index: int) -> Array:
        accessor = self._tree["accessors"][index]
        count = accessor["count"]
        width = _WIDTHS[accessor["type"]]
        kind = accessor["componentType"]
        if "bufferView" not in accessor and count > 3 * MAX_FACES:
            raise ValueError("it counts more points than it holds")
        self._count(count * width)
        values = self._rows(accessor, kind, count, width) if "bufferView" in accessor else np.zeros((count, width))
        values = _normalised(values, accessor)
        if sparse := accessor.get("sparse"):
            changed = self._rows(sparse["indices"], sparse["indices"]["componentType"], sparse["count"], 1)
            values[changed.ravel()] = _normalised(self._rows(sparse["values"], kind, sparse["count"], width), accessor)
        return values

    def _rows(self, source: Table, kind: int, count: int, width: int) -> np.ndarray:
        form = np.dtype(_TYPES[kind])
        stride = self._tree["bufferViews"][source["bufferView"]].get("byteStride") or width * form.itemsize
        view = self._view(source["bufferView"])
        start = source.get("byteOffset", 0)
        if min(start, stride) < 0 or start + (count - 1) * stride + width * form.itemsize > len(view):
            raise ValueError("it counts more points than it holds")
        return np.ndarray((count, width), form, view, start, (stride, form.itemsize))

    def _view(self, index: int) -> memoryview:
        view = self._tree["bufferViews"][index]
        return memoryview(self._buffer(view["buffer"]))[view.get("byteOffset", 0) :][: view["byteLength"]]

    def _read_buffer(self, index: int) -> bytes:
        uri = self._tree["buffers"][index].get("uri")
        if uri is None:
            return self._chunk
        if uri.startswith("data:"):
            return base64.b64decode(uri.partition(",")[2] + "==")
        folder = self._path.parent.resolve()
        other = (folder / unquote(uri).replace("\\", "/")).resolve()
        if ":" in uri or not other.is_relative_to(folder):
            raise BadInput(say("the model refers to {name}, which is outside its folder", name=quoted(uri)))
        self._remarks.files.append(other)
        return read_bytes(other, MAX_BYTES)


def _normalised(values: np.ndarray, accessor: Table) -> Array:
    kind = np.dtype(_TYPES[accessor["componentType"]])
    floats = values.astype(float)
    return np.maximum(floats / np.iinfo(kind).max, -1) if accessor.get("normalized") and kind.kind != "f" else floats


def _faces(order: Indices, mode: int) -> Indices:
    if mode == _FAN:
        return np.column_stack([np.broadcast_to(order[:1], len(order[2:])), order[1:-1], order[2:]])
    return strip_faces(order) if mode == _STRIP else order[: len(order) // 3 * 3].reshape(-1, 3)


def _matrix(node: Table) -> Array:
    if "matrix" in node:
        return np.array(node["matrix"], dtype=float).reshape(4, 4).T
    matrix: Array = quaternion_matrix(np.roll(node.get("rotation", (0, 0, 0, 1)), 1))
    matrix[:3, :3] *= node.get("scale", (1, 1, 1))
    matrix[:3, 3] = node.get("translation", (0, 0, 0))
    return matrix
