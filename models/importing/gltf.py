"""glTF, as text or binary. trimesh decodes it, from buffers that we have found ourselves."""

from __future__ import annotations

import io
import json
import struct
from pathlib import Path
from typing import Any
from urllib.parse import unquote

import numpy as np
import trimesh

from tada.models.base.errors import BadInput, quoted
from tada.models.base.files import read_bytes, read_text
from tada.models.base.text import say
from tada.models.importing.request import MM_PER, Remarks
from tada.models.importing.surface import MAX_BYTES, MAX_FACES, Surface, check_faces, check_instances, joined

_GEOMETRY = ("asset", "scene", "scenes", "nodes", "meshes", "accessors", "bufferViews", "buffers")
_PACKED = ("KHR_draco_mesh_compression", "EXT_meshopt_compression", "KHR_meshopt_compression")
_TRIANGLES = 4


def read_gltf(path: Path, remarks: Remarks) -> Surface:
    data = read_bytes(path, MAX_BYTES)
    buffers: dict[str, bytes] = {}
    if data.startswith(b"glTF"):
        (length,) = struct.unpack_from("<I", data, 12)
        tree, chunk = json.loads(data[20 : 20 + length], parse_float=_number), data[28 + length :]
    else:
        tree, chunk = json.loads(read_text(path, MAX_BYTES), parse_float=_number), b""
    if any(name in tree.get("extensionsRequired", ()) for name in _PACKED):
        raise BadInput(say("the model is compressed; export it without Draco or meshopt compression"))
    tree = {key: tree[key] for key in _GEOMETRY if key in tree}
    _check_size(tree)
    for number, buffer in enumerate(tree.get("buffers", ())):
        uri = buffer.get("uri")
        if uri is None or not uri.startswith("data:"):
            buffer["uri"] = f"buffer{number}"
            buffers[buffer["uri"]] = chunk[: buffer["byteLength"]] if uri is None else _beside(path, uri, remarks)
    for mesh in tree.get("meshes", ()):
        for primitive in mesh["primitives"]:
            primitive.pop("material", None)
    scene = trimesh.load_scene(io.BytesIO(json.dumps(tree).encode()), "gltf", resolver=buffers, process=False)
    placed = []
    for node in scene.graph.nodes_geometry:
        matrix, name = scene.graph[node]
        if isinstance(found := scene.geometry[name], trimesh.Trimesh):
            placed.append((np.array(found.vertices), np.array(found.faces), np.array(matrix)))
    return Surface(*joined(placed), unit_mm=MM_PER["m"], up="y")


def _number(text: str) -> float:
    """glTF allows an index or a count to be written as 3.0."""
    return int(value) if (value := float(text)).is_integer() and abs(value) < 1e15 else value


def _check_size(tree: dict[str, Any]) -> None:
    """The header tells how large the model is before any of it is decoded."""
    accessors, nodes = tree.get("accessors", []), tree.get("nodes", [])
    check_instances(len(nodes))
    faces = [
        sum(
            accessors[p.get("indices", p["attributes"]["POSITION"])]["count"] // 3
            for p in mesh["primitives"]
            if p.get("mode", _TRIANGLES) >= _TRIANGLES
        )
        for mesh in tree.get("meshes", ())
    ]
    check_faces(max(sum(faces), sum(faces[node["mesh"]] for node in nodes if "mesh" in node)))
    if sum(accessor["count"] for accessor in accessors if "bufferView" not in accessor) > 3 * MAX_FACES:
        raise ValueError("it counts more points than it holds")
    children = [child for node in nodes for child in node.get("children", ())]
    if len(children) != len(set(children)):
        raise ValueError("an object has two parents")


def _beside(path: Path, uri: str, remarks: Remarks) -> bytes:
    folder = path.parent.resolve()
    other = (folder / unquote(uri)).resolve()
    if ":" in uri or not other.is_relative_to(folder):
        raise BadInput(say("the model refers to {name}, which is outside its folder", name=quoted(uri)))
    remarks.files.append(other)
    return read_bytes(other, MAX_BYTES)
